/** Select and edit cells by mouse, touch and keyboard. */

/** @import { Viewport } from "./viewport.js" */

import { cellAt, cellText, FLAG, HIDDEN, placeOf, SYMBOLS } from "./board.js";
import { byId } from "./dom.js";
import { commit, replace, setCell } from "./history.js";
import { choose } from "./opening.js";
import { state, update } from "./state.js";

const MAIN_BUTTON = 0;

/** @type {Record<string, [number, number]>} Rows down and columns right. */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @type {Record<string, string>} Each symbol is its own key too. */
const OTHER_KEYS = { DELETE: HIDDEN, BACKSPACE: HIDDEN, "?": HIDDEN, M: "*", B: "#" };

/**
 * Set the selected cell. If it was in doubt, go on to the next that is.
 * @param {string} symbol
 */
export function setSelected(symbol) {
  const { selected, position } = state;
  if (selected === null) return;
  setCell(selected, symbol);
  const { doubtful } = state.position;
  if (position.doubtful.includes(selected) && doubtful.length > 0) {
    update({ selected: doubtful.find((cell) => cell > selected) ?? doubtful[0] });
  }
}

/** @param {number} cell */
function toggleFlag(cell) {
  const { board, doubtful } = state.position;
  update({ selected: cell });
  setSelected(board.cells[cell] === FLAG && !doubtful.includes(cell) ? HIDDEN : FLAG);
}

/**
 * Do what a click does. Return whether it changed the board.
 * @param {number} cell
 */
function press(cell) {
  const { startFor, brush, position } = state;
  update({ selected: cell });
  if (startFor) {
    choose(startFor, { means: "start", value: cellText(position.board, cell) });
    return false;
  }
  return brush !== null && setCell(cell, brush);
}

/**
 * @param {number} cell
 * @param {[number, number]} move
 */
function moveFrom(cell, [down, right]) {
  const { board } = state.position;
  const { row, column } = placeOf(board, cell);
  const newRow = Math.min(Math.max(row + down, 0), board.height - 1);
  const newColumn = Math.min(Math.max(column + right, 0), board.width - 1);
  update({ selected: cellAt(board, newRow, newColumn) });
}

/**
 * Return whether the key has a meaning on the board.
 * @param {string} key
 * @param {number} cell
 */
function obeyKey(key, cell) {
  const { board, doubtful } = state.position;
  const symbol = OTHER_KEYS[key.toUpperCase()] ?? key.toUpperCase();
  if (key in MOVES) moveFrom(cell, MOVES[key]);
  else if (key === "Escape") update({ selected: null, brush: null, startFor: null });
  else if (key === "Enter" && doubtful.includes(cell)) setSelected(board.cells[cell]);
  else if (key === "Enter" || key === " ") press(cell);
  else if (symbol === FLAG) toggleFlag(cell);
  else if (SYMBOLS.includes(symbol)) setSelected(symbol);
  else return false;
  return true;
}

/** @param {HTMLElement} grid */
function listenToKeys(grid) {
  grid.addEventListener("focus", () => {
    if (grid.matches(":focus-visible")) update({ selected: state.selected ?? 0 });
  });
  grid.addEventListener("keydown", (event) => {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (isShortcut && !event.getModifierState("AltGraph")) return;
    if (state.selected === null && event.key in MOVES) update({ selected: 0 });
    else if (state.selected === null || !obeyKey(event.key, state.selected)) return;
    event.preventDefault();
  });
}

/**
 * A mouse acts as it goes down, and paints as it is dragged. A finger acts by a tap, since its
 * drag scrolls the board.
 * @param {HTMLElement} canvas
 * @param {Viewport} viewport
 */
function listenToPointers(canvas, viewport) {
  let isMouse = false;
  /** @type {{hasPainted: boolean} | null} All of one stroke is one step for undo. */
  let stroke = null;
  canvas.addEventListener("pointerdown", (event) => {
    isMouse = event.pointerType === "mouse";
    const cell = viewport.cellUnder(event);
    if (!isMouse || event.button !== MAIN_BUTTON || cell === null) return;
    stroke = { hasPainted: press(cell) };
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const cell = stroke && viewport.cellUnder(event);
    if (!stroke || cell === null || state.brush === null || state.startFor) return;
    if (setCell(cell, state.brush, stroke.hasPainted ? replace : commit)) stroke.hasPainted = true;
  });
  canvas.addEventListener("lostpointercapture", () => {
    stroke = null;
  });
  canvas.addEventListener("click", (event) => {
    const cell = viewport.cellUnder(event);
    if (!isMouse && cell !== null) press(cell);
  });
  canvas.addEventListener("contextmenu", (event) => {
    const cell = viewport.cellUnder(event);
    if (cell === null) return;
    event.preventDefault();
    toggleFlag(cell);
  });
}

/** @param {Viewport} viewport */
export function startEditing(viewport) {
  listenToKeys(byId("board"));
  listenToPointers(byId("board-canvas"), viewport);
}
