/**
 * The board in the page's address, as docs/page.md defines it. It follows the #, so it never
 * reaches a server. Later releases must keep reading every version.
 */

/** @import { Board, Position, Switches } from "./types.js" */

import { cellAt, cellText, positionOf, rowsOf, SYMBOLS } from "./board.js";

const VERSIONS = ["1", "2"]; // They differ only in that the first has no marks.
const TOTAL_UNREAD = "total-unread";
const PART = "part";
const BLANK = "#";
const BLANK_IN_ADDRESS = "B";

/** @type {Record<keyof Switches, string>} */
const SWITCH_NAMES = {
  odds: "odds",
  advice: "advice",
  noSpoilers: "no-spoilers",
  ignoreFlags: "ignore-flags",
};
const SWITCHES = /** @type {(keyof Switches)[]} */ (Object.keys(SWITCH_NAMES));

/**
 * @param {Position} position
 * @param {Partial<Switches>} switches
 */
export function addressOf({ board, doubtful }, switches = {}) {
  const fields = [`v=${VERSIONS.at(-1)}`, `size=${board.width}x${board.height}`];
  if (board.total !== null) fields.push(`total=${board.total}`);
  const on = SWITCHES.filter((key) => switches[key]).map((key) => SWITCH_NAMES[key]);
  if (board.isPlayed && board.total === null) on.push(TOTAL_UNREAD);
  if (board.isPart) on.push(PART);
  if (on.length > 0) fields.push(`on=${on.join(",")}`);
  const doubts = doubtful.map((cell) => cellText(board, cell));
  if (doubts.length > 0) fields.push(`doubt=${doubts.join("-")}`);
  // The rows come last, so an address that was cut short never passes for a whole one.
  fields.push(`rows=${rowsOf(board).join("-").replaceAll(BLANK, BLANK_IN_ADDRESS)}`);
  return `#${fields.join("&")}`;
}

/**
 * @param {URLSearchParams} fields
 * @param {number} maxCells
 * @returns {Board}
 */
function boardIn(fields, maxCells) {
  const rows = (fields.get("rows") ?? "").replaceAll(BLANK_IN_ADDRESS, BLANK).split("-");
  const [width, height, cells] = [rows[0].length, rows.length, rows.join("")];
  const isWhole = width > 0 && rows.every((row) => row.length === width);
  if (!isWhole || fields.get("size") !== `${width}x${height}`) {
    throw new Error("its rows do not have its size, so it may have been cut short");
  }
  if (cells.length > maxCells)
    throw new Error(`it has over ${maxCells.toLocaleString("en")} cells`);
  const strange = [...cells].find((symbol) => !SYMBOLS.includes(symbol));
  if (strange) throw new Error(`“${strange}” is no cell`);
  const total = fields.get("total");
  if (total !== null && !/^\d{1,15}$/.test(total)) throw new Error("its total is no whole number");
  const on = fields.get("on")?.split(",") ?? [];
  const isPart = on.includes(PART);
  // Only a screenshot has doubts, and a part of one has no total.
  const isPlayed = (fields.has("doubt") && !isPart) || on.includes(TOTAL_UNREAD);
  return { width, height, cells, total: total === null ? null : Number(total), isPlayed, isPart };
}

/**
 * @param {Board} board
 * @param {string} text
 */
function cellIn(board, text) {
  const [row, column] = text.split(",").map(Number);
  const cell = /^\d+,\d+$/.test(text) ? cellAt(board, row, column) : null;
  if (cell === null) throw new Error("a doubtful cell is not on its board");
  return cell;
}

/**
 * Return an address's position and the switches that it turns on, or throw an error that says why
 * it cannot be read.
 * @param {string} address
 * @param {number} maxCells
 * @returns {{position: Position, switches: Partial<Switches>}}
 */
export function readAddress(address, maxCells) {
  const fields = new URLSearchParams(address.slice(1));
  const version = fields.get("v");
  if (version === null) throw new Error("it holds no board");
  if (!VERSIONS.includes(version)) throw new Error("it is of a later version, so please upgrade");
  const board = boardIn(fields, maxCells);
  const doubtful = [...new Set(fields.get("doubt")?.split("-"))].map((text) => cellIn(board, text));
  const on = SWITCHES.filter((key) => fields.get("on")?.split(",").includes(SWITCH_NAMES[key]));
  const switches = Object.fromEntries(on.map((key) => [key, true]));
  return { position: { ...positionOf(board), doubtful }, switches };
}
