// The labels that version 0.1 left in the browser: a list of positions and choices, under a
// digest of the whole report. See first_release.py.

const OLD_PREFIX = "subjx:corrections:";
const MOVED_PREFIX = "subjx:moved:";

/** The keys of the lists that have not been taken over. The lists themselves are left as found. */
const oldLists = () =>
  storeKeys().filter(
    (key) =>
      key.startsWith(OLD_PREFIX) &&
      localStorage.getItem(key) !== "[]" &&
      localStorage.getItem(key) !== localStorage.getItem(key.replace(OLD_PREFIX, MOVED_PREFIX)),
  );

/** `rowAt` names the sentence at a position of the old report, if it can. */
function oldCorrections(key, rowAt) {
  const labels = usingStore(() => JSON.parse(localStorage.getItem(key))) ?? [];
  return labels.flatMap(({ sentence, choice }) => {
    const row = rowAt(sentence);
    const { label, polarity } = asCorrection({ label: choice, remarks: [] });
    return row ? [{ ...row, label, polarity, needs: null, remarks: null }] : [];
  });
}

function markMoved(key) {
  usingStore(() =>
    localStorage.setItem(key.replace(OLD_PREFIX, MOVED_PREFIX), localStorage.getItem(key)),
  );
}

function takeOverOldLabels() {
  for (const key of oldLists()) {
    const report = forum.firstRelease.find(({ keys }) =>
      keys.some((start) => key.startsWith(OLD_PREFIX + start)),
    );
    if (!report) continue;
    const now =
      report.sentences ??
      [...sentences.text.keys()].filter(
        (sentence) =>
          (headingOf(sentence) || report.column) === report.column &&
          !isTitle(sentence) &&
          labelOf(sentence) !== "unjudged",
      );
    const rows = oldCorrections(key, (position) => now[position] >= 0 && rowFor(now[position], ""));
    const isNew = (row) => !corrections.some((other) => keyOf(other) === keyOf(row));
    addCorrections(rows.filter(isNew));
    // Labels of posts that this page lacks wait for a page that has them.
    if (!isStoreFailing && rows.length === oldCorrections(key, () => ({})).length) markMoved(key);
  }
}

/** The labels that this browser holds for an old page, whose data is given. */
function labelsOfOldPage(old) {
  markMoved(OLD_PREFIX + old.key);
  return oldCorrections(OLD_PREFIX + old.key, (position) => ({
    id: old.posts.id[old.posts.first.findLastIndex((first) => first <= position)],
    sentence: old.sentences.number[position],
    text: old.sentences.text[position],
    column: "",
  }));
}
