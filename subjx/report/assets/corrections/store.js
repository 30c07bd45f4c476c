// The reader's corrections. They come from the file that the page was built with, from a saved
// copy of the page, and from the browser's store; of two for one sentence, the later holds.
//
// The store has an item for each text, which belongs to no one report: that is how a correction
// outlives a rebuilt page. Besides a row's fields it has its `time`, and the `report` in which
// it was made. An item that checks nothing undoes a correction that this very report brings.

const STORE_PREFIX = "subjx:correction:";
const saved = JSON.parse(byId("saved").textContent);
const reportKey = saved.key ?? forum.key;
const builtIn = saved.corrections ?? forum.corrections;

/** What the store holds, or would hold if it were not blocked or full. */
const stored = new Map();
let isStoreFailing = false;

/** The corrections in force. Those of this page have `found`, their sentences. */
let corrections = [];
/** From a sentence to its correction, and the verdict that results. */
let corrected = new Map();
let correctionsVersion = 0;
/** The time of the last change in this tab, which may have been an undoing. */
let lastEdit = 0;

const keyOf = ({ column, text }) => `${STORE_PREFIX}${nameKey(column)}\n${textKey(text)}`;
const verdictOf = (sentence) => corrected.get(sentence)?.verdict ?? modelVerdict(sentence);
const remarksOf = (sentence) => corrected.get(sentence)?.verdict.remarks ?? modelRemarks[sentence];
const labelOf = (sentence) =>
  corrected.get(sentence)?.verdict.label ?? forum.labels[sentences.label[sentence]];
const isJudged = (sentence) => JUDGED_LABELS.includes(labelOf(sentence));
const isChanged = (sentence) => differ(verdictOf(sentence), modelVerdict(sentence));

/** The row that names a sentence, in the words of this page, which may be masked. */
const rowFor = (sentence, column = headingOf(sentence)) => ({
  id: posts.id[postOf[sentence]],
  sentence: sentences.number[sentence],
  text: sentences.text[sentence],
  column,
});

const matchesKnown = new Map();

/** A row as one correction for each text of this page that it fits, or else as it is. */
function settled(row) {
  const key = `${keyOf(row)}\n${row.id}`;
  if (!matchesKnown.has(key)) matchesKnown.set(key, matchesOf(row));
  const here = matchesKnown.get(key).map((found) => {
    const own = found.find((sentence) => posts.id[postOf[sentence]] === row.id) ?? found[0];
    const remarks = row.remarks && asCorrection(correctedVerdict(own, row)).remarks;
    return { ...row, ...rowFor(own, row.column), remarks, found };
  });
  return here.length ? here : [row];
}

function applyCorrections() {
  const known = ({ remarks }) => (remarks ?? []).every(({ theme }) => THEMES.includes(theme));
  const own = [...stored.values()]
    .filter((row) => known(row) && (isChecked(row) || row.report === reportKey))
    .flatMap((row) => settled({ ...row, item: keyOf(row) }));
  // Rows that were loaded for other posts stay with their report, and with any rebuilt from it.
  const related = own.filter((row) => row.found && row.text.length >= SURE_LENGTH);
  const reports = new Set([reportKey, ...related.map((row) => row.report)]);
  const belongs = (row) =>
    row.found || (row.carried ? reports.has(row.report) : row.report === reportKey);
  const rows = sortedBy([...builtIn.flatMap(settled), ...own.filter(belongs)], (row) => [row.time]);
  corrections = [...new Map(rows.map((row) => [keyOf(row), row])).values()].filter(isChecked);

  corrected = new Map();
  // A correction for one question beats a correction for any.
  for (const correction of sortedBy(corrections, (row) => [Boolean(row.column)])) {
    for (const sentence of correction.found ?? []) {
      corrected.set(sentence, { correction, verdict: correctedVerdict(sentence, correction) });
    }
  }
  correctionsVersion++;
}

/** The fields of a correction that are worth keeping. */
const kept = (row) =>
  Object.fromEntries([...FILE_COLUMNS, "time"].map((name) => [name, row[name] ?? null]));

/** Stores rows, each in place of the item that it came from. */
function store(rows) {
  const time = (lastEdit = Math.max(Date.now(), lastChange() + 1));
  for (const row of rows) {
    if (row.item) setItem(row.item, null);
    setItem(keyOf(row), { ...kept(row), time, report: reportKey, carried: row.carried });
  }
  applyCorrections();
}

const lastChange = () => largest([...builtIn, ...stored.values()].map((row) => row.time));

function setItem(key, row) {
  if (row) stored.set(key, row);
  else stored.delete(key);
  usingStore(() =>
    row ? localStorage.setItem(key, JSON.stringify(row)) : localStorage.removeItem(key),
  );
}

/** The store may be blocked or full. Corrections then last as long as the page, which says so. */
function usingStore(action) {
  try {
    return action();
  } catch {
    isStoreFailing = true;
    return null;
  }
}

/** Sets some fields of a sentence's correction. */
function correct(sentence, fields) {
  const earlier = corrected.get(sentence)?.correction;
  const item = earlier?.column === headingOf(sentence) ? earlier.item : null;
  store([{ ...earlier, ...rowFor(sentence), ...fields, item }]);
}

function undo(rows) {
  const brought = new Set(builtIn.flatMap(settled).map(keyOf));
  for (const { item } of rows) if (item) setItem(item, null);
  store(
    rows
      .filter((row) => brought.has(keyOf(row)))
      .map(({ id, text, column }) => ({ id, text, column })),
  );
}

/** Takes in the rows of a file. What they leave unchecked stays as it was. */
function addCorrections(rows) {
  const before = new Map(corrections.map((row) => [keyOf(row), row]));
  const added = new Map();
  let replaced = 0;
  for (const row of rows.flatMap(settled)) {
    const earlier = added.get(keyOf(row)) ?? before.get(keyOf(row)) ?? {};
    const merged = { ...row, item: earlier.item, carried: !row.found };
    for (const name of VERDICT_FIELDS) merged[name] ??= earlier[name] ?? null;
    if (merged.label === "objective") merged.polarity = null;
    const disagrees = (name) =>
      earlier[name] && JSON.stringify(earlier[name]) !== JSON.stringify(merged[name]);
    replaced += VERDICT_FIELDS.some(disagrees);
    added.set(keyOf(row), merged);
  }
  store(added.values());
  const here = [...added.values()].filter((row) => row.found).length;
  return { here, elsewhere: added.size - here, replaced };
}

/** Reads one item of the store, which another tab or another program may have written. */
function readItem(key) {
  if (!key.startsWith(STORE_PREFIX)) return;
  const row = usingStore(() => JSON.parse(localStorage.getItem(key)));
  if (typeof row?.text === "string") stored.set(key, row);
  else stored.delete(key);
}

const storeKeys = () => usingStore(() => Object.keys(localStorage)) ?? [];

function readStore() {
  stored.clear();
  storeKeys().forEach(readItem);
  applyCorrections();
}
