/** Select and edit cells by mouse, touch and keyboard. */

/** @import { Place, Viewport } from "./viewport.js" */

import {
  cellAt,
  cellText,
  EXPLODED,
  GIVEN_MINE,
  HIDDEN,
  isCovered,
  isFlag,
  MARK,
  placeOf,
  SHOWN_MINE,
  SYMBOLS,
  shownBoard,
} from "./board.js";
import { byId } from "./dom.js";
import { lookalikes } from "./screenshot.js";
import { choose } from "./source.js";
import { adjust, nameFatalCell, select, setCells, setSelected, store } from "./store.js";
import { viewOf } from "./view.js";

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

/** @type {Record<string, string>} Any other symbol is its own key. */
const KEYS = {
  DELETE: HIDDEN,
  BACKSPACE: HIDDEN,
  "?": HIDDEN,
  F: MARK,
  G: GIVEN_MINE,
  M: SHOWN_MINE,
  B: "#",
};

/** @param {number} cell */
function symbolAt(cell) {
  return shownBoard(store.position).cells[cell];
}

/** @param {number} cell */
function toggleFlag(cell) {
  select(cell);
  setSelected(isFlag(symbolAt(cell)) && !store.position.doubtful.includes(cell) ? HIDDEN : MARK);
}

/**
 * Do what a click does, unless that is to paint. Return whether it is.
 * @param {number} cell
 */
function pressOrPaint(cell) {
  const { needsStart, needsFatalCell } = viewOf(store);
  const { board, source } = store.position;
  if (needsStart && source) choose(source.input, { means: "start", value: cellText(board, cell) });
  else if (store.brush !== null) {
    adjust({ selected: cell }); // The board must not scroll under a brush.
    return true;
  } else if (needsFatalCell && [SHOWN_MINE, EXPLODED].includes(board.cells[cell])) {
    nameFatalCell(cell);
  } else select(cell);
  return false;
}

/** @param {number} cell */
function press(cell) {
  if (pressOrPaint(cell)) setCells([cell], store.brush ?? HIDDEN);
}

/**
 * @param {number} cell
 * @param {[number, number]} move
 */
function moveFrom(cell, [down, right]) {
  const { board } = store.position;
  const { row, column } = placeOf(board, cell);
  const newRow = Math.min(Math.max(row + down, 0), board.height - 1);
  const newColumn = Math.min(Math.max(column + right, 0), board.width - 1);
  select(cellAt(board, newRow, newColumn));
}

/**
 * Return whether the key has a meaning on the board.
 * @param {string} key
 */
function obeyKey(key) {
  const { selected: cell, position } = store;
  const symbol = KEYS[key.toUpperCase()] ?? key.toUpperCase();
  if (key === "Escape") adjust({ selected: null, brush: null, picksStart: false });
  else if (key in MOVES) moveFrom(cell ?? 0, cell === null ? [0, 0] : MOVES[key]);
  else if (cell === null) return false;
  else if (key === "Enter" && position.doubtful.includes(cell)) {
    setSelected(symbolAt(cell), lookalikes(position, cell));
  } else if (key === "Enter" || key === " ") press(cell);
  else if (symbol === MARK) toggleFlag(cell);
  else if (SYMBOLS.includes(symbol)) setSelected(symbol);
  else return false;
  return true;
}

/** The keys work from the buttons around the board too, but for those that press a button. */
function listenToKeys() {
  const grid = byId("board");
  grid.addEventListener("keyup", ({ key }) => {
    if (key === "Tab" && store.selected === null) select(0);
  });
  byId("board-card").addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (isShortcut && !event.getModifierState("AltGraph")) return;
    if (target instanceof HTMLInputElement) return;
    if (target instanceof HTMLButtonElement && ["Enter", " "].includes(key)) return;
    if (obeyKey(key)) event.preventDefault();
  });
}

/** @param {Place | null} place */
function cellIn(place) {
  return place && cellAt(store.position.board, Math.floor(place.row), Math.floor(place.column));
}

/**
 * Return the cells on the way between two places, since a quick drag skips some.
 * @param {Place} from
 * @param {Place} to
 */
function cellsBetween(from, to) {
  const [down, right] = [to.row - from.row, to.column - from.column];
  const count = Math.ceil(Math.max(Math.abs(down), Math.abs(right)));
  const places = Array.from({ length: count }, (_, n) => ({
    row: from.row + (down * (n + 1)) / count,
    column: from.column + (right * (n + 1)) / count,
  }));
  return places.map(cellIn).filter((cell) => cell !== null);
}

/**
 * A mouse acts as it goes down, and paints as it is dragged. A finger acts by a tap, since its
 * drag scrolls the board.
 * @param {Viewport} viewport
 */
function listenToPointers(viewport) {
  const canvas = byId("board-canvas");
  let isMouse = false;
  /**
   * A number that is still being typed takes effect before the click does.
   * @param {MouseEvent} event
   */
  function placeUnder(event) {
    const place = viewport.locator()(event);
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    return place;
  }
  canvas.onpointerdown = (event) => {
    isMouse = event.pointerType === "mouse";
    if (!isMouse || event.button !== MAIN_BUTTON) return;
    // The stroke keeps to the board as it lay, even if a longer headline then pushes it down.
    const locate = viewport.locator();
    let last = placeUnder(event);
    const [cell, { brush }] = [cellIn(last), store];
    if (cell === null || !pressOrPaint(cell) || brush === null) return;
    let stroke = setCells([cell], brush) ? store.position : null; // It is one step for undo.
    canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = (moved) => {
      const place = locate(moved);
      const cells = last && place ? cellsBetween(last, place) : [];
      if (setCells(cells, brush, stroke === store.position)) stroke = store.position;
      last = place;
    };
  };
  canvas.addEventListener("lostpointercapture", () => {
    canvas.onpointermove = null;
  });
  canvas.onclick = (event) => {
    const cell = isMouse ? null : cellIn(placeUnder(event));
    if (cell !== null) press(cell);
  };
  canvas.oncontextmenu = (event) => {
    const cell = cellIn(placeUnder(event));
    if (cell === null) return;
    event.preventDefault();
    if (isCovered(symbolAt(cell)) || store.position.doubtful.includes(cell)) toggleFlag(cell);
  };
}

/** @param {Viewport} viewport */
export function startEditing(viewport) {
  listenToKeys();
  listenToPointers(viewport);
}
