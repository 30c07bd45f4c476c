// The differences that are real: from the period before, and from the other groups.

const countOf = (counts, finding) => counts.findings.get(finding)?.length ?? 0;

/** The tests that pass in the chosen group, by finding. */
function realDifferences(tests) {
  const own = significant(tests).filter(({ group }) => group === chosenGroup());
  return new Map(own.map((test) => [test.finding, test]));
}

/** The findings whose share differs from the period before. */
const changes = cached(() => {
  if (!periodBefore()) return new Map();
  const earlier = postsDuring(periodBefore());
  const [now, before] =
    chosenGroup() === null
      ? [new Map([[null, figures()]]), new Map([[null, tally(earlier)]])]
      : [figuresByGroup(), tallyByGroup(earlier)];
  const tests = [...now].flatMap(([group, counts]) => {
    const other = before.get(group);
    if (!counts.total || !other?.total) return [];
    return distinct([...counts.findings.keys(), ...other.findings.keys()]).map((finding) => ({
      group,
      finding,
      count: countOf(counts, finding),
      total: counts.total,
      otherCount: countOf(other, finding),
      otherTotal: other.total,
    }));
  });
  return realDifferences(tests);
}, figuresKey);

/** The findings whose share in a group differs from that in all other groups. */
const groupDifferences = cached(() => {
  const groups = [...figuresByGroup()];
  const everywhere = new Map();
  for (const [, { findings }] of groups) {
    for (const [finding, list] of findings)
      everywhere.set(finding, (everywhere.get(finding) ?? 0) + list.length);
  }
  const whole = sum(groups.map(([, { total }]) => total));
  const tests = [];
  for (const [group, counts] of groups.length > 1 ? groups : []) {
    everywhere.forEach((all, finding) => {
      const [count, total] = [countOf(counts, finding), counts.total];
      // Most small groups have no post where under 0.9 is expected, which can never pass.
      if (!count && (total * all) / whole < 0.9) return;
      tests.push({
        group,
        finding,
        count,
        total,
        otherCount: all - count,
        otherTotal: whole - total,
      });
    });
  }
  return grouped(significant(tests, groups.length * everywhere.size), ({ group }) => [group]);
}, figuresKey);
