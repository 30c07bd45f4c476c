// The language now chosen, and how numbers and dates are written.

const WORDING = {};
/** Everything that the page says, in the language now chosen. */
let say;

const DAY = 86_400;
const figure = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",");

/** A share as a percentage. What is neither none nor all never rounds to either. */
function percent(part, whole = 1) {
  if (!whole) return "–";
  const share = (100 * part) / whole;
  if (share > 0 && share < 0.1) return "<0.1%";
  if (share < 100 && share > 99.9) return ">99.9%";
  return `${Number(share.toFixed(share < 10 || share > 99 ? 1 : 0))}%`;
}

// A time is in seconds on the clock of the report's zone, so the reader's zone must not shift it.
const dateOf = (time) => new Date(time * 1000);
const isoDay = (time) => dateOf(time).toISOString().slice(0, 10);
const isoMinute = (time) => dateOf(time).toISOString().slice(0, 16).replace("T", " ");
const startOfDay = (time) => Math.floor(time / DAY) * DAY;

function longDay(time) {
  const date = dateOf(time);
  return say.date(date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate());
}

/** The days from `since` to just before `until`. */
function daysBetween(since, until) {
  const [first, last] = [since, until - 1].map(longDay);
  return first === last ? first : say.span(first, last);
}
