// Numbers read as the command line reads them, and written as the book writes them.
// These are plain scripts, since a page opened from disk cannot load modules. They share `odds`.
"use strict";
const odds = {};
{
  const GROUPED = /^[-+]?[1-9]\d{0,2}([,'’\s])\d{3}(\1\d{3})*(\.\d*)?$/;
  const GROUPED_BY_POINTS = /^[-+]?[1-9]\d{0,2}(\.\d{3})+$/;
  const PLAIN = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
  const LONGEST_QUOTE = 30;
  const LEAST_CHANCE = 1e-300;

  /** A wrong entry. `field` names the control to mend. */
  class Mistake extends Error {
    constructor(field, message) {
      super(message);
      this.field = field;
    }
  }

  /** A sound question that is past a limit. */
  class OutOfReach extends Error {}

  const quote = (text) =>
    `“${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}”`;
  const formats = []; // by decimal places: each is slow to make

  function fixed(x, places) {
    const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
    formats[places] ??= new Intl.NumberFormat("en-US", { ...digits, roundingMode: "halfEven" });
    return formats[places].format(x);
  }

  const count = (n) => n.toLocaleString("en-US");
  const plural = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;

  /** "a 5×5 card", but "an 8×6 card". It knows the numbers below 100. */
  const withArticle = (words) => `${/^(8\d?|11|18)\D/.test(words) ? "an" : "a"} ${words}`;
  const capital = (text) => text[0].toUpperCase() + text.slice(1);

  /** Read 1000, 1,000, 1 000 or 1e3. `noun` opens any message, as in "The deck". */
  function readNumber(typed, { field, noun, least, most, whole = true }) {
    const text = typed.trim();
    const mistake = (cause) => new Mistake(field, `${noun} ${cause}.`);
    if (!text) throw mistake("is missing; type a number");
    if (GROUPED_BY_POINTS.test(text)) {
      const thousands = text.replaceAll(".", "");
      if (!PLAIN.test(text)) throw mistake(`has several points; write ${thousands}`);
      const decimal = text.endsWith("0") ? Number(text) : `${text}0`;
      throw mistake(
        `is ambiguous: the point in ${quote(text)} may mark thousands or decimals. ` +
          `Write ${thousands} or ${decimal}`,
      );
    }
    const plain = GROUPED.test(text) ? text.replace(/[,'’\s]/g, "") : text;
    if (!PLAIN.test(plain)) {
      const hint = !whole && text.includes(",") ? "; write decimals after a point" : "";
      throw mistake(`must be a number, not ${quote(text)}${hint}`);
    }
    const value = Number(plain);
    if (value < least || value > most) {
      throw mistake(`must be from ${count(least)} to ${count(most)}, not ${quote(text)}`);
    }
    if (whole && !Number.isInteger(value)) {
      throw mistake(`must be a whole number, not ${quote(text)}`);
    }
    return value;
  }

  /** A positive number to so many significant digits. Digits before the point are kept. */
  function number(x, digits = 4) {
    const [mantissa, exponent] = x.toExponential(digits - 1).split("e");
    const power = Number(exponent);
    if (power >= 12) {
      return `${mantissa} × 10${String(power).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit])}`;
    }
    return fixed(x, Math.max(digits - 1 - power, 0));
  }

  /** A float may round to 0 or 1, so only a `sure` chance is written as 0% or 100%. */
  function chance(p, sure = false) {
    if (sure) return p < 0.5 ? "0%" : "100%";
    if (p < LEAST_CHANCE) return "below 1 in 10³⁰⁰";
    if (p < 0.01) return `1 in ${number(1 / p, 3)}`;
    const texts = [3, 4, 5, 6].map((digits) => number(100 * p, digits));
    const text = texts.find((each) => !each.startsWith("100"));
    return text ? `${text}%` : "over 99.9999%";
  }

  const range = (length) => Array.from({ length }, (_, i) => i);
  const sum = (values) => values.reduce((a, b) => a + b, 0);
  const product = (values) => values.reduce((a, b) => a * b, 1);

  Object.assign(odds, { Mistake, OutOfReach, readNumber, quote, count, plural, number, chance });
  Object.assign(odds, { withArticle, capital, range, sum, product });
}
