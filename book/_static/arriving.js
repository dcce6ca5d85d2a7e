// Where a reader lands: on the place that a link names, or after Back on the place that was left.
document.addEventListener("DOMContentLoaded", () => {
  const WORD = /(\d+(?:[,.]\d+)*|[\p{L}\p{M}]+)/u; // as in search-terms.js
  const folds = () => [...document.querySelectorAll(".bd-article :is(details, .solution)")];
  const isOpen = (fold) => fold.open ?? !fold.matches(".toggle-hidden");

  function unfold(fold) {
    if (isOpen(fold)) return;
    if (fold.matches("details")) fold.open = true;
    else fold.querySelector(".toggle-button").click();
  }

  /** What the address names, even if a sentence has put a full stop or a bracket after it. */
  function named() {
    const unstopped = location.hash.slice(1).replace(/(%22|%3E|%E2%80%9[9D]|[.,;:!?')\]])+$/, "");
    return document.querySelector(":target") ?? document.getElementById(unstopped);
  }

  /** Mark the words that the search page put in the address, in a passage or a part's title. */
  function markWords() {
    const address = new URL(location);
    const words = address.searchParams.get("mark")?.split(" ");
    const target = named();
    if (!words || !target) return;
    address.searchParams.delete("mark");
    history.replaceState(history.state, "", address);
    const place = target.matches("section") ? target.querySelector("h1, h2, h3, h4, h5") ?? target : target;
    place.classList.add("found");
    const walker = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    const marked = (word) => Object.assign(document.createElement("mark"), { textContent: word });
    for (const text of texts.filter((each) => !each.parentElement.closest(".math, .print-only"))) {
      text.replaceWith(...text.data.split(WORD).map((piece) => (words.includes(piece) ? marked(piece) : piece)));
    }
    place.normalize();
  }

  /** A link may lead into a fold. One to the gallery asks for a citation, in the middle of the screen. */
  function goToNamed() {
    const target = named();
    if (!target) return;
    const citation = target.matches(".gallery-entry") && target.querySelector(".citation");
    const isFound = target.matches(".found") || target.querySelector(":scope > .found");
    const middle = citation || (isFound && (target.querySelector("mark") ?? target));
    folds().filter((fold) => fold.contains(middle || target)).forEach(unfold);
    (middle || target).scrollIntoView({ block: middle ? "center" : "start", behavior: "instant" });
  }

  // Within a page, Chromium's Back may return to the anchor, and not to the place that was left.
  const tops = new Map(); // by the number that an entry in the history has as its state
  let entry;

  function noteEntry() {
    if (!location.hash) return;
    if (typeof history.state !== "number") history.replaceState(Math.random(), "");
    entry = history.state;
    tops.set(entry, scrollY);
  }

  addEventListener("scroll", () => history.state === entry && tops.set(entry, scrollY));
  addEventListener("hashchange", () => {
    if (tops.has(history.state)) scrollTo({ top: tops.get(history.state), behavior: "instant" });
    else if (typeof history.state !== "number") goToNamed();
    noteEntry();
  });

  function unlessBarred(useStorage) {
    try {
      return useStorage();
    } catch {
      return null;
    }
  }

  // A page that is loaded again has its folds shut and its formulas unset, so no browser finds the place.
  addEventListener("pagehide", () => {
    const place = { open: folds().map(isOpen), top: scrollY, width: innerWidth };
    unlessBarred(() => sessionStorage.setItem(location.href, JSON.stringify(place)));
  });

  function goToPlaceLeft() {
    const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
    const place = isReturn && unlessBarred(() => JSON.parse(sessionStorage.getItem(location.href)));
    if (place?.width !== innerWidth || place.open.length !== folds().length) return false;
    folds().filter((_, i) => place.open[i]).forEach(unfold);
    scrollTo({ top: place.top, behavior: "instant" });
    return true;
  }

  let hasMovedOn = false;
  for (const act of ["wheel", "touchmove"]) addEventListener(act, () => (hasMovedOn = true), { once: true, passive: true });

  markWords();
  // Formulas change the page's length as they are set, and Safari does not keep the place meanwhile.
  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise;
    requestAnimationFrame(() => {
      if (!hasMovedOn && !goToPlaceLeft()) goToNamed();
      noteEntry();
    });
  });
});
