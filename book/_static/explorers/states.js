// The states of a game: how many balls of each pool are out. Given these, cards are independent.
"use strict";
{
  const { OutOfReach, chancesByMarks, choose, copyCounter, count, product, range, stridesOf, sum } =
    odds;

  const MAX_STATES = 4_200_000; // with up to five pools, as in the package
  const FEW_POOLS = 5;
  const BATCHES_BETWEEN_YIELDS = 8;

  const statesOf = (pools) => product(pools.map((size) => size + 1));
  const mostStates = (pools) =>
    Math.floor(MAX_STATES * (FEW_POOLS / Math.max(pools.length, FEW_POOLS)) ** 2);

  /** A lone card's balls take random places in the calls, whatever their pools. */
  const poolsFor = (game, cards) => (cards === 1 ? [game.balls] : game.pools);
  const fewEnoughStates = (pools) => statesOf(pools) <= mostStates(pools);

  /** First, last, second, …: a middle column seldom has a twin, so it makes the fullest batches. */
  const outsideIn = (list) => list.map((_, i) => list.at(i % 2 ? -(i + 1) / 2 : i / 2));

  /** The chance of each count of marks among so many cells, by the balls that are out of a pool. */
  function markFactors(size, cells) {
    const marked = (out, k) => choose(out, k) * choose(size - out, cells - k);
    return range(size + 1).map((out) =>
      Float64Array.from(range(cells + 1), (k) => marked(out, k) / choose(size, cells)),
    );
  }

  /**
   * A card as `sweep` takes it: a table of three numbers by what the card holds in each pool,
   * and for each pool the factor of each such holding, by the number of its balls that are out.
   */
  function* gridModel(game, cards) {
    const pools = outsideIn(poolsFor(game, cards));
    if (!fewEnoughStates(pools)) {
      throw new OutOfReach(
        `With a pool for each column this deck can stand in too many states: the limit for more ` +
          `than one card is ${count(mostStates(pools))}.`,
      );
    }
    const groups = pools.length === 1 ? [game.groups.flat()] : outsideIn(game.groups);
    const factors = groups.map((cells, pool) => markFactors(pools[pool], cells.length));
    return { pools, factors, table: yield* chancesByMarks(game, groups) };
  }

  /** Sum a table over its first pool, with these factors. */
  function reduce(table, factors, into) {
    const size = into.length;
    for (let i = 0; i < size; i++) {
      let total = 0;
      for (let k = 0; k < factors.length; k++) total += factors[k] * table[k * size + i];
      into[i] = total;
    }
  }

  /** The ways to call none of so many balls, one, two and so on. */
  const waysToCall = (n) => Float64Array.from(range(n + 1), (k) => choose(n, k));

  function newBatch(size) {
    const [weight, won, waiting, wins] = range(4).map(() => new Float64Array(size));
    return { size, calls: new Int32Array(size), weight, won, waiting, wins };
  }

  /**
   * Yield the states in batches, each of which reuses the same arrays. For each state:
   * `calls`; `weight`, its chance given those calls; and one card's chances that it has `won`,
   * that it is `waiting`, and that it `wins` on the very last call.
   */
  function* sweep(model) {
    const { pools, factors } = model;
    const last = pools.length - 1;
    const copiesOf = copyCounter(model);
    const balls = sum(pools);
    const [allWays, ...poolWays] = [balls, ...pools].map(waysToCall);
    const sizes = stridesOf(factors.map((byOut) => byOut[0].length));
    const tables = [model.table, ...sizes.slice(0, last).map((size) => new Float64Array(3 * size))];
    const batch = newBatch(pools[last] + 1);
    const { weight, won, waiting, wins } = batch;

    function fillBatch(callsBefore, ways) {
      const table = tables[last];
      batch.size = 0;
      for (let called = 0; called <= pools[last]; called++) {
        const copies = copiesOf(last, called);
        if (!copies) continue;
        const i = batch.size++;
        const calls = (batch.calls[i] = callsBefore + called);
        const byHolding = factors[last][called];
        weight[i] = (ways * copies * poolWays[last][called]) / allWays[calls];
        let hasWon = 0;
        let hasNot = 0;
        let deciding = 0;
        for (let k = 0; k < byHolding.length; k++) {
          hasWon += byHolding[k] * table[3 * k];
          hasNot += byHolding[k] * table[3 * k + 1];
          deciding += byHolding[k] * table[3 * k + 2];
        }
        won[i] = hasWon;
        waiting[i] = hasNot;
        wins[i] = deciding / Math.max(calls, 1); // any called ball is as likely to be the last
      }
      return batch;
    }

    function* from(pool, calls, ways) {
      for (let called = 0; called <= pools[pool]; called++) {
        const onward = ways * copiesOf(pool, called) * poolWays[pool][called];
        if (!onward) continue;
        reduce(tables[pool], factors[pool][called], tables[pool + 1]);
        if (pool + 1 === last) yield fillBatch(calls + called, onward);
        else yield* from(pool + 1, calls + called, onward);
      }
    }
    yield* last === 0 ? [fillBatch(0, 1)] : from(0, 0, 1);
  }

  /** Call `visit` with each batch of the states that matter to this many cards. */
  function* eachBatch(game, cards, visit) {
    const batches =
      game.ticket && cards > 1 ? odds.sweepTickets(game) : sweep(yield* gridModel(game, cards));
    let visited = 0;
    for (const batch of batches) {
      visit(batch);
      if (++visited % BATCHES_BETWEEN_YIELDS === 0) yield;
    }
  }

  Object.assign(odds, { markFactors, reduce, waysToCall, newBatch, eachBatch, poolsFor, fewEnoughStates });
}
