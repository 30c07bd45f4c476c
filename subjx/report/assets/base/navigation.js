// Where the reader is. The view and its filters are in the address, and the place on the page is
// in the history entry, so that a reload and the Back button both return to them.

/** The filters that hold in every view. */
const SCOPE = ["group", "question", "from", "to", "staff"];
const MAX_PRINTED = 5000;

/** `view`, and each filter in use, as text. */
let state = {};
/** `shown`: how far each list is unfolded. `open`: the sentence whose card is open. */
let unfolded = { shown: {}, open: null };
let isPrinting = false;

function addressOf({ view, ...filters }) {
  const used = Object.entries(filters).filter(([, value]) => (value ?? "") !== "");
  return `#${view}${used.length ? `?${new URLSearchParams(used)}` : ""}`;
}

function readAddress(address) {
  const [view, query] = address.slice(1).split("?");
  const filters = Object.fromEntries(new URLSearchParams(query));
  return { ...filters, view: Object.hasOwn(VIEWS, view) ? view : "summary" };
}

/** A filter that names a position in `list`, or null if it is unset or names none. */
const chosen = (name, list) =>
  /^\d+$/.test(state[name]) && state[name] in list ? +state[name] : null;

/** The address of another view, in the same scope. */
function hrefTo(view, filters = {}) {
  const scope = Object.fromEntries(SCOPE.map((name) => [name, state[name]]));
  return addressOf({ ...scope, ...filters, view });
}

const link = (selector, href, ...children) => element(selector, { href }, children);

/** Goes to an address, as a step that Back undoes. */
function go(address) {
  rememberPlace();
  if (address !== location.hash) history.pushState(null, "", address);
  state = readAddress(address);
  unfolded = { shown: {}, open: null };
  touched.clear();
  draw();
  scrollTo(0, 0);
  const target = byId(`post-${state.post}`);
  (target ?? byId("view")).focus({ preventScroll: true });
  target?.scrollIntoView({ block: "center" });
  rememberPlace();
}

/** Changes filters of the view that is showing. */
function setFilters(filters) {
  state = readAddress(addressOf({ ...state, ...filters }));
  redraw();
}

function rememberPlace() {
  history.replaceState({ unfolded, place: currentPlace() }, "", addressOf(state));
}

/** Shows the view in the address, as the reader left it. */
function returnToPlace(filters = {}) {
  state = readAddress(addressOf({ ...readAddress(location.hash), ...filters }));
  const { place = [], ...kept } = history.state ?? {};
  unfolded = kept.unfolded ?? { shown: {}, open: null };
  draw();
  if (!scrollToPlace(place)) scrollTo(0, 0);
  rememberPlace();
}

/** Elements by which to find the place again, best first, each with its height in the window. */
function currentPlace() {
  if (!scrollY) return [];
  const top = (node) => node.getBoundingClientRect().top;
  const inWindow = (node) => top(node) >= 0 && top(node) < innerHeight;
  const items = [...byId("view").querySelectorAll(".item[id], .panel[id]")];
  const first = Math.max(
    items.findIndex((node) => top(node) >= 0),
    0,
  );
  const near = items.some(inWindow)
    ? items.slice(first, first + 5)
    : items.filter((node) => top(node) < 0).slice(-1);
  return [...focusedWithin().filter(inWindow), ...near].map((node) => [node.id, top(node)]);
}

function scrollToPlace(place) {
  const [id, top] = place.find(([id]) => byId(id)) ?? [];
  if (id) scrollBy(0, byId(id).getBoundingClientRect().top - top);
  return Boolean(id);
}

/** The focused element of the view and those around it, as far as they have ids. */
function focusedWithin() {
  const nodes = [];
  for (let node = document.activeElement; node?.matches("#view *"); node = node.parentElement) {
    if (node.id) nodes.push(node);
  }
  return nodes;
}

/** Draws everything afresh, and moves neither the focus nor what the reader is looking at. */
function redraw(focusOn) {
  const place = currentPlace();
  // If the focused item goes, the next one takes over.
  const next = focusedWithin().find((node) => node.matches(".item"))?.nextElementSibling;
  const focused = [...focusedWithin(), next].map((node) => node?.id);
  draw();
  scrollToPlace(place);
  const candidates = [focusOn, ...focused].map(byId);
  candidates.find((node) => node?.matches(FOCUSABLE))?.focus({ preventScroll: true });
  rememberPlace();
}

const FOCUSABLE = "a, select, button:enabled, [tabindex]";

/** Lists `first` items, and `step` more at each request, which keeps any forum quick. */
function pagedList(
  selector,
  name,
  items,
  render,
  { first = 30, step = 30, onPaper = Infinity } = {},
) {
  const onScreen = unfolded.shown[name] ?? first;
  const shown = isPrinting ? Math.max(onScreen, Math.min(onPaper, MAX_PRINTED)) : onScreen;
  const nodes = items.slice(0, shown).map((item, at) => {
    const node = render(item);
    node.id ||= `${name}-${at}`;
    node.tabIndex = -1;
    node.classList.add("item");
    return node;
  });
  function showMore() {
    unfolded.shown[name] = shown + step;
    const { scrollY: before } = window;
    redraw();
    scrollTo(0, before);
    // The next Tab leads into what has just been added.
    byId(`${name}-list`).children[shown].focus({ preventScroll: true });
    rememberPlace();
  }
  const pager = element(
    "p.pager",
    {},
    button("button.more", { id: `${name}-more`, click: showMore }, say.more),
    element("span.note", {}, say.listed(shown, items.length)),
  );
  return [element(selector, { id: `${name}-list` }, nodes), shown < items.length && pager];
}

function listenForNavigation() {
  history.scrollRestoration = "manual";
  document.addEventListener("click", (event) => {
    const address = event.target.closest("a[href^='#']")?.getAttribute("href");
    if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(address);
  });
  // The staff box is a preference, like the language: Back does not untick it.
  addEventListener("popstate", () => returnToPlace(history.state ? { staff: state.staff } : {}));
  let timer;
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(() => isPrinting || rememberPlace(), 150);
  });
  addEventListener("beforeunload", rememberPlace);
  addEventListener("beforeprint", () => setPrinting(true));
  addEventListener("afterprint", () => setPrinting(false));
  matchMedia("print").addEventListener("change", (media) => setPrinting(media.matches));
}

/** On paper, lists and long posts are whole. */
function setPrinting(printing) {
  if (printing === isPrinting) return;
  isPrinting = printing;
  if (printing) draw();
  else returnToPlace();
}
