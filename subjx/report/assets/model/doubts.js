// The order of Review: a sentence's doubt, times what a mistake in it would do to the findings.
// It goes by the model's verdicts alone, so that nothing moves while the reader corrects them.

const WEIGHT_OF_KIND = { complaint: 1, request: 1, praise: 0.5 };
const WEIGHT_OF_OVERALL = 0.3;
/** Of a remark that the post makes in another sentence too. */
const WEIGHT_OF_REPEAT = 0.2;
/** Of a remark that may have been missed, in an opinion of each polarity that has none. */
const WEIGHT_OF_MISSED = { negative: 0.2, neutral: 0.08, positive: 0.05 };
const WEIGHT_OF_LABEL = 0.1;

const nearness = (value, threshold) => Math.max(0, 1 - 2 * Math.abs(value - threshold));

/** How much one post matters to each finding: most to one that leads its list. */
function effectsOfFindings(somePosts) {
  const remarks = somePosts.flatMap(sentencesOf).flatMap((sentence) => modelRemarks[sentence]);
  const sizes = [...grouped(remarks, (remark) => [findingOf(remark)])];
  const ranks = Object.fromEntries(KINDS.map((kind) => [kind, 0]));
  return new Map(
    sortedBy(sizes, ([, list]) => [-list.length]).map(([finding]) => {
      const { kind, theme } = FINDINGS[finding];
      const weight = theme === OVERALL ? WEIGHT_OF_OVERALL : 0.5 + 0.5 / Math.sqrt(++ranks[kind]);
      return [finding, WEIGHT_OF_KIND[kind] * weight];
    }),
  );
}

/** For each sentence of a post, its greatest doubt: the `weight` and the reason `why`. */
function doubtsOf(post, effects) {
  const own = answersOf(post).filter((sentence) => sentences.probability[sentence] !== null);
  const times = grouped(
    own.flatMap((sentence) => modelRemarks[sentence]),
    (remark) => [findingOf(remark)],
  );
  const call =
    isForum && forum.inbox.status[post] && posts.urgency[post] && callOf(post, modelVerdict);
  const counts = !posts.staff[post] || state.staff ? 1 : 0.01;
  return own.map((sentence) => {
    const probability = sentences.probability[sentence] / 1000;
    const doubts = [
      { why: "label", weight: WEIGHT_OF_LABEL * nearness(probability, forum.threshold) },
    ];
    for (const remark of modelRemarks[sentence]) {
      const repeat = times.get(findingOf(remark)).length > 1 ? WEIGHT_OF_REPEAT : 1;
      doubts.push({
        why: "remark",
        weight: (1 - remark.probability) * repeat * effects.get(findingOf(remark)),
      });
    }
    if (!modelRemarks[sentence].length) {
      doubts.push({
        why: "missed",
        weight: probability * (WEIGHT_OF_MISSED[forum.labels[sentences.label[sentence]]] ?? 0),
      });
    }
    if (call?.reason === sentence) {
      doubts.push({ why: "inbox", weight: nearness(call.urgency, rules.urgent) ** 4 / 2 });
    }
    const { why, weight } = doubts.reduce((most, doubt) =>
      doubt.weight > most.weight ? doubt : most,
    );
    return { sentence, why, weight: counts * weight };
  });
}

/** Each distinct sentence once, with its `copies`. One that recurs matters more. */
const reviewOrder = cached(
  () => {
    const effects = effectsOfFindings(postsInScope().filter((post) => !posts.staff[post]));
    const doubts = postsInScope().flatMap((post) =>
      doubtsOf(post, { get: (finding) => effects.get(finding) ?? 0.5 }),
    );
    const same = grouped(doubts, ({ sentence }) => [
      `${sentences.question[sentence]} ${sentences.text[sentence]}`,
    ]);
    const cards = [...same.values()].map((copies) => ({
      ...copies[0],
      copies: copies.length,
      weight: sum(copies.map(({ weight }) => weight)) / Math.sqrt(copies.length),
    }));
    return cards.sort((a, b) => b.weight - a.weight);
  },
  () => JSON.stringify(SCOPE.map((name) => state[name])),
);
