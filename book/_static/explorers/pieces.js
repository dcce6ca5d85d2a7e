// The things on the table: a ball's name, a card with its beans, and the board of all the balls.
"use strict";
{
  const { Mistake, ballsByPool, data, element, freeCell, quote, shape, standing } = odds;
  const { winningCells } = odds;

  const LETTERS = "BINGO";
  const TINTS = 5;
  const BEAN = "M3 14C2 7 9 2 15 4c3 1 5 3 9 2 7-3 14 2 13 9-1 8-9 11-17 11S4 22 3 14Z";
  const SHINE = "M8 12c1-3 3-4 6-4";
  const SPECKS = "M14 18l3 1M23 13l3-1M24 20l3-1M31 15v1M19 12v1M9 18l1 1";

  const hasPictures = (game) => game.preset === "loteria";
  const poolOf = (game, ball) => Math.floor((ball - 1) / game.pools[0]);
  const tintOf = (game, ball) => `tint-${hasPictures(game) ? ball % TINTS : poolOf(game, ball)}`;
  const nameOf = (game, ball) =>
    hasPictures(game) ? data.names[ball - 1] : `${LETTERS[poolOf(game, ball)]} ${ball}`;
  const nounOf = (ball) => data.names[ball - 1].split(" ")[1];
  const span = (className, ...children) => element("span", { className }, ...children);

  /** Without capitals, accents or a leading article. */
  const plain = (text) =>
    text
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .replace(/\b(el|las?)\s+/g, "");

  /** The balls in typed text: numbers, such as 12 or B12, and names, or enough of each to tell. */
  function readBalls(game, text) {
    const words = plain(text).replace(/\b([bingo])[\s-]+(?=\d)/g, "$1");
    const deck = ballsByPool(game).flat();
    return (words.match(/[^\s,;.]+/g) ?? []).flatMap((word) => {
      if (game.free && ["free", "0", "*"].includes(word)) return [];
      const named = deck.map((ball) => plain(nameOf(game, ball)).replace(" ", ""));
      const exact = deck.filter((ball) => Number(word) === ball || named[ball - 1] === word);
      const begun = deck.filter((ball) => hasPictures(game) && named[ball - 1].startsWith(word));
      const found = exact.length ? exact : begun;
      if (found.length === 1) return found;
      const names = odds.either(found.map((ball) => nameOf(game, ball)));
      const cause = found.length ? `could be ${names}` : "is not in the deck";
      throw new Mistake("typed", `${quote(word)} ${cause}.`);
    });
  }

  function bean(cell) {
    const parts = Object.entries({ skin: BEAN, shine: SHINE, specks: SPECKS });
    const style = `rotate: ${((cell * 47) % 70) - 30}deg`; // as if dropped by hand
    const paths = parts.map(([name, d]) => shape("path", { class: name, d }));
    return shape("svg", { class: "bean", viewBox: "0 0 40 28", style, "aria-hidden": true }, ...paths);
  }

  function face(game, ball) {
    if (!hasPictures(game)) return [span("number", ball)];
    const [article, noun] = nameOf(game, ball).split(" ");
    const name = element("span", { className: "name", lang: "es" }, span("article", article), " ", noun);
    return [span("number", ball), " ", name];
  }

  /** Lay a card in the holder, with cells that are buttons if it is `tapped`. */
  function layCard(holder, game, card, tapped) {
    const layout = String([game.preset, card, tapped]);
    if (holder.dataset.layout === layout) return;
    holder.dataset.layout = layout;
    holder.className = `playing-card ${game.preset}`;
    const letters = hasPictures(game) ? [] : [...LETTERS];
    const cells = card.map((ball, cell) => {
      const className = ball ? `square ${tintOf(game, ball)}` : "square blank";
      if (cell === freeCell(game)) return span("square free", "free");
      const made = tapped
        ? element("button", { className, type: "button", name: "square", value: cell })
        : element("span", { className, role: "img" });
      if (ball) made.append(...face(game, ball), bean(cell));
      return made;
    });
    holder.replaceChildren(...letters.map((x, i) => span(`letter tint-${i}`, x)), ...cells);
  }

  /** Show a card after these calls. Beans that are on it already stay where they lie. */
  function showCard(holder, game, card, called, { tapped = false, next = null } = {}) {
    layCard(holder, game, card, tapped);
    const { complete, waitingFor } = standing(winningCells(game), card, new Set(called));
    holder.querySelectorAll(".square").forEach((square, cell) => {
      if (cell === freeCell(game)) return;
      const states = {
        marked: called.includes(card[cell]),
        wanted: card[cell] > 0 && waitingFor.includes(card[cell]),
        winning: complete.includes(cell),
        next: cell === next,
      };
      for (const name in states) square.classList.toggle(name, states[name]);
      const words = Object.keys(states).filter((name) => states[name]);
      square.ariaLabel = [card[cell] ? nameOf(game, card[cell]) : "Blank", ...words].join(", ");
    });
  }

  /** A button for each of these balls. Pictures go by name, since that is what a caller says. */
  function showBoard(holder, game, balls, taken) {
    const layout = String([game.preset, balls]);
    if (holder.dataset.layout !== layout) {
      const byName = (a, b) => nounOf(a).localeCompare(nounOf(b), "es");
      const buttons = (hasPictures(game) ? balls.toSorted(byName) : balls).flatMap((ball, i) => {
        const className = tintOf(game, ball);
        const own = { className, type: "button", name: "ball", value: ball, tabIndex: i ? -1 : 0 };
        if (hasPictures(game)) {
          const label = [span("number", ball), " ", nounOf(ball)];
          return element("button", { ...own, lang: "es" }, ...label);
        }
        const letter = span(`letter ${className}`, LETTERS[poolOf(game, ball)]);
        return [...(i % game.pools[0] ? [] : [letter]), element("button", own, ball)];
      });
      Object.assign(holder, { className: `board ${game.preset}` }).replaceChildren(...buttons);
      holder.dataset.layout = layout;
    }
    for (const button of holder.querySelectorAll("button")) {
      button.ariaPressed = taken.includes(Number(button.value));
    }
  }

  /** The board is one stop for the Tab key, and the arrows move within it. */
  function moveOnBoard(event) {
    const { currentTarget: board, target, key } = event;
    const across = getComputedStyle(board).gridTemplateColumns.split(" ").length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[key];
    if (!step) return;
    event.preventDefault();
    const places = [...board.children];
    const at = places.indexOf(target) + step;
    const to = places[places[at]?.matches(".letter") ? at + (step === -1 ? -1 : 1) : at];
    if (!to) return;
    for (const button of board.querySelectorAll("button")) button.tabIndex = button === to ? 0 : -1;
    to.focus();
  }

  Object.assign(odds, { hasPictures, poolOf, nameOf, tintOf, readBalls });
  Object.assign(odds, { showCard, showBoard, moveOnBoard });
}
