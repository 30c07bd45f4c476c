// A whole thread in time order, whatever the filters.

const THREAD_PAGE = 200;

/** A post without a time stays after the one before it in the file. */
function inTimeOrder(somePosts) {
  let last = -Infinity;
  return sortedBy(somePosts, (post) => [(last = posts.time[post] ?? last)]);
}

function threadView() {
  const asked = chosen("post", posts.id);
  if (asked === null) return note(say.nothing);
  const thread = posts.thread[asked];
  const all = thread === null ? [asked] : inTimeOrder(postsByThread().get(thread));
  const opener = all.find((post) => posts.parent[post] === null) ?? all[0];
  const waiting = new Map(inbox().map((call) => [call.post, call]));
  function render(post) {
    const parent = post === opener ? null : (posts.parent[post] ?? opener);
    const depth = parent === null ? "opener" : parent === opener ? "reply" : "reply.nested";
    const answered = () => [
      say.replyTo(postName(parent)),
      " ",
      quoted(clipped(textOf(parent), 40)),
    ];
    return element(
      `article.post.${depth}`,
      { id: `post-${post}`, "aria-current": all.length > 1 && post === asked ? "true" : null },
      origin(post, { inThread: thread !== null }),
      parent !== null && parent !== opener && link("a.parent", hrefToPost(parent), answered()),
      postText(post, { length: MORE_TEXT, all: sentencesOf(post) }),
      waiting.has(post) && element("p.waiting", {}, waitingTags(post)),
    );
  }
  const first = Math.max(THREAD_PAGE, all.indexOf(asked) + 10);
  const absent = threads.size[thread] - all.length;
  return [
    thread !== null && element("h2.heading", {}, quoted(threadName(thread))),
    thread !== null &&
      note(
        say.posts(all.length),
        forum.groups.length > 1 &&
          groupsOf(opener).map((group) => [" · ", quoted(groupName(group))]),
        absent > 0 && ` · ${say.absent(absent)}`,
      ),
    pagedList("div.posts", "thread", all, render, { first, step: THREAD_PAGE }),
  ];
}
