// Lays a correction over the model's verdict, as subjx.job.correcting does.

const POLARITIES = ["positive", "negative", "neutral"];
const JUDGED_LABELS = [...POLARITIES, "objective"];

const ofKind = (remarks, kind) => remarks.filter((remark) => remark.kind === kind);

/** The verdict with what the user checked, and the rest made to agree with that. */
function correctedVerdict(sentence, correction) {
  const model = modelVerdict(sentence);
  const verdict = { ...model, needs: correction.needs ?? model.needs };
  if (correction.label === "objective") verdict.label = "objective";
  else if (correction.polarity) verdict.label = correction.polarity;
  else if (correction.label && !POLARITIES.includes(model.label)) verdict.label = "neutral";

  if (correction.remarks) {
    verdict.remarks = correction.remarks.map((remark) => placed(remark, sentence));
  } else if (
    verdict.label !== model.label &&
    (correction.polarity || verdict.label === "objective")
  ) {
    verdict.remarks = agreeingRemarks(verdict, sentence);
  }
  return verdict;
}

/** The model's remarks, as far as they can stand with the user's label. */
function agreeingRemarks({ label, needs, remarks }, sentence) {
  const has = (kind) => ofKind(remarks, kind).length > 0;
  // A fault that is plainly reported is objective, and still a complaint.
  if (label === "objective") return needs.includes("trouble") ? ofKind(remarks, "complaint") : [];
  if (label === "neutral") {
    return has("praise") && has("complaint") ? remarks : ofKind(remarks, "request");
  }
  const kind = label === "positive" ? "praise" : "complaint";
  if (has(kind)) return remarks;
  if (!has("praise") && !has("complaint")) {
    return [...remarks, placed({ theme: OVERALL, kind }, sentence)];
  }
  return remarks.map((remark) => (remark.kind === "request" ? remark : { ...remark, kind }));
}

/** Its words are the user's, else those of the model's remark on the theme, else none. */
function placed({ theme, kind, target, words }, sentence) {
  const [text, found] = [sentences.text[sentence], modelRemarks[sentence]];
  const [span, named] = [words, target].map((part) => part && locate(part, text));
  const own = { theme, kind, probability: 1, target: named ? text.slice(...named) : null };
  const alike = found.filter((remark) => remark.theme === theme);
  const nearest = span
    ? [...alike, ...found].find((remark) => remark.words === text.slice(...span))
    : (ofKind(alike, kind)[0] ?? alike[0]);
  if (nearest) return { ...nearest, ...own, target: own.target ?? nearest.target };
  if (!span) return { ...own, words: "", start: 0, phrase: "", wording: "" };
  const said = text.slice(...span);
  const wording = own.target && !said.includes(own.target) ? own.target + said : said;
  return {
    ...own,
    words: said,
    start: span[0],
    wording,
    phrase: phraseByWording().get(wording) ?? wording,
  };
}

/** Only subjx itself can merge variants: here, new words join a phrase if they are the same. */
const phraseByWording = cached(
  () => new Map(modelRemarks.flat().map(({ wording, phrase }) => [wording, phrase])),
);

/** The fields of a correction that say that a verdict is right. */
function asCorrection({ label, needs, remarks }) {
  return {
    label: label === "objective" ? label : "subjective",
    polarity: label === "objective" ? null : label,
    needs,
    remarks: remarks.map(({ theme, kind, target, words }) => ({ theme, kind, target, words })),
  };
}

function differ(one, other) {
  const gist = ({ label, needs, remarks }) =>
    [label, ...needs, ...remarks.map(({ theme, kind }) => `${theme} ${kind}`)].sort().join();
  return gist(one) !== gist(other);
}
