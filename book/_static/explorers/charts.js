// Small line charts of chances. They are laid out in percentages, so they fit any width as drawn.
"use strict";
{
  const { count, element, range } = odds;

  const MOST_TICKS = 5;
  const MOST_DOTTED = 15; // a line through so few points shows where they are

  function shape(tag, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  /** The least of 1, 2 and 5 times a power of ten that crosses `span` in a few steps. */
  function roundStep(span) {
    const power = 10 ** Math.floor(Math.log10(span / MOST_TICKS));
    return [1, 2, 5, 10].map((n) => n * power).find((step) => span / step <= MOST_TICKS);
  }

  // An axis has `ticks`, a `label` for each, and `at`, which places a value from 0 to 100.
  function countAxis(values) {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const step = Math.max(roundStep(most - least), 1);
    const ticks = range(Math.floor(most / step) + 1).map((i) => i * step);
    const at = (x) => (100 * (x - least)) / (most - least);
    return { ticks: ticks.filter((x) => x >= least), label: count, at };
  }

  function logAxis(values) {
    const top = Math.log10(Math.max(...values));
    const step = Math.ceil(top / MOST_TICKS);
    const ticks = range(Math.floor(top / step) + 1).map((i) => 10 ** (i * step));
    const label = (x) => x.toLocaleString("en-US", { notation: x < 1e5 ? "standard" : "compact" });
    return { ticks, label, at: (x) => (100 * Math.log10(x)) / top };
  }

  function chanceAxis(values) {
    const most = Math.min(Math.max(...values), 1) || 1;
    const step = roundStep(most);
    const steps = Math.ceil(most / step);
    const label = (p) =>
      p.toLocaleString("en-US", { style: "percent", maximumSignificantDigits: 2 });
    const ticks = range(steps + 1).map((i) => i * step);
    return { ticks, label, at: (p) => 100 - (100 * p) / (steps * step) };
  }

  /**
   * One or two `lines`, each {points, name, mark}. Points are [x, chance], and so is the mark.
   * The first line is solid and the second dashed. `summary` is for those who cannot see them.
   * A line that is still growing has room `until` some x.
   */
  function chart({ title, summary, across, log = false, lines, until = 0 }) {
    const points = lines.flatMap((line) => line.points);
    const xs = points.map(([at]) => at);
    const x = (log ? logAxis : countAxis)([...xs, Math.max(...xs, until)]);
    const y = chanceAxis(points.map(([, p]) => p));
    const [left, top] = [x, y].map((axis) => (value) => `${axis.at(value)}%`);

    const grid = y.ticks.flatMap((p) => [
      shape("line", { x1: 0, x2: "100%", y1: top(p), y2: top(p) }),
      shape("text", { class: "side", y: top(p), dx: "-0.5em", dy: "0.35em" }, y.label(p)),
    ]);
    const ticks = x.ticks.map((at) =>
      shape("text", { x: left(at), y: "100%", dy: "1.4em" }, x.label(at)),
    );
    const curves = lines.flatMap(({ points, mark }, i) => {
      const path = points.map(([at, p]) => `${x.at(at)},${y.at(p)}`).join(" ");
      const box = { class: `series-${i}`, viewBox: "0 0 100 100", preserveAspectRatio: "none" };
      const curve = shape("svg", box, shape("polyline", { points: path }));
      const dot = ([at, p], r) =>
        shape("circle", { class: box.class, cx: left(at), cy: top(p), r });
      const dots = points.length <= MOST_DOTTED ? points.map((point) => dot(point, 3)) : [];
      return [curve, ...dots, ...(mark ? [dot(mark, 6)] : [])];
    });
    const name = shape("text", { x: "50%", y: "100%", dy: "2.9em" }, across);
    const picture = { role: "img", "aria-label": summary };
    const key = lines.flatMap((line, i) =>
      line.name ? [element("span", { className: `key series-${i}` }, line.name)] : [],
    );
    return element(
      "div",
      { className: "chart" },
      element("p", {}, element("b", {}, title), ...key),
      element("div", {}, shape("svg", picture, ...grid, ...ticks, name, ...curves)),
    );
  }

  Object.assign(odds, { chart, shape });
}
