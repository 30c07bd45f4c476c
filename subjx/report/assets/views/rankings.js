// Groups, questions and threads, set against one another.

/** The share of a smaller group says little, and is drawn in grey. */
const FEW_POSTS = 5;

/** Ranked by the lower end of the interval, so that neither size nor chance puts one first. */
function groupPanel() {
  if (forum.groups.length < 2 || chosenGroup() !== null) return null;
  const kind = KINDS.includes(state.rank) ? state.rank : "complaint";
  const rows = [...figuresByGroup()].map(([group, { kinds, total, rating }]) => ({
    group,
    count: kinds.get(kind).length,
    total,
    rating,
  }));
  const ranked = sortedBy(rows, ({ group, count, total }) => [
    -wilson(count, total).low,
    -total,
    forum.groups[group].join(),
  ]);
  function render({ group, count, total, rating }) {
    const higher = (groupDifferences().get(group) ?? []).filter(
      (test) => direction(test) > 0 && FINDINGS[test.finding].kind === kind,
    );
    const standsOut = ({ finding }) => {
      const { theme } = FINDINGS[finding];
      return link(
        `a.tag.${kind}`,
        hrefTo("posts", { group, show: kind, theme }),
        kindMark(kind),
        themeName(theme),
      );
    };
    return element(
      total < FEW_POSTS ? "li.few" : `li.${kind}`,
      {},
      link(
        "a.ranked",
        hrefTo("summary", { group }),
        element("span.name", {}, quoted(groupName(group))),
        element("b.share", {}, percent(count, total)),
        shareBar(count, total, 1),
        element(
          "span.note.posts",
          {},
          say.outOf(count, total),
          rating !== null && ` · ${say.rating(rating.toFixed(2))}`,
        ),
      ),
      element("p.chips", {}, higher.map(standsOut)),
    );
  }
  const kinds = KINDS.map((name) => [name, say.kinds[name]]);
  return panel(
    "groups",
    say.by(groupHeading()),
    element(
      "div.controls",
      {},
      chooser("rank", say.rankBy, kinds, kind, (rank) => setFilters({ rank })),
    ),
    note(say.ranking(say.kinds[kind])),
    pagedList("ol.rows", "group", ranked, render, { ...SHORT_LIST, first: 2 * TOP_ROWS }),
  );
}

function questionPanel() {
  if (!forum.questions.length || chosenQuestion() !== null) return null;
  function render(question) {
    const { total, kinds } = tally(postsInScope(), question);
    const count = (kind) =>
      link(
        `a.${kind}`,
        hrefTo("posts", { question, show: kind }),
        kindMark(kind),
        percent(kinds.get(kind).length, total),
      );
    return element(
      "li",
      {},
      link(
        "a.name",
        hrefTo("summary", { question }),
        quoted(clipped(forum.questions[question], 200)),
      ),
      element("p.keys", {}, element("span.note", {}, say.answers(total)), KINDS.map(count)),
    );
  }
  return panel(
    "questions",
    say.byQuestion,
    pagedList("ol.rows", "question", [...forum.questions.keys()], render, {
      ...SHORT_LIST,
      first: 2 * TOP_ROWS,
    }),
  );
}

function threadPanel() {
  const byThread = (somePosts) =>
    grouped(somePosts, (post) => (posts.thread[post] === null ? [] : [posts.thread[post]]));
  const complaints = byThread(figures().kinds.get("complaint"));
  if (!complaints.size) return null;
  const counted = byThread(figures().counted);
  const ranked = sortedBy(complaints, ([thread, list]) => [
    -list.length,
    counted.get(thread).length,
  ]);
  const render = ([thread, list]) =>
    element(
      "li",
      {},
      link(
        "a.ranked",
        hrefToPost(inTimeOrder(postsByThread().get(thread))[0]),
        element("span.name", {}, quoted(threadName(thread))),
        element("span.note.posts", {}, say.outOf(list.length, counted.get(thread).length)),
      ),
    );
  return panel(
    "threads",
    say.worstThreads,
    pagedList("ol.rows", "thread", ranked, render, SHORT_LIST),
  );
}
