// The exact laws of one game, as sums over its states.
// A sum is {add, result}: it is given each batch of states, and then asked for what it found.
"use strict";
{
  const { FEW, anyOverMean, eachBatch, logOf, range, remembering, sum, upperTail } = odds;

  const ROUNDING = 1e-12; // how far a float may miss a chance, such as 1/2, that it stands for
  const LOG_NEGLIGIBLE = -50; // a billion cards times this chance is still below 10⁻¹²

  /** Where one card is less likely than this to be waiting, the chance that all are is as 0. */
  const leastWaiting = (cards) => Math.exp(LOG_NEGLIGIBLE / cards);

  /**
   * The call on which `prizes` different cards have won: its `mean`, `cdf` and `quantile`, and
   * whether the game is `sure` to be over, or sure not to be, by each call.
   * In each state the number of cards that have won is binomial.
   */
  function lengthSum(game, cards, prizes) {
    const [over, going, mayWin, mayWait] = range(4).map(() => new Float64Array(game.balls + 1));
    const least = leastWaiting(cards);
    const enoughWon = upperTail(cards, prizes);
    const tooManyWaiting = upperTail(cards, cards - prizes + 1);

    function smallerTail(early, won, waiting) {
      if (prizes > 1) return early ? enoughWon(won, waiting) : tooManyWaiting(waiting, won);
      if (cards * won < FEW) return cards * won * anyOverMean(cards, won);
      if (waiting < least) return 0;
      const none = Math.exp(cards * logOf(waiting, won));
      return early ? 1 - none : none;
    }

    function add({ size, calls, weight, won, waiting }) {
      for (let i = 0; i < size; i++) {
        const early = cards * won[i] < prizes - 0.5;
        const tail = smallerTail(early, won[i], waiting[i]);
        over[calls[i]] += weight[i] * (early ? tail : 1 - tail);
        going[calls[i]] += weight[i] * (early ? 1 - tail : tail);
        mayWin[calls[i]] += won[i];
        mayWait[calls[i]] += waiting[i];
      }
    }

    function result() {
      const cdf = Array.from(over, (p, call) => (p <= going[call] ? p : 1 - going[call]));
      return {
        mean: sum(going),
        cdf,
        quantile: (share) => cdf.findIndex((p) => p >= share - ROUNDING),
        sure: (call) => !mayWin[call] || !mayWait[call],
      };
    }
    return { add, result };
  }

  /**
   * A tie has all but the chance that one card wins on some call while the rest are still waiting.
   * It is `sure` to happen if all cards always fare alike, and sure not to if there is only one.
   */
  function tieSum(cards) {
    const least = leastWaiting(cards - 1);
    let alone = 0;
    let alike = true;
    function add({ size, weight, won, waiting, wins }) {
      let inBatch = 0;
      for (let i = 0; i < size; i++) {
        if (!won[i] || !waiting[i]) continue;
        alike = false;
        if (waiting[i] < least) continue;
        const mean = (cards - 1) * won[i];
        const restWait =
          mean < FEW
            ? 1 - mean * anyOverMean(cards - 1, won[i])
            : Math.exp((cards - 1) * logOf(waiting[i], won[i]));
        inBatch += weight[i] * wins[i] * restWait;
      }
      alone += cards * inBatch;
    }
    const result = () =>
      cards > 1 ? { chance: 1 - alone, sure: alike } : { chance: 0, sure: true };
    return { add, result };
  }

  /** The results of several sums, in one pass over the states. */
  function* resultsOf(game, cards, sums) {
    yield* eachBatch(game, cards, (batch) => sums.forEach(({ add }) => add(batch)));
    return sums.map(({ result }) => result());
  }

  /** The `length` and the `tie` of a game that stops at its first winner. */
  function* firstWin(game, cards) {
    const [length, tie] = yield* resultsOf(game, cards, [lengthSum(game, cards, 1), tieSum(cards)]);
    return { length, tie };
  }

  function* lengthFor(game, cards, prizes) {
    const [length] = yield* resultsOf(game, cards, [lengthSum(game, cards, prizes)]);
    return length;
  }

  /** The ties of several crowds, each of two or more. */
  const tiesOf = (game, crowds) => resultsOf(game, crowds[0], crowds.map(tieSum));

  const keyOf = (game, ...more) => [game.key, ...more].join(";");
  for (const law of [firstWin, lengthFor, tiesOf]) odds[law.name] = remembering(keyOf, law);
}
