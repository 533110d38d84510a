/** Lay the answers over the board. The canvas draws this scene, and so does a saved picture. */

/** @import { Board, Marks, Outline, Region, Store } from "./types.js" */
/** @import { Answered } from "./view.js" */

/**
 * @typedef {object} Scene
 * @property {Board} board
 * @property {Marks["looks"]} looks
 * @property {number[]} shaded
 * @property {Outline[]} outlines Later ones are drawn over earlier ones.
 * @property {{cells: number[], percents: number[]}} chances
 * @property {Region[]} regions
 */

/**
 * @param {Board} board
 * @param {Partial<Marks>} marks
 * @returns {Scene}
 */
export function plainScene(board, { looks = {}, shaded = [], outlines = [] }) {
  return { board, looks, shaded, outlines, chances: { cells: [], percents: [] }, regions: [] };
}

/**
 * @param {Store} store
 * @param {Answered} answers
 * @returns {Scene}
 */
export function sceneOf({ position }, answers) {
  const { judged, evidence, region, odds, advice, why, step, isEdited } = answers;
  const scene = plainScene(judged, evidence?.marks ?? {});
  const ofMove = step && !isEdited ? step.outlines : [];
  const outlines = [
    { name: "MAIN", meaning: "chosen region", cells: why ? [] : (region?.cells ?? []) },
    ...scene.outlines,
    ...(why?.outlines ?? []),
    ...ofMove.filter(({ name }) => name !== "ADVISED" || !advice?.cells),
    { name: "ADVISED", meaning: "advised click", cells: advice?.cells ?? [] },
    { name: "DOUBTFUL", meaning: "in doubt", cells: position.doubtful },
  ];
  return {
    ...scene,
    shaded: region?.envelope ?? scene.shaded,
    outlines: outlines.filter(({ cells }) => cells.length > 0),
    chances: { cells: odds?.cells ?? [], percents: odds?.percents ?? [] },
    regions: evidence?.regions ?? [],
  };
}
