// The list of posts, with its search and filters. Every figure leads here.

const searchForm = byId("search-form");

/** What the "Show" filter can ask of a sentence, besides a kind of remark. */
const SHOWS = {
  ...Object.fromEntries(
    NEEDS.map((need) => [need, (sentence) => verdictOf(sentence).needs.includes(need)]),
  ),
  ...Object.fromEntries(
    JUDGED_LABELS.map((label) => [label, (sentence) => labelOf(sentence) === label]),
  ),
  skipped: (sentence) => !isJudged(sentence),
  corrected: (sentence) => corrected.has(sentence),
};

const chosenKind = () => (KINDS.includes(state.show) ? state.show : null);
const chosenTheme = () => (THEMES.includes(state.theme) ? state.theme : null);
const isAboutRemarks = () => Boolean(chosenKind() || chosenTheme());

function drawSearchForm() {
  const { search, show, theme, intensity } = searchForm.elements;
  const all = ["", say.all];
  search.placeholder = say.searchHelp;
  const shows = {
    ...say.kinds,
    unremarked: say.unremarked,
    ...say.needs,
    ...say.labels,
    corrected: say.changedByYou,
  };
  const offered = [...KINDS, "unremarked", ...Object.keys(SHOWS)];
  setOptions(show, [all, ...offered.map((name) => [name, shows[name]])], state.show);
  setOptions(theme, [all, ...THEMES.map((name) => [name, themeName(name)])], state.theme);
  setOptions(intensity, [all, ...Object.entries(say.intensities)], state.intensity);
  // Writing to the field would break off a word that is being composed in an input method.
  if (search.value !== (state.search ?? "")) search.value = state.search ?? "";
  for (const field of searchForm.elements)
    field.parentElement.classList.toggle("used", Boolean(field.value));
}

const isChosenFinding = ({ kind, theme }) =>
  kind === (chosenKind() ?? kind) && theme === (chosenTheme() ?? theme);

/** The tests that a sentence must pass. */
function sentenceTests() {
  const [kind, theme] = [chosenKind(), chosenTheme()];
  const isWanted = (remark) =>
    remark.kind === (kind ?? remark.kind) &&
    remark.theme === (theme ?? remark.theme) &&
    remark.phrase === (state.phrase ?? remark.phrase);
  const hasIntensity = (sentence) =>
    POLARITIES.includes(labelOf(sentence)) &&
    forum.intensities[sentences.intensity[sentence]] === state.intensity;
  return [
    isAboutRemarks() && ((sentence) => remarksOf(sentence).some(isWanted)),
    Object.hasOwn(SHOWS, state.show) && SHOWS[state.show],
    state.intensity && hasIntensity,
  ].filter(Boolean);
}

/** Behind a figure are the posts that it counts; any other list has staff's and copies too. */
function listedPosts(tests, search) {
  const question = chosenQuestion();
  const isUnremarked = (post) =>
    !answersOf(post, question).some((sentence) => remarksOf(sentence).length);
  let candidates = isAboutRemarks() ? figures().counted : postsInScope();
  if (state.show === "unremarked") candidates = figures().counted.filter(isUnremarked);
  return candidates.filter(
    (post) =>
      (!search || search.finds(searchTexts()[post]) || postName(post) === state.search.trim()) &&
      answersOf(post, question).some((sentence) => tests.every((test) => test(sentence))),
  );
}

function postsView() {
  const [tests, search] = [sentenceTests(), searchFor(state.search)];
  const found = listedPosts(tests, search);
  const held = postBeingCorrected();
  const isHeld = held !== null && !found.includes(held);
  function render(post) {
    const isFound = (sentence) =>
      !search || tests.length || sentences.text[sentence].search(search.marks) >= 0;
    const matches = answersOf(post).filter(
      (sentence) => isFound(sentence) && tests.every((test) => test(sentence)),
    );
    const options = { matches, faint: tests.length > 0, marks: search?.marks };
    const node = postElement(post, options);
    if (isHeld && post === held) node.append(noLongerListed());
    return node;
  }
  const isFiltered = ["search", "show", "theme", "phrase", "intensity"].some((name) => state[name]);
  return [
    isAboutRemarks() && findingPanel(),
    element(
      "p.status",
      {},
      element("strong", { id: "found", role: "status" }, say.posts(found.length)),
      isFiltered && link("a.clear", hrefTo("posts"), say.clear),
      element("span.note.hint", {}, say.hint),
    ),
    pagedList(
      "div.posts",
      "posts",
      isHeld ? [...found, held].sort((a, b) => a - b) : found,
      render,
    ),
  ];
}

/** The step from a kind to its themes, and from a theme to its phrases. */
function findingPanel() {
  const [kind, theme, { total, counted }] = [chosenKind(), chosenTheme(), figures()];
  const found = remarksIn(counted, isChosenFinding);
  const count = distinct(found.map(({ post }) => post)).length;
  const facet = (filters, isCurrent, ...children) =>
    element(
      "li",
      {},
      element(
        "a.chip",
        { href: addressOf({ ...state, ...filters }), "aria-current": isCurrent },
        children,
      ),
    );
  const phraseFacet = ({ key, wording, count }) => {
    const isCurrent = state.phrase === key;
    return facet(
      { phrase: isCurrent ? null : key },
      isCurrent,
      quoted(wording),
      element("b", {}, `×${figure(count)}`),
    );
  };
  const themeFacet = (row) =>
    facet(
      { theme: row.theme },
      false,
      themeName(row.theme),
      element("b", {}, figure(row.list.length)),
    );
  const few = { first: 12, step: 60, onPaper: 0 };
  return panel(
    "finding",
    [
      kind && [kindMark(kind), say.headings[kind]],
      kind && theme && say.colon,
      theme && bothNames(theme),
    ],
    note(shareText(count, total), kind && theme && differenceTags(findingOf({ kind, theme }))),
    theme
      ? pagedList("ul.chips", "phrases", rankedPhrases(found), phraseFacet, few)
      : pagedList("ul.chips", "themes", rankedFindings(figures(), kind), themeFacet, few),
  );
}

function listenForSearch() {
  searchForm.addEventListener("submit", (event) => event.preventDefault());
  searchForm.addEventListener("input", ({ target: { name, value } }) => {
    unfolded = { shown: {}, open: null };
    setFilters({ [name]: value, ...(["show", "theme"].includes(name) && { phrase: null }) });
  });
}
