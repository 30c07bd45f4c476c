// The opening view: what to answer, then what is criticised, asked for and praised.

const TOP_ROWS = 5;
const TOP_PHRASES = 3;
const QUOTE_LENGTH = 40;
const SHORT_LIST = { first: TOP_ROWS, step: 30, onPaper: 0 };

function summaryView() {
  const when = element("div.panels", {}, timelinePanel(), threadPanel());
  const where = element("div.panels", {}, groupPanel(), questionPanel());
  return [
    isForum && inboxPanel(),
    element("div.panels", {}, KINDS.map(kindPanel)),
    countingNote(),
    isForum ? [when, where] : [where, when],
  ];
}

/** A theme in the reader's language, and faintly in the other. */
function bothNames(theme) {
  const language = say.otherLanguage;
  const other = themeNames.get(theme)[language];
  return [
    element("span.theme", {}, themeName(theme)),
    other !== themeName(theme) && [" ", element("span.other", { lang: language }, other)],
  ];
}

function shareText(count, total) {
  const { low, high } = wilson(count, total);
  return say.share(count, total, percent(count, total), percent(low), percent(high));
}

/** A share as a bar, with its interval as a line. `scale` is the share that fills the width. */
function shareBar(count, total, scale) {
  const { low, high } = wilson(count, total);
  const bar = element(
    "span.track",
    { title: shareText(count, total) },
    element("span.bar", {}),
    element("span.interval", {}),
  );
  return sized(bar, {
    size: count / total / scale,
    low: Math.min(1, low / scale),
    high: Math.min(1, high / scale),
  });
}

/** Only differences that pass the test are marked. */
function differenceTags(finding) {
  const fromOthers = chosenGroup() === null ? [] : (groupDifferences().get(chosenGroup()) ?? []);
  const tag = (name, test) =>
    test &&
    element(
      `span.tag.difference.${name}`,
      {},
      say[name](direction(test) > 0, percent(test.otherCount, test.otherTotal)),
    );
  return [
    tag("change", changes().get(finding)),
    tag(
      "contrast",
      fromOthers.find((test) => test.finding === finding),
    ),
  ];
}

function kindPanel(kind) {
  const { total, kinds, findings } = figures();
  const count = kinds.get(kind).length;
  const scale = wilson(largest([...findings.values()].map((list) => list.length)), total).high;
  const gone = [...changes().values()].filter(
    (test) => !test.count && FINDINGS[test.finding].kind === kind,
  );
  const rows = rankedFindings(figures(), kind);
  return element(
    `section.panel.kind.${kind}`,
    { id: kind },
    element("h2", {}, kindMark(kind), say.headings[kind]),
    link(
      "a.figure",
      hrefTo("posts", { show: kind }),
      element("strong", {}, percent(count, total)),
      element("span.note", {}, say.outOf(count, total)),
    ),
    rows.length
      ? pagedList("ol.rows", `${kind}-themes`, rows, (row) => themeRow(row, scale), SHORT_LIST)
      : note(say.nothing),
    gone.map(({ finding }) =>
      note(say.gone(themeName(FINDINGS[finding].theme)), differenceTags(finding)),
    ),
  );
}

function themeRow({ kind, theme, finding, list }, scale) {
  const { total } = figures();
  const found = remarksIn(list, (remark) => remark.kind === kind && remark.theme === theme);
  const href = (phrase) => hrefTo("posts", { show: kind, theme, phrase });
  const phraseLink = ({ key, wording, count }) =>
    link("a.chip", href(key), quoted(wording), element("b", {}, `×${figure(count)}`));
  const common = rankedPhrases(found)
    .filter(({ count }) => count > 1)
    .slice(0, TOP_PHRASES);
  const quote = bestQuote(found, common[0]?.key);
  return element(
    "li",
    { id: `${kind}-${theme}` },
    link(
      "a.ranked",
      href(),
      element("span.name", {}, bothNames(theme)),
      element("b.posts", {}, figure(list.length)),
      shareBar(list.length, total, scale),
      element("span.note.share", {}, percent(list.length, total)),
    ),
    element("p.chips", {}, differenceTags(finding), common.map(phraseLink)),
    link("a.quote", hrefToPost(quote.post), quoted(quoteText(quote))),
  );
}

/** A sure remark, in a civil sentence that says little else and can be read at a glance. */
function bestQuote(found, commonestPhrase) {
  function merit({ sentence, remark }) {
    const isShort = sentences.text[sentence].length <= QUOTE_LENGTH;
    const isAlone = remarksOf(sentence).length === 1;
    const isTypical = remark.phrase === commonestPhrase;
    return (
      remark.probability * sentences.fitness[sentence] + 10 * (isShort + isTypical) + 5 * isAlone
    );
  }
  return found.reduce((best, other) => (merit(other) > merit(best) ? other : best));
}

/** A long sentence is quoted from just before the remark. */
function quoteText({ sentence, remark }) {
  const text = sentences.text[sentence];
  const start =
    remark.start + remark.words.length > QUOTE_LENGTH ? Math.max(0, remark.start - 15) : 0;
  const before = text.slice(start, remark.start).replace(/^[\udc00-\udfff]/, "");
  const after = text.slice(remark.start + remark.words.length);
  return [
    start > 0 && "…",
    before,
    element("b", {}, clipped(remark.words, QUOTE_LENGTH)),
    clipped(after, Math.max(QUOTE_LENGTH - before.length, 10)),
  ];
}

/** Says what the figures count, and what they leave out. */
function countingNote() {
  const { total, kinds, leftOut, rating } = figures();
  const unremarked = total - distinct([...kinds.values()].flat()).length;
  const before = periodBefore();
  const outside = allPosts.length - postsDuring(period()).length;
  const undated = outside && posts.time.filter((time) => time === null).length;
  const reasons = Object.entries({ ...leftOut, undated }).filter(([, count]) => count);
  const changed = postsInScope().length && [...corrected.keys()].filter(isChanged).length;
  return notes(
    { id: "counting" },
    rating !== null && element("strong", {}, say.meanRating(rating.toFixed(2))),
    element("span", {}, say.counting(total)),
    unremarked > 0 &&
      link(
        "a",
        hrefTo("posts", { show: "unremarked" }),
        say.withoutRemarks(unremarked, percent(unremarked, total)),
      ),
    reasons.length > 0 &&
      element(
        "span",
        {},
        say.leftOut(reasons.map(([reason, count]) => say.reasons[reason](count))),
      ),
    before &&
      element("span", {}, say.compared(daysBetween(before.since, before.until), changes().size)),
    changed > 0 && link("a", hrefTo("review", { show: "done" }), say.correctedNote(changed)),
  );
}
