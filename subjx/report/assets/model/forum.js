// The data that forum.py, posts.py and sentences.py describe. A post, a sentence, a thread, a group and a
// question is each a position in it.

const forum = JSON.parse(byId("data").textContent);
const { posts, threads, rules, isForum } = forum;
/** In the order in which they are shown. */
const KINDS = ["complaint", "request", "praise"];
const NEEDS = forum.needs;
const OVERALL = "overall";
const themeNames = new Map(forum.themes);
const THEMES = [...themeNames.keys()];

/** One table from its parts, each of which has the same columns. */
function joined(parts) {
  const column = (name) => [].concat(...parts.map((part) => part[name]));
  return Object.fromEntries(Object.keys(parts[0]).map((name) => [name, column(name)]));
}

const sentences = joined(forum.batches.map((batch) => batch.sentences));
/** Fields of the record that the page has no view of its own for. */
const otherFields = joined(forum.batches.map((batch) => batch.others));
const allPosts = range(0, posts.id.length);

const sentenceAfter = (post) => posts.first[post + 1] ?? sentences.text.length;
const sentencesOf = (post) => range(posts.first[post], sentenceAfter(post));
const groupsOf = (post) => forum.groupSets[posts.groups[post]];
const isTitle = (sentence) => sentences.number[sentence] === 0;
/** The heading of a sentence's column, where several were read. */
const headingOf = (sentence) => forum.questions[sentences.question[sentence]] ?? "";

const postOf = new Uint32Array(sentences.text.length);
for (const post of allPosts) postOf.fill(post, posts.first[post], sentenceAfter(post));

/** For each sentence, the remarks that the model found. */
const modelRemarks = readRemarks(joined(forum.batches.map((batch) => batch.remarks)));
delete forum.batches;

function readRemarks(columns) {
  const none = [];
  let next = 0;
  function remark(text, at) {
    // Python counts code points, and JavaScript UTF-16 units.
    const characters = /[\ud800-\udbff]/.test(text) && [...text];
    const units = (offset) => (characters ? characters.slice(0, offset).join("").length : offset);
    const start = units(columns.start[at]);
    return {
      theme: THEMES[columns.theme[at]],
      kind: forum.kinds[columns.kind[at]],
      target: columns.target[at],
      words: text.slice(start, units(columns.end[at])),
      start,
      probability: columns.probability[at] / 100,
      phrase: columns.phrase[at],
      wording: columns.wording[at],
    };
  }
  return sentences.remarks.map((count, sentence) =>
    count ? range(next, (next += count)).map((at) => remark(sentences.text[sentence], at)) : none,
  );
}

/** What the model made of a sentence. `label` is its polarity, if it is an opinion. */
const modelVerdict = (sentence) => ({
  label: forum.labels[sentences.label[sentence]],
  needs: NEEDS.filter((_, bit) => sentences.needs[sentence] & (1 << bit)),
  remarks: modelRemarks[sentence],
});

const textOf = (post) =>
  sentencesOf(post)
    .map((sentence) => sentences.gap[sentence] + sentences.text[sentence])
    .join("");

const postsByThread = cached(() => grouped(allPosts, (post) => [posts.thread[post]]));

/** A thread's title; failing that, its first words. */
function threadName(thread) {
  const opening = () => postsByThread().get(thread).map(textOf).find(Boolean) ?? "";
  return threads.title[thread] ? clipped(threads.title[thread], 200) : clipped(opening(), 30);
}

const themeName = (theme) => themeNames.get(theme)[say.language];
const groupName = (group) =>
  forum.groups[group].map((value) => clipped(value, 100) || say.blank).join(" · ");

/** What the groups are: courses, or the values of the columns that the user named. */
const groupHeading = () =>
  forum.by.map((name) => (/^(course|[课課]程)/i.test(name) ? say.course : name)).join(" · ");
