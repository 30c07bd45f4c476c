// The chart over time: praise above the line and complaints below, one column a period.

const MAX_COLUMNS = 32;
// A longer silence is drawn as a break, so that one stray date cannot flatten the chart.
const MAX_SILENCE = 12;
const MAX_BREAKS = 2;
const FIRST_MONDAY = 4 * DAY;
// How many dates fit under a wide chart, and under one on a phone.
const [MOST_DATES, FEWEST_DATES] = [12, 6];

/** Each unit numbers its periods, and labels one in two short lines: its own, and its month or year. */
const inDays = (length) => ({
  at: (time) => Math.floor((time - FIRST_MONDAY) / (length * DAY)),
  start: (number) => FIRST_MONDAY + number * length * DAY,
  label: (date) => [String(date.getUTCDate()), say.month(date.getUTCMonth())],
});
const inMonths = (length) => ({
  at: (time) =>
    Math.floor((dateOf(time).getUTCFullYear() * 12 + dateOf(time).getUTCMonth()) / length),
  start: (number) => new Date(0).setUTCFullYear(0, number * length) / 1000,
  label: (date) =>
    [length < 12 && say.month(date.getUTCMonth()), String(date.getUTCFullYear())].filter(Boolean),
});
const UNITS = {
  day: inDays(1),
  week: inDays(7),
  month: inMonths(1),
  quarter: inMonths(3),
  year: inMonths(12),
};

/** The finest unit whose columns fit, and their numbers in order, with null for a break. */
function chooseColumns(days) {
  for (const [name, unit] of Object.entries(UNITS)) {
    const columns = [];
    for (const number of new Set(days.map(unit.at))) {
      const last = columns.at(-1) ?? number;
      columns.push(...(number - last > MAX_SILENCE ? [null] : range(last + 1, number)), number);
    }
    const breaks = columns.filter((number) => number === null).length;
    if ((columns.length <= MAX_COLUMNS && breaks <= MAX_BREAKS) || name === "year") {
      return { name, unit, columns };
    }
  }
}

function timelinePanel() {
  const dayOf = (post) => (posts.time[post] === null ? [] : [startOfDay(posts.time[post])]);
  const days = [...grouped(figures().counted, dayOf).keys()].sort((a, b) => a - b);
  if (!days.length) return null;
  const { name, unit, columns } = chooseColumns(days);
  const numberOfDay = new Map(days.map((day) => [day, unit.at(day)]));
  const postsIn = grouped(postsInScope(), (post) =>
    dayOf(post).map((day) => numberOfDay.get(day) ?? unit.at(day)),
  );
  const tallies = columns.map((number) => tally(postsIn.get(number) ?? []));
  const highest = (kind) => Math.max(1, ...tallies.map(({ kinds }) => kinds.get(kind).length));
  const [above, below] = [highest("praise"), highest("complaint")];

  function bar(kind, most, position) {
    const { kinds, total } = tallies[position];
    const count = kinds.get(kind).length;
    const since = Math.max(unit.start(columns[position]), period().since ?? -Infinity);
    const until = Math.min(unit.start(columns[position] + 1), period().until ?? Infinity);
    const title = `${daysBetween(since, until)} · ${say.kinds[kind]} · ${say.outOf(count, total)}`;
    const href = hrefTo("posts", { show: kind, from: isoDay(since), to: isoDay(until - 1) });
    const label = element(count === most ? "b" : "b.minor", {}, String(count));
    return (
      count > 0 &&
      sized(
        element(
          `a.${kind}.digits-${most < 1000 ? String(most).length : "more"}`,
          { href, title, "aria-label": title },
          element("span.bar", {}),
          label,
        ),
        { size: count / most },
      )
    );
  }
  function date(position, selector, most) {
    const step = Math.ceil(columns.length / most);
    const lines = (at) =>
      (columns[at] ?? null) === null ? [] : unit.label(dateOf(unit.start(columns[at])));
    const [own, wider] = lines(position);
    return (
      position % step === 0 &&
      element(
        selector,
        {},
        own,
        wider !== lines(position - step)[1] && wider && element("b", {}, wider),
      )
    );
  }
  const column = (number, position) =>
    element(
      "div.period",
      {},
      number === null
        ? element("span.break", {}, "⋯")
        : [
            bar("praise", above, position),
            bar("complaint", below, position),
            date(position, "time.wide", MOST_DATES),
            date(position, "time.narrow", FEWEST_DATES),
          ],
    );
  const undated = figures().counted.filter((post) => posts.time[post] === null).length;
  const key = (kind) => element("span.key", {}, kindMark(kind), say.kinds[kind]);
  return panel(
    "timeline",
    say.timeline,
    note(say.perPeriod(say.units[name]), key("praise"), key("complaint")),
    sized(element("div.chart", {}, columns.map(column)), { above: above / (above + below) }),
    undated > 0 && note(say.undated(undated)),
  );
}
