// Search. Script, width and letter case make no difference, and quotes keep words together.

const QUOTES = /["“”„‘’「」『』]([^"“”„‘’「」『』]+)["“”„‘’「」『』]|[^\s"“”„‘’「」『』]+/g;

/** From a character to all those that the model reads as the same, such as 业 and 業. */
const variants = cached(
  () => new Map(forum.variants.flatMap((alike) => [...alike].map((char) => [char, alike]))),
);

function patternOf(words) {
  const either = (char) => `[${(variants().get(char) ?? char).replace(/[\\\]^[-]/g, "\\$&")}]`;
  return [...words.replace(/\s/g, "")].map(either).join("\\s*");
}

/** `finds(text)`: whether it holds every term. `marks`: finds each part of a term in a sentence. */
function searchFor(query = "") {
  const terms = [...clipped(query, 500).replace(/…$/, "").matchAll(QUOTES)]
    .map(([term, inQuotes]) => (inQuotes ?? term).trim())
    .filter(Boolean);
  if (!terms.length) return null;
  const patterns = terms.map((term) => new RegExp(patternOf(term), "iu"));
  // A pasted passage may run over several sentences.
  const parts = terms.flatMap((term) =>
    term.split(/(?<=[。！？!?])(?=[^。！？!?\s])|(?<=[。！？!?])\s+/),
  );
  return {
    finds: (text) => patterns.every((pattern) => pattern.test(text)),
    marks: new RegExp(parts.map(patternOf).join("|"), "giu"),
  };
}

/** A post is found by its text, its thread's title and its phrases. */
const searchTexts = cached(() =>
  allPosts.map((post) => {
    const found = sentencesOf(post).flatMap((sentence) => modelRemarks[sentence]);
    const wordings = found.map((remark) => remark.wording);
    return [textOf(post), threads.title[posts.thread[post]], ...wordings].join("\0");
  }),
);
