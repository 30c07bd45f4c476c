// The inbox: its first few posts on the summary, and all of them in a view of its own.

function waitingTags(post) {
  const status = forum.inbox.statuses[forum.inbox.status[post]];
  const waited = Date.now() / 1000 + forum.offset - posts.time[post];
  return [
    element("span.status", {}, say.statuses[status]),
    posts.time[post] !== null && waited > 0 && element("span.waited", {}, say.waited(waited)),
  ];
}

/** "9 students cannot log in", unless filters or corrections have left only one of the posts. */
function faultHeading(calls) {
  const fault = forum.inbox.faults[forum.inbox.faultOfPost[calls[0].post]];
  if (calls.length < 2) return null;
  return calls.length === fault.posts
    ? say.fault(fault.students, fault[say.language])
    : say.someOfFault(calls.length, fault[say.language]);
}

const callTags = ({ post, needs }) => [needs.map(needTag), waitingTags(post)];

function inboxPanel() {
  function row(calls) {
    // Of several reports of one fault, the first has waited longest.
    const [call] = sortedBy(calls, ({ post }) => [posts.time[post], post]);
    const { post, reason } = call;
    const thread = posts.thread[post];
    const words = quoted(clipped(sentences.text[reason] ?? textOf(post), 120));
    return element(
      "li",
      {},
      link(
        "a.call",
        calls.length > 1 ? hrefTo("inbox", { post: calls[0].post }) : hrefToPost(post),
        element(
          "span.name",
          {},
          calls.length > 1 && element("strong", {}, faultHeading(calls), say.colon),
          words,
        ),
        element("span.waiting", {}, callTags(call)),
        threads.title[thread] &&
          !isTitle(reason) &&
          element("span.note", {}, quoted(threadName(thread))),
      ),
    );
  }
  const rows = byFault(inbox());
  return panel(
    "inbox",
    [say.inboxTitle, element("span.count", {}, figure(inbox().length))],
    rows.length ? element("ol.rows", {}, rows.slice(0, TOP_ROWS).map(row)) : note(say.inboxEmpty),
    rows.length > 0 &&
      element("p.all", {}, link("a", hrefTo("inbox"), say.openInbox(inbox().length))),
    forum.inbox.assumptions[say.language].map((text) => note(text)),
  );
}

function inboxView() {
  const calls = [...inbox()];
  const held = postBeingCorrected();
  // Its urgency may have changed with the correction, so it is held where the model put it.
  const isHeld = held !== null && !calls.some(({ post }) => post === held);
  if (isHeld) calls.push(callOf(held));
  const ordered = sortedBy(calls, ({ post, urgency }) => [
    -(post === held ? posts.urgency[post] : urgency),
    post,
  ]);
  function render(call) {
    const node = postElement(
      call.post,
      { matches: [call.reason] },
      element("p.waiting", {}, callTags(call)),
    );
    if (isHeld && call.post === held) node.append(noLongerListed());
    return node;
  }
  function renderFault(same) {
    if (same.length === 1) return render(same[0]);
    const name = `fault-${forum.inbox.faultOfPost[same[0].post]}`;
    return element(
      "section.fault",
      { id: name },
      element("h3", {}, faultHeading(same)),
      pagedList("div.posts", name, same, render, { first: 3 }),
    );
  }
  return [
    element(
      "h2.heading",
      {},
      say.inboxTitle,
      element("span.count", { id: "found" }, figure(inbox().length)),
    ),
    note(calls.length ? say.inboxHelp : say.inboxEmpty),
    forum.inbox.assumptions[say.language].map((text) => note(text)),
    pagedList("div.posts", "calls", byFault(ordered), renderFault),
  ];
}
