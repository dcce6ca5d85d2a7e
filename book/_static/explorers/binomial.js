// Binomial coefficients, and binomial tails that keep their digits for a billion cards.
"use strict";
{
  const { range, sum } = odds;

  const NEGLIGIBLE = 1e-17; // a term's share of its sum
  const STIRLING_FROM = 40; // here three terms of the series give fourteen decimals
  const FEW = 0.002;

  const pascal = [[1]];

  /** C(n, k). It is exact while it is below 2⁵³, as for any set of a card's cells. */
  function choose(n, k) {
    while (pascal.length <= n) {
      const above = pascal.at(-1);
      pascal.push([...above, 0].map((value, i) => value + (above[i - 1] ?? 0)));
    }
    return k >= 0 && k <= n ? pascal[n][k] : 0;
  }

  /** The logarithm of `p`, where `q` is 1 − p. Either may be too small to get from the other. */
  function logOf(p, q) {
    if (q < FEW) return -q * (1 + q * (1 / 2 + q * (1 / 3 + q * (1 / 4 + q / 5)))); // for speed
    return q < 0.5 ? Math.log1p(-q) : Math.log(p);
  }

  /** (1 − (1 − p)^n) / np by the binomial series, to thirteen digits while np is below `FEW`. */
  const anyOverMean = (n, p) =>
    1 - (n - 1) * p * (1 / 2 - (n - 2) * p * (1 / 6 - (n - 3) * p * (1 / 24)));

  /** log n! − (n log n − n), which stays small. */
  function factorialExcess(n) {
    if (n < STIRLING_FROM) return n + sum(range(n).map((i) => Math.log((i + 1) / n)));
    const series = 1 / (12 * n) - 1 / (360 * n ** 3) + 1 / (1260 * n ** 5);
    return Math.log(2 * Math.PI * n) / 2 + series;
  }

  /** x log(x / mean) + mean − x, for a count x that is `gap` above its mean. */
  function deviance(x, mean, gap) {
    if (x === 0) return mean;
    return x * (Math.abs(gap) < mean / 2 ? Math.log1p(gap / mean) : Math.log(x / mean)) - gap;
  }

  /**
   * A function of (p, q): the chance of k or more hits in n tries, for k above the mean np.
   * Its first term is exp(peak − deviances), in which no large logarithms cancel.
   */
  function upperTail(n, k) {
    const peak = factorialExcess(n) - factorialExcess(k) - factorialExcess(n - k);
    return (p, q) => {
      if (p === 0) return 0;
      const gap = p < q ? k - n * p : n * q - (n - k);
      const first = Math.exp(peak - deviance(k, n * p, gap) - deviance(n - k, n * q, -gap));
      let total = 1;
      for (let hits = k, term = 1; first && term > NEGLIGIBLE * total; hits++) {
        term *= ((n - hits) * p) / ((hits + 1) * q);
        total += term;
      }
      return first * total;
    };
  }

  Object.assign(odds, { FEW, anyOverMean, choose, logOf, upperTail });
}
