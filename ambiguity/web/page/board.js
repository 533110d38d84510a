/** Boards as plain values. Nothing here changes one, or draws any conclusion from it. */

/** @import { Board } from "./types.js" */

export const HIDDEN = "H";
export const FLAG = "F";
export const SHOWN_MINE = "*";
export const EXPLODED = "X";
export const SYMBOLS = [..."HF012345678*X#"];

/**
 * @param {number} width
 * @param {number} height
 * @param {number | null} total
 * @returns {Board}
 */
export function emptyBoard(width, height, total) {
  return { width, height, cells: HIDDEN.repeat(width * height), total };
}

/**
 * @param {{width: number}} board
 * @param {number} cell
 */
export function placeOf({ width }, cell) {
  return { row: Math.floor(cell / width), column: cell % width };
}

/**
 * Return the cell in a row and column, or null if that is off the board.
 * @param {{width: number, height: number}} board
 * @param {number} row
 * @param {number} column
 */
export function cellAt({ width, height }, row, column) {
  const isOnBoard = row >= 0 && row < height && column >= 0 && column < width;
  return isOnBoard ? row * width + column : null;
}

/**
 * Return a cell as "row,column".
 * @param {Board} board
 * @param {number} cell
 */
export function cellText(board, cell) {
  const { row, column } = placeOf(board, cell);
  return `${row},${column}`;
}

/** @param {Board} board */
export function rowsOf({ width, height, cells }) {
  return Array.from({ length: height }, (_, row) => cells.slice(row * width, (row + 1) * width));
}

/**
 * @param {{width: number, height: number}} one
 * @param {{width: number, height: number}} other
 */
export function haveOneSize(one, other) {
  return one.width === other.width && one.height === other.height;
}

/**
 * @param {Board} board
 * @param {number} cell
 * @param {string} symbol
 * @returns {Board}
 */
export function withCell(board, cell, symbol) {
  return { ...board, cells: board.cells.slice(0, cell) + symbol + board.cells.slice(cell + 1) };
}

/**
 * Crop a board, or pad it with hidden cells. Also return where each cell that is kept has gone.
 * @param {Board} board
 * @param {{width: number, height: number}} size
 * @param {boolean} atTopLeft Whether the change is there, and not at the bottom right.
 */
export function resized(board, size, atTopLeft) {
  const down = atTopLeft ? size.height - board.height : 0;
  const right = atTopLeft ? size.width - board.width : 0;
  /** @param {number} cell */
  function moved(cell) {
    const { row, column } = placeOf(board, cell);
    return cellAt(size, row + down, column + right);
  }
  const cells = Array(size.width * size.height).fill(HIDDEN);
  for (const [cell, symbol] of [...board.cells].entries()) {
    const place = moved(cell);
    if (place !== null) cells[place] = symbol;
  }
  return { board: { ...board, ...size, cells: cells.join("") }, moved };
}
