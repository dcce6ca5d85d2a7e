// A position of the game to watch, and its address. It is {preset, win, cards, mine, mode, called}.
// The mode is "deal", with a `seed`; "table"; or "enter", while `mine` may have blanks, which are 0.
"use strict";
{
  const { Mistake, ballsByPool, data, dealGame, freeCell, makeGame, readPatterns, seal } = odds;
  const { unseal } = odds;

  const MOST_CARDS = 10_000;
  // Only letters, digits and single hyphens, at which no chat program ends a link.
  const FORM = /^(\w+)-([a-z]+)-(\d+)-((?:\d\d)+)-(?:deal(\d+)n(\d+)|(table|enter)((?:\d\d)*))$/;

  const digitsOf = (balls) => balls.map((ball) => String(ball).padStart(2, "0")).join("");
  const ballsOf = (digits) => (digits.match(/../g) ?? []).map(Number);

  const gameOf = ({ preset, win }) =>
    makeGame({ ...data.presets[preset], preset, patterns: readPatterns(data.wins[preset][win]) });

  let lastDeal = {};

  /** The whole of the dealt game that this position is part of. */
  function dealOf(position) {
    const { preset, win, cards, mine, seed } = position;
    const key = String([preset, win, cards, mine, seed]);
    if (lastDeal.key !== key) lastDeal = { key, ...dealGame(gameOf(position), cards, mine, seed) };
    return lastDeal;
  }

  /** Whether another cell holds this ball and may not. Only a picture may stand twice. */
  const isRepeat = (game, mine, cell, ball) =>
    game.pools.length > 1 && mine.some((other, at) => other === ball && at !== cell);

  function isSound(position) {
    const { preset, win, cards, mine, mode, called } = position;
    if (!Object.hasOwn(data.wins, preset) || !Object.hasOwn(data.wins[preset], win)) return false;
    const game = gameOf(position);
    function fits(ball, cell) {
      if (cell === freeCell(game)) return ball === 0;
      if (ball === 0) return mode === "enter";
      const pool = ballsByPool(game)[game.groups.findIndex((cells) => cells.includes(cell))];
      return pool.includes(ball) && !isRepeat(game, mine, cell, ball);
    }
    return (
      cards >= 1 &&
      cards <= MOST_CARDS &&
      mine.length === game.rows * game.columns &&
      mine.every(fits) &&
      called.every((ball, i) => ball >= 1 && ball <= game.balls && called.indexOf(ball) === i)
    );
  }

  function queryOf({ preset, win, cards, mine, mode, seed, called }) {
    const play = mode === "deal" ? `deal${seed}n${called.length}` : mode + digitsOf(called);
    return `?p=${seal([preset, win, cards, digitsOf(mine), play].join("-"))}`;
  }

  /** The position in this query, or null if it names none. Others' additions are passed over. */
  function positionOf(query) {
    const given = new URLSearchParams(query).get("p");
    if (given === null && !/-(deal|table|enter)\d*(n\d+)?-[\da-f]{8}/.test(query)) return null;
    const damaged = new Mistake(
      "address",
      "This link is damaged or cut short, so its game cannot be shown. Ask for it again.",
    );
    const parts = unseal(given ?? "")?.match(FORM);
    if (!parts) throw damaged;
    const [, preset, win, cards, card, seed, calls, mode = "deal", called = ""] = parts;
    const position = { preset, win, mode, cards: Number(cards) };
    Object.assign(position, { mine: ballsOf(card), called: ballsOf(called) });
    if (!isSound(position)) throw damaged;
    if (mode !== "deal") return position;
    position.seed = Number(seed);
    if (position.seed >= 2 ** 32 || Number(calls) > dealOf(position).calls.length) throw damaged;
    return { ...position, called: dealOf(position).calls.slice(0, Number(calls)) };
  }

  Object.assign(odds, { MOST_CARDS, gameOf, dealOf, isRepeat, queryOf, positionOf });
}
