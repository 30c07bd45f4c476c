// Corrections leave the page as a file or inside a copy of it, and come back from either.

const MAX_FILE_BYTES = 500_000_000;
// Taken before anything is drawn.
const untouchedPage = document.documentElement.cloneNode(true);

/** Names each state of the corrections, so that no download or model replaces an earlier one. */
function stamp() {
  const changed = new Date(largest([lastEdit, ...corrections.map((row) => row.time)]));
  const local = new Date(changed - changed.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
}

const correctionsName = () => `corrections-${stamp()}.csv`;

function trainCommand() {
  const model = forum.modelFile ?? "default";
  const word = /^[\p{L}\p{N}_.][\p{L}\p{N}_.-]*$/u.test(model)
    ? model
    : `'./${model.replaceAll("'", "'\\''")}'`;
  const output = `subjx-${stamp()}.model`;
  return `subjx train ${correctionsName()} --from ${word} -o ${output === model ? `new-${output}` : output}`;
}

function downloadCorrections() {
  const rows = sortedBy(corrections, (row) => [row.found?.[0] ?? Infinity]);
  download(correctionsName(), "text/csv", correctionsCsv(rows));
}

/** A loaded row about another post has not been masked, so it stays out of a masked copy. */
const fitsInCopy = (row) => row.found || !row.item || !forum.masking;

function saveCopy() {
  const copy = untouchedPage.cloneNode(true);
  const inside = {
    key: `${forum.key} ${Date.now()}`,
    corrections: corrections.filter(fitsInCopy).map(kept),
  };
  copy.querySelector("#saved").textContent = JSON.stringify(inside).replaceAll("<", "\\u003c");
  download(`report-${stamp()}.html`, "text/html", ["<!doctype html>\n", copy.outerHTML]);
}

/** Loads a corrections file or another report, and returns what to tell the reader. */
async function loadFile(file) {
  try {
    if (file.size > MAX_FILE_BYTES) throw new BadFile(say.notCorrections);
    const text = decoded(new Uint8Array(await file.arrayBuffer()));
    const rows = /^\s*<!doctype html/i.test(text)
      ? correctionsOfPage(text)
      : readCorrectionsCsv(text);
    if (!rows.length) throw new BadFile(say.noCorrections);
    return { text: say.loaded(file.name, addCorrections(rows)) };
  } catch (error) {
    return { text: say.notLoaded(file.name, error.message), failed: true };
  }
}

function correctionsOfPage(html) {
  const json = (id) => html.match(`<script id="${id}" type="application/json">([^<]*)`)?.[1];
  if (!json("data")) throw new BadFile(say.notCorrections);
  const data = JSON.parse(json("data"));
  // Written out and read back, the rows get every check that a file gets.
  const rows = json("saved")
    ? (JSON.parse(json("saved")).corrections ?? data.corrections)
    : labelsOfOldPage(data);
  return readCorrectionsCsv(correctionsCsv(rows).slice(1).join(""));
}
