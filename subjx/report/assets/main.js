// Start-up, and what surrounds every view.

const VIEWS = {
  summary: summaryView,
  ...(isForum && { inbox: inboxView }),
  posts: postsView,
  thread: threadView,
  review: reviewView,
};
const LANGUAGE_KEY = `subjx:language:${forum.key}`;

function draw() {
  document.documentElement.lang = say.language;
  document.body.dataset.view = state.view;
  document.title = byId("title").textContent = forum.title || say.title;
  for (const node of document.querySelectorAll("[data-say]"))
    node.textContent = say[node.dataset.say];
  drawTabs();
  drawScope();
  searchForm.hidden = state.view !== "posts";
  if (state.view === "posts") drawSearchForm();
  fill(byId("view"), VIEWS[state.view]());
  byId("unsaved").hidden = !(isStoreFailing && stored.size);
  byId("masking").textContent = forum.masking?.[say.language] ?? say.notMasked;
  byId("method").textContent = say.method(forum.version, forum.model);
}

function drawTabs() {
  const counts = {
    inbox: inbox().length,
    review: corrections.length && `✎${figure(corrections.length)}`,
  };
  for (const tab of document.querySelectorAll("nav a")) {
    const { view } = tab.dataset;
    tab.hidden = !Object.hasOwn(VIEWS, view);
    tab.href = hrefTo(view);
    tab.ariaCurrent = view === state.view ? "page" : null;
    fill(tab, say.views[view], counts[view] && element("span.count", {}, figure(counts[view])));
  }
}

function firstLanguage() {
  const remembered = usingStore(() => localStorage.getItem(LANGUAGE_KEY));
  return remembered ?? forum.language ?? (navigator.language.startsWith("zh") ? "zh" : "en");
}

byId("language").addEventListener("click", () => {
  say = WORDING[say.otherLanguage];
  usingStore(() => localStorage.setItem(LANGUAGE_KEY, say.language));
  redraw();
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && unfolded.open !== null) toggleCard(unfolded.open);
});
// Another tab has changed corrections, perhaps thousands at once.
let storageTimer;
addEventListener("storage", ({ key }) => {
  if (key !== null && !key.startsWith(STORE_PREFIX)) return;
  clearTimeout(storageTimer);
  storageTimer = setTimeout(() => {
    readStore();
    redraw();
  }, 50);
});
listenForNavigation();
listenForScope();
listenForSearch();
listenForFiles();

say = WORDING[firstLanguage()];
readStore();
takeOverOldLabels();
returnToPlace();
