/** Tell the user what went wrong. source.js shows it, with any choices that would help. */

import { update } from "./state.js";

/** @param {string} text */
export function complain(text) {
  update({ notice: { input: null, remark: { text, choices: [] } } });
}
