// Building the page. Strings only ever become text nodes, so no post can add markup.

const byId = (id) => document.getElementById(id);

/** An element from a selector such as "p.note", with its attributes and children. */
function element(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== null && value !== undefined) node.setAttribute(name, value);
  }
  return fill(node, children);
}

/** Replaces a node's children. Lists are flattened, and `condition && child` may be false. */
function fill(node, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat(Infinity)) if (child) fragment.append(child);
  node.replaceChildren(fragment);
  return node;
}

const button = (selector, attributes, ...children) =>
  element(selector, { type: "button", ...attributes }, children);

const note = (...children) => element("p.note", {}, children);

/** A note of several sentences. */
const notes = (attributes, ...parts) =>
  element(
    "p.note",
    attributes,
    parts.map((part) => part && [part, " "]),
  );

function panel(id, heading, ...children) {
  return element("section.panel", { id }, element("h2", {}, heading), children);
}

/** The forum's own words: Chinese in either language, and unable to reorder what is near them. */
const quoted = (...children) => element("bdi", { lang: "zh" }, children);

/** Sets lengths from 0 to 1, which the style sheets read. */
function sized(node, lengths) {
  for (const [name, length] of Object.entries(lengths)) node.style.setProperty(`--${name}`, length);
  return node;
}

/** The first `length` UTF-16 units, without half an emoji at the end. */
function clipped(text, length) {
  return text.length <= length ? text : text.slice(0, length).replace(/[\ud800-\udbff]$/, "") + "…";
}

/** Fills a select from pairs of a value and its text. */
function setOptions(select, pairs, chosen) {
  fill(
    select,
    pairs.map(([value, text]) => new Option(clipped(text, 60), value)),
  );
  select.value = chosen ?? "";
  if (select.selectedIndex < 0) select.selectedIndex = 0;
  return select;
}

/** A labelled select that calls `choose` with its new value. */
function chooser(id, label, pairs, chosen, choose) {
  const select = element("select", { id, change: () => choose(select.value) });
  return element("label", {}, element("span", {}, label), setOptions(select, pairs, chosen));
}

function download(name, type, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  element("a", { href, download: name }).click();
}
