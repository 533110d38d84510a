/** Boards as plain values. Nothing here changes one, or draws any conclusion from it. */

/** @import { Board, Position } from "./types.js" */

export const HIDDEN = "H";
/** A player's flag, which counts as a mine only where the clues and the total prove it. */
export const MARK = "P";
export const GIVEN_MINE = "F";
export const SHOWN_MINE = "*";
export const EXPLODED = "X";
export const SYMBOLS = [..."HP012345678F*X#"];

/** @param {string} symbol */
export function isFlag(symbol) {
  return symbol === MARK || symbol === GIVEN_MINE;
}

/** @param {string} symbol */
export function isCovered(symbol) {
  return symbol === HIDDEN || isFlag(symbol);
}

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
 * @param {number[]} changed
 * @param {string} symbol
 * @returns {Board}
 */
export function withCells(board, changed, symbol) {
  const cells = board.cells.split("");
  for (const cell of changed) cells[cell] = symbol;
  return { ...board, cells: cells.join("") };
}

/**
 * @param {Board} board
 * @param {string} old
 * @param {string} symbol
 * @returns {Board}
 */
export function withAll(board, old, symbol) {
  return { ...board, cells: board.cells.replaceAll(old, symbol) };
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

/**
 * Return the position in which a board opens. A lost one opens before its fatal move.
 * @param {Board} board
 * @returns {Position}
 */
export function positionOf(board) {
  const unknownTotal = { density: null, byCluesAlone: false };
  return { board, asRead: board, doubtful: [], ...unknownTotal, source: null, move: 0 };
}

/**
 * Say whether a position is a lost game of which only the last board is known.
 * @param {Position} position
 */
export function isLostBoard({ board, doubtful, source }) {
  return !source?.hasMoves && doubtful.length === 0 && board.cells.includes(EXPLODED);
}

/**
 * Say whether the user has changed a board of a replay, so that it is no longer of that game.
 * @param {Position} position
 */
export function hasLeftReplay({ board, asRead, source }) {
  return !!source?.hasMoves && (board.cells !== asRead.cells || board.total !== asRead.total);
}

/**
 * Return the board to show. Before its fatal move, a lost board showed no mine.
 * @param {Position} position
 */
export function shownBoard(position) {
  const { board, move } = position;
  if (move === null || !isLostBoard(position)) return board;
  return withAll(withAll(withAll(board, EXPLODED, HIDDEN), SHOWN_MINE, HIDDEN), GIVEN_MINE, MARK);
}
