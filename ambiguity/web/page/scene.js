/** Lay the answers over the board, to give the sign and the outlines of each cell. */

/** @import { Sign, Signs } from "./signs.js" */
/** @import { Answer, Board, Marks, Outline, Region } from "./types.js" */

import { FLAG, haveOneSize, SYMBOLS } from "./board.js";
import { state } from "./state.js";

/**
 * @typedef {object} Scene
 * @property {Board} board
 * @property {Sign[]} signs
 * @property {Set<number>} shaded
 * @property {Outline[]} outlines Later ones are drawn over earlier ones.
 * @property {Region[]} regions
 * @property {number[]} doubtful
 */

/** @type {Marks} */
const NO_MARKS = { looks: {}, shaded: [], outlines: [], focus: null };

/**
 * @param {Signs} signs
 * @param {Board} board
 * @param {Marks} marks
 * @returns {Scene}
 */
export function sceneOf(signs, board, marks = NO_MARKS) {
  const shaded = new Set(marks.shaded);
  const plain = Object.fromEntries(SYMBOLS.map((symbol) => [symbol, signs.ofSymbol(symbol)]));
  const shown = board.cells.split("").map((symbol) => plain[symbol]);
  for (const cell of shaded) shown[cell] = signs.ofSymbol(board.cells[cell], true);
  for (const [name, cells] of Object.entries(marks.looks)) {
    const [sign, inShade] = [signs.ofLook(name), signs.ofLook(name, true)];
    for (const cell of cells) {
      if (board.cells[cell] === FLAG && name !== "WRONG_FLAG") shown[cell] = signs.ofFlagOn(name);
      else shown[cell] = shaded.has(cell) ? inShade : sign;
    }
  }
  return { board, signs: shown, shaded, outlines: [...marks.outlines], regions: [], doubtful: [] };
}

/**
 * @param {Signs} signs
 * @param {Answer} answer
 */
function sceneOfAnswer(signs, { board, evidence, odds, advice }) {
  const marks = evidence?.marks ?? NO_MARKS;
  const shaded = state.region?.envelope ?? marks.shaded;
  const scene = sceneOf(signs, board, { ...marks, shaded });
  scene.regions = evidence?.regions ?? [];
  odds?.cells.forEach((cell, n) => {
    scene.signs[cell] = signs.ofChance(odds.percents[n]);
  });
  if (advice?.cells.length) {
    scene.outlines.push({ name: "ADVISED", meaning: "advised click", cells: advice.cells });
  }
  return scene;
}

/**
 * Return the scene that the page shows now.
 * @param {Signs} signs
 */
export function presentScene(signs) {
  const { position, answer, why, review, switches } = state;
  const { board, doubtful, moment } = position;
  if (switches.noSpoilers || !answer || !haveOneSize(answer.board, board)) {
    return { ...sceneOf(signs, board), doubtful };
  }
  const scene = sceneOfAnswer(signs, answer);
  // An edit shows at once, though the answer is still that of the board before it.
  for (let cell = 0; cell < board.cells.length; cell++) {
    const symbol = board.cells[cell];
    if (symbol !== answer.board.cells[cell]) scene.signs[cell] = signs.ofSymbol(symbol);
  }
  const step = review?.steps[moment?.step ?? -1];
  scene.outlines.push(...(why?.marks?.outlines ?? []), ...(step?.outlines ?? []));
  return { ...scene, board, doubtful };
}
