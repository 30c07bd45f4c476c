// Small helpers for lists and maps.

function append(lists, key, item) {
  if (lists.has(key)) lists.get(key).push(item);
  else lists.set(key, [item]);
}

/** The items under each of their keys. */
function grouped(items, keysOf) {
  const lists = new Map();
  for (const item of items) for (const key of keysOf(item)) append(lists, key, item);
  return lists;
}

function range(start, end) {
  const numbers = [];
  for (let number = start; number < end; number++) numbers.push(number);
  return numbers;
}

const distinct = (items) => [...new Set(items)];
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const largest = (numbers) => numbers.reduce((most, number) => Math.max(most, number), 0);
const compare = (a, b) => (a < b ? -1 : Number(a > b));

/** Sorted by a list of keys, each ascending. Equals keep their order. */
function sortedBy(items, keysOf) {
  const byKeys = ([a], [b]) => a.reduce((order, key, at) => order || compare(key, b[at]), 0);
  return Array.from(items, (item) => [keysOf(item), item])
    .sort(byKeys)
    .map(([, item]) => item);
}

/** A function that works its result out again only when `keyOf()` has changed. */
function cached(workOut, keyOf = () => "") {
  let key, result;
  return () => {
    if (key !== keyOf()) [result, key] = [workOut(), keyOf()];
    return result;
  };
}

const escapedForRegExp = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
