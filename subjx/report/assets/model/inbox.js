// The posts that wait for staff. Who has replied comes from subjx.findings; whether a post needs
// staff is worked out here, because a correction can change it.

const GRAVEST_FIRST = ["trouble", "question", "confusion"];

/** What a post needs, and the sentence that shows it best. */
function callOf(post, verdictFor = verdictOf) {
  const own = sentencesOf(post);
  const shows = (need) => own.find((sentence) => verdictFor(sentence).needs.includes(need));
  const needs = GRAVEST_FIRST.filter((need) => shows(need) !== undefined);
  return {
    post,
    needs,
    reason: needs.length ? shows(needs[0]) : own.find(isJudged),
    urgency: posts.urgency[post],
  };
}

function correctedCall(post) {
  const call = callOf(post);
  const own = sentencesOf(post);
  const hadNeed = own.some((sentence) => sentences.needs[sentence]);
  const checked = own.filter((sentence) => corrected.get(sentence)?.correction.needs);
  if (checked.some((sentence) => verdictOf(sentence).needs.length)) {
    call.urgency = Math.max(call.urgency, rules.needed);
  } else if (checked.length && !call.needs.length && (hadNeed || checked.length === own.length)) {
    call.urgency = Math.min(call.urgency, rules.notNeeded);
  }
  return call;
}

/** Most urgent first. */
const inbox = cached(() => {
  if (!isForum) return [];
  const touched = new Set([...corrected.keys()].map((sentence) => postOf[sentence]));
  const calls = postsInScope()
    .filter((post) => forum.inbox.status[post])
    .filter((post) => posts.urgency[post] >= rules.urgent || touched.has(post))
    .map(correctedCall)
    .filter(({ urgency }) => urgency >= rules.urgent);
  return sortedBy(calls, ({ urgency }) => [-urgency]);
}, figuresKey);

/** Lists of calls: one for each fault that several students report, and one for each other post. */
const byFault = (calls) => [
  ...grouped(calls, ({ post }) => [forum.inbox.faultOfPost[post] ?? `post ${post}`]).values(),
];
