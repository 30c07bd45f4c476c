// The interval and the test of subjx.findings, repeated so that figures can follow the filters.

const Z = 1.96;
const SIGNIFICANCE = 0.05;

/** Wilson's 95% interval for a share. */
function wilson(count, total) {
  if (!total) return { low: 0, high: 1 };
  const share = count / total;
  const centre = share + (Z * Z) / (2 * total);
  const margin = Z * Math.sqrt((share * (1 - share)) / total + (Z * Z) / (4 * total * total));
  const scale = 1 + (Z * Z) / total;
  return { low: count ? (centre - margin) / scale : 0, high: (centre + margin) / scale };
}

const logFactorials = [0];

function logChoose(n, k) {
  for (let next = logFactorials.length; next <= n; next++) {
    logFactorials.push(logFactorials[next - 1] + Math.log(next));
  }
  return logFactorials[n] - logFactorials[k] - logFactorials[n - k];
}

const direction = ({ count, total, otherCount, otherTotal }) =>
  Math.sign(count * otherTotal - otherCount * total);

/** Fisher's exact test of one share against another: twice the smaller tail. */
function fisher(test) {
  const { count, total, otherCount, otherTotal } = test;
  const [hits, step] = [count + otherCount, direction(test)];
  if (!step) return 1;
  const all = logChoose(total + otherTotal, hits);
  let tail = 0;
  for (
    let k = count;
    k >= Math.max(0, hits - otherTotal) && k <= Math.min(total, hits);
    k += step
  ) {
    const term = Math.exp(logChoose(total, k) + logChoose(otherTotal, hits - k) - all);
    tail += term;
    if (term <= tail * 1e-12) break;
  }
  return Math.min(1, 2 * tail);
}

/** The tests that pass at 5%, after Holm's correction for the `number` made. */
function significant(tests, number = tests.length) {
  const small = tests.map((test) => [fisher(test), test]).filter(([p]) => p <= SIGNIFICANCE);
  small.sort(([a], [b]) => a - b);
  const failed = small.findIndex(([p], rank) => p * (number - rank) > SIGNIFICANCE);
  return small.slice(0, failed < 0 ? undefined : failed).map(([, test]) => test);
}
