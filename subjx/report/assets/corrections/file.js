// The corrections file, as subjx.formats.corrections reads it. A correction has the fields of
// a row, and null for what was not checked.

const VERDICT_FIELDS = ["label", "polarity", "needs", "remarks"];
const FILE_COLUMNS = ["id", "sentence", "text", ...VERDICT_FIELDS, "column"];
const NONE = /^(none|无|無)$/i;

/** A file that cannot be loaded, with the reason in the reader's language. */
class BadFile extends Error {}

function correctionsCsv(rows) {
  const list = (items, write, between) => items && (items.map(write).join(between) || "none");
  const cells = (row) => ({
    ...row,
    needs: list(row.needs, String, " "),
    remarks: list(row.remarks, remarkText, "; "),
  });
  const table = rows.map(cells).map((row) => FILE_COLUMNS.map((name) => String(row[name] ?? "")));
  // Without the byte order mark, Excel reads UTF-8 in the system's own code page.
  return ["\ufeff", ...[FILE_COLUMNS, ...table].map((row) => row.map(csvCell).join(",") + "\r\n")];
}

function remarkText({ theme, kind, target, words }) {
  const usable = (text) => (text && !/[;；|\r\n]/.test(text) ? text : "");
  const wording = (usable(target) && `${target}|`) + usable(words);
  return `${theme} ${kind}${wording && `: ${wording}`}`;
}

/** An apostrophe stops a spreadsheet from running the cell, and readers take it off. */
function csvCell(text) {
  const cell = text.replace(/^(?='*[=+\-@＝＋－＠])/, "'");
  return /[",;\s]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

/** Spreadsheets save UTF-8, UTF-16 with a byte order mark, or GBK. */
function decoded(bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  for (const encoding of marked ? [marked] : ["utf-8", "gb18030"]) {
    try {
      const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
      if (!text.includes("\0")) return text;
    } catch {
      // It is in another encoding.
    }
  }
  throw new BadFile(say.notCsv);
}

function csvRows(text, separator) {
  const rows = [[]];
  const cell = new RegExp(
    `(?:"([^"]*(?:""[^"]*)*)"|([^${separator}\r\n]*))(${separator}|\r\n?|\n|$)`,
    "g",
  );
  for (const [, inQuotes, bare, end] of text.matchAll(cell)) {
    const typed = inQuotes?.replaceAll('""', '"') ?? bare;
    rows.at(-1).push(typed.replace(/^'(?='*[=+\-@＝＋－＠])/, "").trim());
    if (end !== separator) rows.push([]);
  }
  return rows;
}

/** The rows of a file that correct something. Its headings may stand below a title. */
function readCorrectionsCsv(text) {
  for (const separator of ",;\t") {
    const rows = csvRows(text, separator);
    const top = rows.findIndex((row) => row.map(nameKey).includes("text"));
    const headings = rows[top]?.map(nameKey) ?? [];
    if (!VERDICT_FIELDS.some((name) => headings.includes(name))) continue;
    if (rows.length > rules.maxCorrections) throw new BadFile(say.tooMany(rules.maxCorrections));
    const cells = (row) =>
      Object.fromEntries(FILE_COLUMNS.map((name) => [name, row[headings.indexOf(name)] ?? ""]));
    return rows
      .slice(top + 1)
      .map((row, at) => readRow(cells(row), top + at + 2))
      .filter((row) => row.text && isChecked(row));
  }
  throw new BadFile(say.notCorrections);
}

const isChecked = (correction) => VERDICT_FIELDS.some((name) => correction[name]);

function readRow(cells, number) {
  function named(field, word) {
    const spelt = ([key, ...names]) => [key, ...names].map(nameKey).includes(nameKey(word));
    const found = rules.spellings[field].find(spelt);
    if (!found) throw new BadFile(say.badCell(number, clipped(word, 40), field));
    return found[0];
  }
  function remark(text) {
    const [, head, target, words] = text.match(/([^:：]*)[:：]?(?:([^|]*)\|)?(.*)/);
    const [kind, ...theme] = head.trim().split(/\s+/).reverse();
    return {
      kind: named("kind", kind),
      theme: named("theme", theme.reverse().join(" ")),
      target: target?.trim() || null,
      words: words.trim() || null,
    };
  }
  function list(cell, between, read) {
    const parts = cell.split(between).map((part) => part.trim());
    return cell ? parts.filter((part) => part && !NONE.test(part)).map(read) : null;
  }
  const label = cells.label && cells.label !== "skipped" ? named("label", cells.label) : null;
  const polarity =
    cells.polarity && label !== "objective" ? named("polarity", cells.polarity) : null;
  return {
    ...cells,
    label: polarity ? "subjective" : label,
    polarity,
    needs: list(cells.needs, /[\s,;，；、]+/, (word) => named("need", word)),
    remarks: list(cells.remarks, /[;；\r\n]/, remark),
  };
}
