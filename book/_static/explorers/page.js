// What the explorers need of the page: their data, elements, and the view kept in the address.
"use strict";
{
  const root = document.querySelector(".explorer");
  const data = JSON.parse(document.getElementById("explorer-data").textContent);

  /** A new element. Strings among its children stay text, whatever they hold. */
  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  /** A result in words, which also carries its full value. */
  const result = (text, value) => element("data", { value }, text);
  const note = (...children) => element("p", { className: "note" }, ...children);

  /** A paragraph from a template, which may hold elements and run over several lines. */
  function say(words, ...values) {
    const parts = words.flatMap((text, i) => [text.replace(/\s+/g, " "), values[i] ?? ""]);
    return element("p", {}, ...parts);
  }

  /** A command, from parts such as "--cards 15". A line breaks only between them. */
  const commandBox = (...parts) =>
    element(
      "pre",
      { className: "command" },
      "bingo-odds",
      ...parts.flatMap((part) => [" ", element("span", {}, part)]),
    );

  /** Put text in a box, without moving the caret of someone who is typing there. */
  function fill(box, text) {
    if (box.value !== text) box.value = text;
  }

  /** Show a `Mistake`, or none, and mark the control that it is about. */
  function showMistake(mistake) {
    root.querySelector("#mistake").textContent = mistake?.message ?? "";
    for (const box of root.querySelectorAll("[aria-invalid]")) markBox(box, null);
    if (mistake) markBox(root.querySelector(`input#${mistake.field}`), "mistake");
  }

  /** Mark a box as wrong, with the id of the element that says why, or else as right. */
  function markBox(box, why) {
    for (const [name, value] of [
      ["aria-invalid", "true"],
      ["aria-describedby", why],
    ]) {
      if (why) box?.setAttribute(name, value);
      else box?.removeAttribute(name);
    }
  }

  const announce = (text) => (root.querySelector("#announcement").textContent = text);

  /** Make the button copy the page's address, once `settle` has brought that up to date. */
  function offerLink(settle) {
    const said = root.querySelector("#copied");
    const button = root.querySelector("#copy");
    button.addEventListener("blur", () => (said.textContent = ""));
    button.addEventListener("click", async () => {
      settle();
      try {
        await navigator.clipboard.writeText(location.href);
        said.textContent = "Copied.";
      } catch {
        said.textContent = "The browser would not copy it. The link is in the address bar.";
      }
    });
  }

  /**
   * Keep a view, which is an object of strings under these `names`, in the address.
   * `show(view, changed)` is called now, on Back and Forward, and after `edit(view, control)` has
   * recorded a change. The address is the only memory, so controls and answers cannot disagree.
   */
  function keepInAddress(names, edit, show) {
    let view;
    let editing; // a run of changes to one box is one step for Back

    function read() {
      const given = [...new URLSearchParams(location.search)];
      view = Object.fromEntries(given.filter(([name]) => names.includes(name)));
      editing = null;
      show(view);
    }

    function write(control) {
      const address = new URL(location);
      const given = names.filter((name) => name in view).map((name) => [name, view[name]]);
      address.search = String(new URLSearchParams(given)).replaceAll("%2C", ",");
      address.hash = "";
      if (address.href === location.href) return;
      history[editing === control.name ? "replaceState" : "pushState"](null, "", address);
      editing = control.name;
    }

    function change(control) {
      edit(view, control);
      // Browsers ration changes of address, so a slider's waits until it is let go.
      if (control.type !== "range") write(control);
      show(view, control.name);
    }

    root.addEventListener("input", ({ target }) => change(target));
    root.addEventListener("click", ({ target }) => target.matches("button[name]") && change(target));
    root.addEventListener("change", ({ target }) => {
      if (target.type === "range") write(target);
      else if (target.name !== "drawing") editing = null;
    });
    root.addEventListener("submit", (event) => event.preventDefault());
    addEventListener("popstate", read);
    addEventListener("pageshow", ({ persisted }) => persisted && read());
    offerLink(() => write({ name: editing }));
    read();
  }

  Object.assign(odds, { root, data, element, result, note, say, commandBox });
  Object.assign(odds, { fill, showMistake, markBox, announce, offerLink, keepInAddress });
}
