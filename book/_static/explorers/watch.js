// The page of the game to watch. Each act makes a new position, which goes into the address.
"use strict";
{
  const { MOST_CARDS, Mistake, OutOfReach, announce, ballsByPool, chance, chances, data } = odds;
  const { dealOf, finish, gameOf, hasPictures, nameOf, newSeed, plural, root, showCard } = odds;
  const { showMistake, standing, winningCells } = odds;

  const FIRST = { preset: "loteria", win: "usual", cards: 10, mine: data.firstCard, mode: "deal" };
  const CALL_MILLISECONDS = 1100;
  const ENDING_MILLISECONDS = 1200; // a thumb that is tapping fast must not skip the result

  const byId = (id) => root.querySelector(`#${id}`);
  const write = (id, text) => (byId(id).textContent = text);
  const setAside = {}; // by game and kind of play, so that a look at another loses nothing
  let position;
  let playing = false;
  let timer;
  let endedAt = -Infinity;
  let running = new AbortController();

  const placeOf = ({ preset, mode }) => String([preset, mode === "deal"]);
  const fresh = (from) => ({ ...from, seed: newSeed(), called: [] });
  const ownStanding = (game, mine, called) => standing(winningCells(game), mine, new Set(called));
  const newCard = (game) => odds.newCard(game, hasPictures(game) ? data.dated : []);
  const blankCard = (game) => new Array(game.rows * game.columns).fill(0);
  /** A card is entered pool by pool, so that the board need offer only one. */
  const nextBlank = (game, mine) => game.groups.flat().find((cell) => !mine[cell]);

  function isOver(at) {
    if (at.mode === "deal") return at.called.length === dealOf(at).calls.length;
    return at.mode === "table" && ownStanding(gameOf(at), at.mine, at.called).won;
  }

  // Showing a position.

  function showControls(game) {
    const { preset, win, cards, mine, mode, called } = position;
    const [over, next] = [isOver(position), nextBlank(game, mine)];
    root.dataset.mode = mode;
    for (const part of root.querySelectorAll("[data-in]")) {
      part.hidden = !part.dataset.in.split(" ").includes(mode);
    }
    root.elements.preset.value = preset;
    root.elements.mode.value = mode === "deal" ? "deal" : "table";
    odds.fill(byId("cards"), odds.count(cards));
    const option = (key) => new Option(odds.wonBy(gameOf({ preset, win: key })), key);
    byId("win").replaceChildren(...Object.keys(data.wins[preset]).map(option));
    byId("win").value = win;
    write("call", over ? "Play again" : `Call the ${called.length ? "next" : "first"}`);
    write("play", playing ? "Pause" : "Let it play");
    byId("start").ariaDisabled = next !== undefined;
    byId("undo").ariaDisabled = mode === "enter" ? !mine.some(Boolean) : !called.length;
    byId("dated").hidden = !hasPictures(game);
    write("typed-label", `Or type ${hasPictures(game) ? "names or " : ""}numbers, then Enter`);
    if (mode === "deal") return;
    const pools = ballsByPool(game);
    const pool = pools[game.groups.findIndex((cells) => cells.includes(next))] ?? pools.at(-1);
    if (mode === "enter") odds.showBoard(byId("board"), game, pool, mine);
    else odds.showBoard(byId("board"), game, pools.flat(), called);
  }

  /** The last ball and two lines about it, or what the reader is to do first. */
  function caption(game) {
    const { cards, mine, mode, called } = position;
    const [ball, next] = [called.at(-1), nextBlank(game, mine)];
    if (mode === "enter") {
      if (next === undefined) return { title: "Is this your card?", line: "Tap a cell to change it" };
      const [row, column] = [Math.floor(next / game.columns) + 1, (next % game.columns) + 1];
      return { title: "Enter your card", line: `Tap what is in row ${row}, column ${column}` };
    }
    if (ball) return { ball, title: nameOf(game, ball), line: `Call ${called.length}` };
    const crowd = cards > 1 ? `against ${plural(cards - 1, "other")}` : "on its own";
    return { title: "Your card", line: crowd };
  }

  function showCaption(game) {
    const { ball, title, line } = caption(game);
    if (byId("ball").textContent !== String(ball ?? "")) {
      const className = ball ? odds.tintOf(game, ball) : "";
      byId("ball").replaceWith(odds.element("span", { id: "ball", className }, ball ?? ""));
    }
    write("title", title);
    write("line", line);
  }

  function showScore(score, line) {
    write("score", score);
    write("score-line", line);
    byId("score").classList.toggle("long", score.length > 7);
  }

  /** Show the end of the game if it has come, and give it. */
  function showEnding(game, own) {
    const { mode, called } = position;
    const deal = mode === "deal" ? dealOf(position) : null;
    const end = isOver(position) ? odds.ending(game, position, own, deal) : null;
    const winner = end && deal?.winners[0];
    byId("winner").hidden = !winner;
    if (winner) showCard(byId("rival"), game, winner, called);
    if (end) showScore(end.headline, end.detail);
    write("news", end?.story ?? odds.waiting(game, own.waitingFor));
    byId("figures").hidden = Boolean(end) || mode === "enter";
    return end;
  }

  /** The chances after so many of the calls, or the reason why there are none. */
  function* chancesAfter(game, { cards, mine, called }, calls) {
    try {
      return yield* chances(game, cards, mine, called.slice(0, calls));
    } catch (error) {
      if (error instanceof OutOfReach) return error;
      throw error;
    }
  }

  function* showChances(game) {
    const found = yield* chancesAfter(game, position, position.called.length);
    if (found instanceof OutOfReach) {
      showScore("", "");
      write("news", found.message);
      byId("figures").hidden = true;
      return;
    }
    showScore(chance(found.share, position.cards === 1), "your chance");
    byId("chances-answer").replaceChildren(...odds.figures(game, position, found));
  }

  function* showGraph(game, end) {
    const { mine, called } = position;
    const shares = [];
    for (let calls = 0; calls <= called.length - (end ? 1 : 0); calls++) {
      if (ownStanding(game, mine, called.slice(0, calls)).won) break;
      const found = yield* chancesAfter(game, position, calls);
      if (found instanceof OutOfReach) break;
      shares.push(found.share);
    }
    if (end?.share !== undefined) shares.push(end.share);
    byId("graph").replaceChildren(odds.graph(shares));
  }

  async function show(spoken) {
    running.abort();
    clearTimeout(timer);
    const { signal } = (running = new AbortController());
    const { mine, mode } = position;
    const [game, entering] = [gameOf(position), mode === "enter"];
    const called = entering ? [] : position.called;
    playing &&= mode === "deal" && !isOver(position);
    showControls(game);
    showCaption(game);
    const next = nextBlank(game, mine);
    showCard(byId("mine"), game, mine, called, { tapped: mode !== "deal", next });
    const end = showEnding(game, entering ? { waitingFor: [] } : ownStanding(game, mine, called));

    const parts = [byId("scoreboard"), byId("graph"), root];
    for (const part of parts) part.ariaBusy = !entering;
    if (!entering && !end) await finish(showChances(game), signal);
    if (signal.aborted) return;
    byId("scoreboard").ariaBusy = false;
    const said = entering ? ["title", "line"] : ["title", "score", "score-line", "news"];
    if (spoken) announce(said.map((id) => byId(id).textContent).join(". "));
    if (playing) timer = setTimeout(() => go(callNext()), CALL_MILLISECONDS);
    if (!entering) await finish(showGraph(game, end), signal);
    if (signal.aborted) return;
    for (const part of parts) part.ariaBusy = false;
  }

  // Changing it. An act gives the new position, or throws a `Mistake`.

  /** A game that is left gets its own step in the history, so that Back returns to it. */
  function go(to, { leaving = false } = {}) {
    history[leaving ? "pushState" : "replaceState"](null, "", odds.queryOf(to));
    if (isOver(to) && !(position && isOver(position))) endedAt = performance.now();
    position = setAside[placeOf(to)] = to;
    showMistake(null);
    show(true);
  }

  const leaveFor = (to) => go(to, { leaving: true });

  function callNext() {
    return { ...position, called: dealOf(position).calls.slice(0, position.called.length + 1) };
  }

  /** The position once this ball is put on the card, or called. */
  function withBall(at, ball) {
    const game = gameOf(at);
    const refuse = (cause) => new Mistake("typed", cause);
    if (at.mode === "enter") {
      if (nextBlank(game, at.mine) === undefined) {
        throw refuse("The card is full. Tap a cell to change it, or start.");
      }
      // A ball goes to its own column, so that a card may be typed by rows or by columns.
      const cell = game.groups[odds.poolOf(game, ball)].find((each) => !at.mine[each]);
      if (cell === undefined) throw refuse(`The column for ${nameOf(game, ball)} is full.`);
      if (odds.isRepeat(game, at.mine, cell, ball)) throw refuse(`${ball} is on the card already.`);
      return { ...at, mine: at.mine.with(cell, ball) };
    }
    if (isOver(at)) throw refuse("Your card has won already. Undo, or start a new game.");
    if (at.called.includes(ball)) throw refuse(`${nameOf(game, ball)} has been called already.`);
    return { ...at, called: [...at.called, ball] };
  }

  function switchTo(preset, mode) {
    const start = { ...FIRST, preset, cards: position.cards };
    const game = gameOf(start);
    const first = hasPictures(game) ? data.firstCard : newCard(game);
    const kind = mode === "deal" ? { mine: first } : { mode: "enter", mine: blankCard(game) };
    setAside[placeOf(position)] = position;
    leaveFor(setAside[placeOf({ preset, mode })] ?? fresh({ ...start, ...kind }));
  }

  /** Other rules or rivals make another dealt game. A real one goes on. */
  function changeRules(change) {
    const to = { ...position, ...change };
    leaveFor(to.mode === "deal" ? fresh(to) : to);
  }

  function playOn() {
    if (!isOver(position)) go(callNext());
    else if (performance.now() - endedAt > ENDING_MILLISECONDS) leaveFor(fresh(position));
  }

  const BUTTONS = {
    call() {
      playing = false;
      playOn();
    },
    play() {
      playing = !playing;
      if (!playing) show(false);
      else if (isOver(position)) leaveFor(fresh(position));
      else playOn();
    },
    ball: (value) => go(withBall(position, Number(value))),
    square(cell) {
      if (position.mode === "table") return go(withBall(position, position.mine[cell]));
      go({ ...position, mine: position.mine.with(cell, 0) });
    },
    undo() {
      const { mine, mode, called } = position;
      if (mode === "table") return go({ ...position, called: called.slice(0, -1) });
      const cells = gameOf(position).groups.flat();
      const last = cells.findLast((cell) => mine[cell]);
      if (last !== undefined) go({ ...position, mine: mine.with(last, 0) });
    },
    start() {
      if (nextBlank(gameOf(position), position.mine) !== undefined) {
        throw new Mistake("typed", "Fill every cell of the card first.");
      }
      go({ ...position, mode: "table" });
    },
    edit: () => go({ ...position, mode: "enter" }),
    clear: () => leaveFor(fresh({ ...position, mine: blankCard(gameOf(position)) })),
    again: () => leaveFor(fresh(position)),
    redeal: () => leaveFor(fresh({ ...position, mine: newCard(gameOf(position)) })),
    afresh() {
      history.pushState(null, "", location.pathname);
      read();
    },
  };

  const CHOICES = {
    preset: (preset) => switchTo(preset, position.mode),
    mode: (mode) => switchTo(position.preset, mode),
    win: (win) => changeRules({ win }),
    cards(text) {
      const range = { field: "cards", noun: "The number of cards", least: 1, most: MOST_CARDS };
      changeRules({ cards: odds.readNumber(text, range) });
    },
  };

  function enterTyped() {
    const balls = odds.readBalls(gameOf(position), byId("typed").value);
    go(balls.reduce(withBall, position));
    byId("typed").value = "";
  }

  function attempt(act, value) {
    const focused = document.activeElement;
    try {
      act?.(value);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      showMistake(error);
      byId("mistake").scrollIntoView({ block: "nearest" });
    }
    // The keyboard's place must not vanish with a button that has done its work.
    if (act && root.dataset.mode && !focused.checkVisibility()) {
      const stop = position.mode === "deal" ? byId("call") : byId("board").querySelector("[tabindex='0']");
      stop.focus({ preventScroll: true });
    }
  }

  function read() {
    playing = false;
    try {
      position = odds.positionOf(location.search) ?? fresh(FIRST);
      showMistake(null);
      show(false);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      running.abort();
      clearTimeout(timer);
      delete root.dataset.mode;
      write("damage", error.message);
      for (const part of [root, ...root.querySelectorAll("[aria-busy]")]) part.ariaBusy = false;
    }
    byId("damaged").hidden = Boolean(root.dataset.mode);
  }

  root.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button) attempt(BUTTONS[button.name], button.value);
  });
  root.addEventListener("change", ({ target }) => attempt(CHOICES[target.name], target.value));
  root.addEventListener("submit", (event) => event.preventDefault());
  // A call that came while the reader was typing a crowd would write over it.
  byId("cards").addEventListener("focus", () => playing && BUTTONS.play());
  byId("typed").addEventListener("keydown", ({ key }) => key === "Enter" && attempt(enterTyped));
  byId("board").addEventListener("keydown", odds.moveOnBoard);
  addEventListener("popstate", read);
  odds.offerLink(() => history.replaceState(null, "", odds.queryOf(position)));
  read();
}
