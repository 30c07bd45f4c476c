// Review: each distinct sentence once, those that matter most first.

const CONTEXT_LENGTH = 80;
const REVIEW_LENGTH = 2000;

/** What became of the last file loaded. */
let loading = null;

function reviewView() {
  const show = Object.hasOwn(say.reviewShows, state.show) ? state.show : "all";
  const isListed = ({ sentence }) =>
    show === "all" || touched.has(sentence) || (show === "done") === corrected.has(sentence);
  const listed = reviewOrder().filter(isListed);
  function choose(value) {
    touched.clear();
    setFilters({ show: value });
  }
  return [
    correctionsPanel(),
    element(
      "div.controls.heading",
      {},
      element("h2", {}, say.reviewTitle),
      chooser("review-show", say.show, Object.entries(say.reviewShows), show, choose),
    ),
    listed.length
      ? pagedList("div.posts", "review", listed, reviewCard, { first: 20, step: 20, onPaper: 0 })
      : note(say.nothing),
  ];
}

function correctionsPanel() {
  const here = corrections.filter((row) => row.found);
  const changed = here.filter(({ found }) => isChanged(found[0])).length;
  const withheld = corrections.filter((row) => !fitsInCopy(row)).length;
  const disabled = corrections.length ? null : "";
  function undoAll() {
    if (!confirm(say.confirmUndoAll(corrections.length))) return;
    undo(corrections);
    loading = null;
    redraw("load");
  }
  const command = (text, code) => element("p.note.command", {}, text, element("code", {}, code));
  return panel(
    "corrections",
    say.yourCorrections,
    element(
      "p",
      { id: "checked" },
      say.checked(here.length, changed, corrections.length - here.length),
    ),
    note(say.reviewHelp),
    element(
      "div.controls",
      {},
      button(
        "button.primary",
        { id: "download", disabled, click: downloadCorrections },
        say.download,
      ),
      button("button", { id: "save", disabled, click: saveCopy }, say.saveCopy),
      button("button", { id: "load", click: () => byId("file").click() }, say.load),
      button("button", { id: "forget", disabled, click: undoAll }, say.undoAll),
    ),
    loading &&
      element(
        loading.failed ? "p.warning" : "p.notice",
        { id: "loaded", role: "alert" },
        loading.text,
      ),
    withheld > 0 && note(say.withheld(withheld)),
    oldLists().length > 0 && element("p.notice", { id: "old-labels" }, say.oldLabels),
    corrections.length > 0 && [
      command(say.applyHelp, `--corrections ${correctionsName()}`),
      command(say.trainHelp, trainCommand()),
    ],
  );
}

function reviewCard({ sentence, why, weight, copies }) {
  const post = postOf[sentence];
  const neighbour = (other) =>
    postOf[other] === post &&
    !isTitle(other) &&
    headingOf(other) === headingOf(sentence) &&
    sentences.text[other].length <= CONTEXT_LENGTH &&
    element("span.context", {}, quoted(sentences.text[other]));
  return element(
    corrected.has(sentence) ? "article.post.review.done" : "article.post.review",
    { id: `review-of-${sentence}` },
    element(
      "div",
      {},
      origin(post, { withTitle: !isTitle(sentence) }),
      headingOf(sentence) && element("div.question", {}, quoted(clipped(headingOf(sentence), 200))),
      element(
        "div.text",
        {},
        neighbour(sentence - 1),
        sentenceElement(sentence, { length: REVIEW_LENGTH }),
        neighbour(sentence + 1),
      ),
      notes(
        {},
        weight >= 0.05 && element("span", {}, say.doubts[why]),
        copies > 1 && element("span", {}, say.copies(copies)),
      ),
    ),
    card(sentence),
  );
}

function listenForFiles() {
  byId("file").addEventListener("change", async ({ target }) => {
    if (target.files.length) loading = await loadFile(target.files[0]);
    // Or the same file, mended, could not be chosen again.
    target.value = "";
    redraw();
  });
}
