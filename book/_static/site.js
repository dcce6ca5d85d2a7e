// What only the browser knows: the site's address, what was asked for, and what is too wide to fit.
document.addEventListener("DOMContentLoaded", () => {
  if (location.protocol !== "file:") {
    for (const citation of document.querySelectorAll(".citation [data-href]")) {
      const address = new URL(citation.dataset.href, location.href).href;
      const inTex = address.replace(/[#%&_]/g, "\\$&").replaceAll("~", "\\textasciitilde{}");
      citation.textContent = citation.dataset.form.replace("<URL>", () => address).replace("<TEX>", () => inTex);
    }
  }

  // A formula wider than the column scrolls in its own box, which a keyboard must reach.
  function fit() {
    const column = document.querySelector(".bd-article-container").clientWidth;
    for (const formula of document.querySelectorAll("span.math:not(table *)")) {
      const width = formula.querySelector("mjx-math")?.offsetWidth;
      formula.classList.toggle("wide", width > 0.75 * column);
    }
    for (const box of document.querySelectorAll(".math, pre, .output, .pst-scrollable-table-container")) {
      if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    }
  }
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(document.querySelector("main"));

  // A link may lead into a fold. One to the gallery asks for a citation, in the middle of the screen.
  function reveal() {
    const target = document.querySelector(":target");
    const citation = target?.matches(".gallery-entry") && target.querySelector(".citation");
    const wanted = citation || target;
    if (!wanted?.closest("details, .solution")) return;
    wanted.closest(".toggle-hidden")?.querySelector(".toggle-button").click();
    for (const fold of document.querySelectorAll("details")) {
      if (fold.contains(wanted)) fold.open = true;
    }
    wanted.scrollIntoView({ block: citation ? "center" : "start", behavior: "instant" });
  }
  addEventListener("hashchange", reveal);

  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise;
    fit();
    requestAnimationFrame(reveal);
  });

  // On a phone the contents are in a drawer, which would stay over the place that was tapped.
  for (const drawer of document.querySelectorAll("dialog[id$='sidebar-modal']")) {
    drawer.addEventListener("click", (click) => click.target.closest("a[href]") && drawer.close());
  }
});
