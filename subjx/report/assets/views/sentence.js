// A sentence, with the words that carry its remarks marked, and a tag for each remark and need.

const MARKS = { complaint: "▼", request: "◆", praise: "▲" };

const kindMark = (kind) =>
  element(`span.mark.${kind}`, { role: "img", "aria-label": say.kinds[kind] }, MARKS[kind]);
const needTag = (need) => element(`span.tag.need.${need}`, {}, say.needs[need]);

/** The text cut wherever a remark's words, or a word searched for, start or end. */
function markedText(text, remarks, marks) {
  const spans = remarks.map(({ start, words, kind }) => [
    start,
    start + words.length,
    `span.words.${kind}`,
  ]);
  for (const match of marks ? text.matchAll(marks) : []) {
    spans.unshift([match.index, match.index + match[0].length, "mark"]);
  }
  const cuts = distinct([0, text.length, ...spans.flatMap(([start, end]) => [start, end])]);
  return cuts
    .sort((a, b) => a - b)
    .map((cut, at) => {
      const piece = text.slice(cut, cuts[at + 1]);
      const span = spans.find(([start, end]) => start <= cut && cut < end);
      return piece && span ? element(span[2], {}, piece) : piece;
    });
}

function sentenceElement(sentence, { length = Infinity, marks = null } = {}) {
  const text = clipped(sentences.text[sentence], length);
  const attributes = { id: `sentence-${sentence}`, lang: "zh" };
  return element(
    `span.sentence.${labelOf(sentence)}`,
    attributes,
    markedText(text, remarksOf(sentence), marks),
  );
}

function tagsOf(sentence) {
  const { remarks, needs } = verdictOf(sentence);
  const tags = [
    ...distinct(remarks.map(findingOf)).map((finding) => {
      const { kind, theme } = FINDINGS[finding];
      return element(`span.tag.${kind}`, {}, kindMark(kind), themeName(theme));
    }),
    ...needs.map(needTag),
  ];
  if (corrected.has(sentence)) tags.push(element("span.tag.yours", {}, yourMark(sentence)));
  return tags.length > 0 && element("span.tags", { click: () => toggleCard(sentence) }, tags);
}

const yourMark = (sentence) =>
  isChanged(sentence) ? `✎ ${say.changedByYou}` : `✓ ${say.checkedByYou}`;

/** A sentence that opens its card, with its tags, and with the card if that is open. */
function interactiveSentence(sentence, options) {
  const node = sentenceElement(sentence, options);
  if (!isJudged(sentence)) {
    node.title = say.labels[labelOf(sentence)];
    node.classList.toggle("context", Boolean(options.isContext));
    return node;
  }
  const isOpen = unfolded.open === sentence;
  Object.assign(node, { tabIndex: 0, role: "button", ariaExpanded: isOpen });
  node.classList.toggle("context", Boolean(options.isContext));
  // A drag that selects words is not a request to open or close the card.
  node.addEventListener("click", () => selectedWords(sentence) || toggleCard(sentence));
  node.addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    toggleCard(sentence);
  });
  return [node, tagsOf(sentence), isOpen && card(sentence, { closes: true })];
}

function toggleCard(sentence) {
  unfolded.open = unfolded.open === sentence ? null : sentence;
  byId(`sentence-${sentence}`)?.focus({ preventScroll: true });
  redraw(`sentence-${sentence}`);
  byId(`card-${sentence}`)?.scrollIntoView({ block: "nearest" });
}

function selectedWords(sentence) {
  const selection = getSelection();
  const words = selection.toString().trim();
  const isWithin = byId(`sentence-${sentence}`)?.contains(selection.anchorNode);
  return isWithin && sentences.text[sentence].includes(words) ? words : "";
}
