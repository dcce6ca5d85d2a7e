// A drawn pattern in the address: rows of 0 and 1 with a check value, as in "110-010-…".
// In the code, and in links of release 1.1, its rows are such as "XX." and ".X.".
"use strict";
{
  const { seal, unseal } = odds;

  const writeDrawing = (lines) => seal(lines.join("-").replaceAll("X", "1").replaceAll(".", "0"));

  /**
   * Chat programs cut the old form at its dots, and it has no check value. A whole one is a
   * rectangle. It kept its size when the card was resized, so a short one may be whole too.
   */
  function oldDrawing(text, { rows, columns }, rowsGiven) {
    const lines = text.toUpperCase().split("-");
    const width = lines[0].length;
    if (!lines.every((line) => /^[X.]+$/.test(line) && line.length === width)) return null;
    const cutInFirstRow = lines.length === 1 && width < columns;
    const cutAfterRow = lines.length < rows && width === columns && !rowsGiven;
    return cutInFirstRow || cutAfterRow ? null : lines;
  }

  /** The rows of the view's drawing, at the size that it was drawn, or null if it is damaged. */
  function readDrawing(view, card) {
    if (!view.drawing) return [];
    const digits = unseal(view.drawing);
    if (digits === null) return oldDrawing(view.drawing, card, "rows" in view);
    return digits.replaceAll("1", "X").replaceAll("0", ".").split("-");
  }

  Object.assign(odds, { readDrawing, writeDrawing });
}
