// The counting rules of subjx.findings, repeated so that figures follow filters and corrections.
// A finding is a theme with a kind, and has a number: its position in FINDINGS.

const FINDINGS = KINDS.flatMap((kind) => THEMES.map((theme) => ({ kind, theme })));
const findingOf = ({ kind, theme }) => KINDS.indexOf(kind) * THEMES.length + THEMES.indexOf(theme);

const chosenGroup = () => chosen("group", forum.groups);
const chosenQuestion = () => chosen("question", forum.questions);
const figuresKey = () => JSON.stringify([correctionsVersion, SCOPE.map((name) => state[name])]);

const timeSpan = cached(() => {
  const times = posts.time.filter((time) => time !== null);
  const extreme = (pick) => times.reduce((best, time) => pick(best, time), times[0]);
  return times.length ? { first: extreme(Math.min), last: extreme(Math.max) } : null;
});

/** The dates chosen, within those that the page was built for. An open end is null. */
function period() {
  const day = (name) =>
    Number.isNaN(Date.parse(state[name])) ? null : Date.parse(state[name]) / 1000;
  const narrowest = (pick, ...ends) =>
    ends.some((end) => end !== null) ? pick(...ends.filter((end) => end !== null)) : null;
  return {
    since: narrowest(Math.max, day("from"), forum.since),
    until: narrowest(Math.min, day("to") === null ? null : day("to") + DAY, forum.until),
  };
}

/** The period of the same length before it, if the page holds that. */
function periodBefore() {
  const { since, until } = period();
  if (since === null || !timeSpan()) return null;
  const start = since - ((until ?? forum.end) - since);
  return start < since && start >= (forum.heldSince ?? start)
    ? { since: start, until: since }
    : null;
}

function postsDuring({ since, until }) {
  if (since === null && until === null) return allPosts;
  const isDuring = (time) =>
    time !== null && time >= (since ?? time) && (until === null || time < until);
  return allPosts.filter((post) => isDuring(posts.time[post]));
}

/** A post's sentences: all of them, or those that answer one question. */
function answersOf(post, question = chosenQuestion()) {
  const all = sentencesOf(post);
  return question === null
    ? all
    : all.filter((sentence) => sentences.question[sentence] === question);
}

function inGroup(somePosts) {
  const group = chosenGroup();
  return group === null ? somePosts : somePosts.filter((post) => groupsOf(post).includes(group));
}

/** The posts in the chosen dates and group, staff's and copies too. */
const postsInScope = cached(() => inGroup(postsDuring(period())), figuresKey);

/** Counts posts. `findings` and `kinds` list the posts behind each figure. */
function tally(somePosts, question = chosenQuestion()) {
  const counted = [];
  const [findings, kinds] = [new Map(), new Map(KINDS.map((kind) => [kind, []]))];
  const leftOut = { staff: 0, empty: 0, copies: 0 };
  const [seen, ratings] = [new Set(), []];
  const add = (list, post) => list.at(-1) === post || list.push(post);
  for (const post of somePosts) {
    const answers = answersOf(post, question);
    if (question !== null && !answers.length) continue;
    const copy = question === null ? forum.copies[post] : forum.copiesOfAnswers[question][post];
    const hasText = answers.some(isJudged);
    if (posts.staff[post] && !state.staff) leftOut.staff++;
    else if (hasText && seen.has(copy)) leftOut.copies++;
    else {
      if (posts.rating[post] !== null) ratings.push(posts.rating[post]);
      if (hasText) counted.push(post);
      else leftOut.empty++;
      if (hasText && copy !== undefined) seen.add(copy);
      for (const sentence of answers) {
        for (const remark of remarksOf(sentence)) {
          const finding = findingOf(remark);
          if (!findings.has(finding)) findings.set(finding, []);
          add(findings.get(finding), post);
          add(kinds.get(remark.kind), post);
        }
      }
    }
  }
  const rating = ratings.length ? sum(ratings) / ratings.length : null;
  return { counted, total: counted.length, findings, kinds, leftOut, rating };
}

const figures = cached(() => tally(postsInScope()), figuresKey);

function tallyByGroup(somePosts) {
  const lists = [...grouped(somePosts, groupsOf)];
  return new Map(
    lists.map(([group, list]) => [group, tally(list)]).filter(([, { total }]) => total),
  );
}

const figuresByGroup = cached(() => tallyByGroup(postsDuring(period())), figuresKey);

/** A kind's findings, the commonest first. `overall` never heads the list. */
function rankedFindings({ findings }, kind) {
  const rows = [...findings].map(([finding, list]) => ({ ...FINDINGS[finding], finding, list }));
  return sortedBy(ofKind(rows, kind), ({ theme, list }) => [
    theme === OVERALL,
    -list.length,
    theme,
  ]);
}

/** Each remark of some posts that passes `wanted`, with its post and sentence. */
function remarksIn(somePosts, wanted) {
  const [found, question] = [[], chosenQuestion()];
  for (const post of somePosts) {
    for (const sentence of answersOf(post, question)) {
      for (const remark of remarksOf(sentence))
        if (wanted(remark)) found.push({ post, sentence, remark });
    }
  }
  return found;
}

/** Variants share a key, and go by their commonest wording. */
function rankedPhrases(found) {
  const byKey = grouped(found, ({ remark }) => (remark.phrase ? [remark.phrase] : []));
  const rows = [...byKey].map(([key, list]) => {
    const oncePerPost = list.filter(({ post }, at) => post !== list[at - 1]?.post);
    const wordings = grouped(oncePerPost, ({ remark }) => [remark.wording]);
    const [[wording]] = sortedBy(wordings, ([text, uses]) => [-uses.length, text.length, text]);
    return { key, wording, count: oncePerPost.length };
  });
  return sortedBy(rows, ({ count, wording }) => [-count, wording]);
}
