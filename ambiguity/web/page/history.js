/** Changes of the position, with undo and redo. */

/** @import { Board, Position } from "./types.js" */

import { haveOneSize, withCell } from "./board.js";
import { byId, isTyping } from "./dom.js";
import { state, update, watch } from "./state.js";

const MOST_UNDONE = 200;

/**
 * Show a position in place of the present one, with no step for undo.
 * @param {Position} position
 */
export function replace(position) {
  if (!haveOneSize(position.board, state.position.board)) update({ selected: null });
  update({ position });
}

/**
 * Go to a position in a step that can be undone.
 * @param {Position} position
 */
export function commit(position) {
  update({ past: [...state.past, state.position].slice(-MOST_UNDONE), future: [], notice: null });
  replace(position);
}

/**
 * Go to a board that comes from no file.
 * @param {Board} board
 */
export function startFrom(board) {
  commit({ board, doubtful: [], source: null, moment: null });
}

/**
 * Set a cell, which also ends any doubt about it. Return whether that changed anything.
 * @param {number} cell
 * @param {string} symbol
 * @param {(position: Position) => void} go `replace` joins it to the edit before.
 */
export function setCell(cell, symbol, go = commit) {
  const { board, doubtful, source } = state.position;
  if (board.cells[cell] === symbol && !doubtful.includes(cell)) return false;
  const others = doubtful.filter((other) => other !== cell);
  go({ board: withCell(board, cell, symbol), doubtful: others, source, moment: null });
  return true;
}

function undo() {
  const { past, position, future } = state;
  const previous = past.at(-1);
  if (!previous) return;
  update({ past: past.slice(0, -1), future: [position, ...future], notice: null });
  replace(previous);
}

function redo() {
  const [next, ...future] = state.future;
  if (!next) return;
  update({ past: [...state.past, state.position], future, notice: null });
  replace(next);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isTyping(event)) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
}

export function startHistory() {
  const undoButton = byId("undo", HTMLButtonElement);
  const redoButton = byId("redo", HTMLButtonElement);
  undoButton.onclick = undo;
  redoButton.onclick = redo;
  document.addEventListener("keydown", onKey);
  watch(["past", "future"], () => {
    undoButton.disabled = state.past.length === 0;
    redoButton.disabled = state.future.length === 0;
  });
}
