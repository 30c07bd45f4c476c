// One post, under a line that says where it is from.

// In characters: how much of a long post shows at first, and how much each request adds.
const EXCERPT = 400;
const MORE_TEXT = 10_000;

const postName = (post) => clipped(posts.id[post], 40).replace(/^#?/, "#");

/** The post in its thread or, where it has none, alone. */
const hrefToPost = (post) => hrefTo("thread", { post });

function origin(post, { inThread = false, withTitle = true } = {}) {
  const [thread, time, address] = [posts.thread[post], posts.time[post], forum.links[post]];
  const kept = forum.keep.map(
    (name, at) => posts.kept[at][post] && quoted(`${name}: ${clipped(posts.kept[at][post], 200)}`),
  );
  const title = () => (withTitle ? quoted(threadName(thread)) : say.openThread);
  return element(
    "p.origin",
    {},
    posts.staff[post] > 0 && element("span.tag.staff", {}, say.staff),
    !inThread && thread !== null && link("a.thread", hrefToPost(post), title()),
    !inThread &&
      forum.groups.length > 1 &&
      chosenGroup() === null &&
      groupsOf(post).map((group) => quoted(groupName(group))),
    kept,
    posts.rating[post] !== null && element("span", {}, say.rating(posts.rating[post])),
    time !== null && element("time", {}, isoMinute(time).replace(" 00:00", "")),
    address && element("a", { href: address, target: "_blank", rel: "noreferrer" }, say.onPlatform),
    element("bdi.id", {}, postName(post)),
  );
}

/**
 * `matches` are the sentences that the reader is after: a long post starts with those alone,
 * and the others are faint if `faint` is set. `marks` finds the words searched for.
 */
function postText(
  post,
  { matches = [], faint = false, marks = null, length = EXCERPT, all = answersOf(post) } = {},
) {
  const [name, wanted] = [`text-${post}`, new Set(matches)];
  const limit = isPrinting ? Infinity : (unfolded.shown[name] ?? length);
  const size = (list) => sum(list.map((sentence) => sentences.text[sentence].length));
  const isExcerpt = !unfolded.shown[name] && matches.length > 0 && size(all) > limit;
  const listed = isExcerpt
    ? all.filter(
        (sentence) => wanted.has(sentence) || isTitle(sentence) || sentence === unfolded.open,
      )
    : all;
  const pieces = [];
  let [left, last, isCut] = [limit, all[0] - 1, false];
  for (const sentence of listed) {
    if (left <= 0) break;
    const options = {
      length: Math.max(left, EXCERPT),
      marks,
      isContext: faint && !wanted.has(sentence),
    };
    const node = interactiveSentence(sentence, options);
    const startsAnswer =
      headingOf(sentence) &&
      chosenQuestion() === null &&
      (!pieces.length || headingOf(sentence) !== headingOf(last));
    pieces.push([
      startsAnswer && element("div.question", {}, quoted(clipped(headingOf(sentence), 200))),
      sentence === last + 1 ? sentences.gap[sentence] : " … ",
      isTitle(sentence) ? element("div.title", {}, node) : node,
    ]);
    isCut ||= sentences.text[sentence].length > options.length;
    [left, last] = [left - sentences.text[sentence].length, sentence];
  }
  function readOn() {
    unfolded.shown[name] = limit + MORE_TEXT;
    byId(`post-${post}`)?.focus({ preventScroll: true });
    redraw();
  }
  const hasMore = isCut || pieces.length < all.length;
  return [
    all.length ? element("div.text", {}, pieces, last < all.at(-1) && " …") : note(say.noText),
    hasMore && button("button.link.more", { click: readOn }, say.readOn),
  ];
}

function postElement(post, options, ...above) {
  const withTitle = !isTitle(posts.first[post]);
  return element(
    "article.post",
    { id: `post-${post}`, tabindex: -1 },
    above,
    origin(post, { withTitle }),
    postText(post, options),
  );
}

/** While its card is open, a post stays in a list that a correction has taken it out of. */
const postBeingCorrected = () => (unfolded.open === null ? null : postOf[unfolded.open]);
const noLongerListed = () => element("p.notice", {}, say.noLongerListed);
