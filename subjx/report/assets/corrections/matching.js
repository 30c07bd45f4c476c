// Finds the sentences that a correction is about, as subjx.job.matching does. It follows its
// text wherever that stands. Masking, or saving an emoji as GBK, may have left gaps in either.

const PLACEHOLDER = rules.placeholders.map(escapedForRegExp).join("|");
const GAPS = new RegExp(`((?:(?:${PLACEHOLDER}|\\?)\\s*)+)`);
const MASKED = new RegExp(PLACEHOLDER);
const LOST = /^[^!->@-~\u3000-\u303f\u4e00-\u9fa5]*$/;
const LONGEST_DETAIL = 64;
// A gap may be any characters, so outside its own post a text needs this many others.
const SURE_LENGTH = 10;

const textKey = (text) => text.normalize("NFKC").replace(/\s/g, "");
const nameKey = (name) => textKey(name).toLowerCase();

const sentencesByText = cached(() =>
  grouped(sentences.text.keys(), (sentence) => [textKey(sentences.text[sentence])]),
);

/** A text cut at its gaps: the pieces are at the even positions. */
const withGaps = (text) => text.split(GAPS).map(textKey);

const maskedTexts = cached(() =>
  [...sentencesByText()]
    .filter(([key]) => MASKED.test(key))
    .map(([, found]) => [withGaps(sentences.text[found[0]]), found]),
);

/** Whether `key` is the text `parts` with its gaps filled. It never backtracks. */
function fills(key, parts) {
  if (!key.startsWith(parts[0]) || !key.endsWith(parts.at(-1))) return false;
  let end = parts[0].length;
  for (let at = 2; at < parts.length; at += 2) {
    const [gap, piece] = [parts[at - 1], parts[at]];
    const placeholders = gap.split("[").length - 1;
    // Inside a sentence, what GBK lost may be a no-break space, which a key does not hold.
    const earliest = end + Number(placeholders > 0 || !piece);
    const start =
      at === parts.length - 1 ? key.length - piece.length : key.indexOf(piece, earliest);
    const filling = key.slice(end, start);
    const fits = placeholders
      ? filling.length <= LONGEST_DETAIL * placeholders
      : LOST.test(filling);
    if (start < earliest || !fits) return false;
    end = start + piece.length;
  }
  return true;
}

/** Each list holds the sentences of one text that the correction fits. */
function matchesOf({ text, id, column }) {
  const [key, parts] = [textKey(text), withGaps(text)];
  const isSure = (pattern, found) =>
    sum(pattern.map((part, at) => (at % 2 ? 0 : part.length))) >= SURE_LENGTH ||
    found.some((sentence) => posts.id[postOf[sentence]] === id);
  const matches = sentencesByText().has(key) ? [sentencesByText().get(key)] : [];
  if (!matches.length) {
    for (const [other, found] of parts.length > 1 ? sentencesByText() : []) {
      if (fills(other, parts) && (!MASKED.test(text) || isSure(parts, found))) matches.push(found);
    }
    for (const [pattern, found] of maskedTexts()) {
      if (fills(key, pattern) && isSure(pattern, found)) matches.push(found);
    }
  }
  const underQuestion = (sentence) =>
    !column || !headingOf(sentence) || nameKey(headingOf(sentence)) === nameKey(column);
  return distinct(matches)
    .map((found) => found.filter(underQuestion))
    .filter((found) => found.length);
}

/** Where `words` stand in a text, though they may have gaps: a start and an end, or null. */
function locate(words, text) {
  let [start, end] = [null, 0];
  for (const piece of text.includes(words)
    ? [words]
    : words.split(GAPS).filter((part, at) => part && !(at % 2))) {
    const found = text.indexOf(piece, end);
    if (found < 0) return null;
    [start, end] = [start ?? found, found + piece.length];
  }
  return start === null ? null : [start, end];
}
