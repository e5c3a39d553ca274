const Z_95 = 1.959963984540054;

/** Wilson's 95% interval for a share. `total` is not 0. */
export function wilsonInterval(hits: number, total: number): [low: number, high: number] {
  const square = Z_95 * Z_95;
  const centre = hits + square / 2;
  const margin = Z_95 * Math.sqrt((hits * (total - hits)) / total + square / 4);
  return [
    Math.max(0, (centre - margin) / (total + square)),
    Math.min(1, (centre + margin) / (total + square)),
  ];
}

/** The chance that `k` of a task's attempts, drawn without replacement, all passed. */
export function chanceOfAllPassing(passed: number, attempts: number, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(0, passed - drawn) / (attempts - drawn);
  return chance;
}

/** The exact two-sided sign test: how often a fair coin splits this unevenly. With one attempt a task, it is McNemar's. */
export function signTest(won: number, lost: number): number {
  const tosses = won + lost;
  const fewer = Math.min(won, lost);
  // The sum of binomial coefficients is halved as it grows, since 2 ** tosses can overflow.
  let [term, tail, halvings] = [1, 1, tosses];
  for (let heads = 1; heads <= fewer; heads++) {
    term *= (tosses - heads + 1) / heads;
    tail += term;
    for (; tail > 1; halvings--) [term, tail] = [term / 2, tail / 2];
  }
  for (; halvings > 0; halvings--) tail /= 2;
  return Math.min(1, 2 * tail);
}
