/** All that the page knows. Modules change it with `update`, and follow it with `watch`. */

/** @import { Answer, Input, Notice, Position, Region, Review, Switches, Why } from "./types.js" */

import { emptyBoard } from "./board.js";

/**
 * @typedef {object} State
 * @property {Position} position
 * @property {Position[]} past For undo, the oldest first.
 * @property {Position[]} future For redo, the nearest first.
 * @property {Switches} switches
 * @property {number | null} selected
 * @property {string | null} brush The symbol that a click paints, if it does not just select.
 * @property {Notice | null} notice What went wrong last.
 * @property {Input | null} startFor The layout whose first click is the next click on the board.
 * @property {Answer | null} answer For a moment after an edit, still that of the board before.
 * @property {Why | null} why
 * @property {Region | null} region The one whose envelope is shown.
 * @property {Review | null} review
 * @property {boolean} dark
 */

/** @type {Readonly<State>} */
export const state = {
  position: { board: emptyBoard(9, 9, 10), doubtful: [], source: null, moment: null },
  past: [],
  future: [],
  switches: { odds: false, advice: false, noSpoilers: false, ignoreFlags: false },
  selected: null,
  brush: null,
  notice: null,
  startFor: null,
  answer: null,
  why: null,
  region: null,
  review: null,
  dark: false,
};

/** @type {{keys: (keyof State)[], react: () => void}[]} */
const watchers = [];

/** @type {Set<() => void>} */
const due = new Set();

function reactToChanges() {
  for (const react of due) {
    due.delete(react);
    react();
  }
}

/**
 * Watchers react once the code that is running has made all its changes.
 * @param {Partial<State>} changes
 */
export function update(changes) {
  for (const { keys, react } of watchers) {
    if (keys.some((key) => key in changes && changes[key] !== state[key])) due.add(react);
  }
  Object.assign(state, changes);
  queueMicrotask(reactToChanges);
}

/**
 * Call `react` now, and after each change to one of the `keys`.
 * @param {(keyof State)[]} keys
 * @param {() => void} react
 */
export function watch(keys, react) {
  watchers.push({ keys, react });
  react();
}
