/** Lay the answers over the board. The canvas draws this scene, and so does a saved picture. */

/** @import { Board, Marks, Outline, Reason, ReasonStep, Region, Store } from "./types.js" */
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
 * Show one step of a reason alone. What the earlier ones settled is flagged or blank.
 * @param {Board} board
 * @param {Partial<Reason>} reason
 * @param {ReasonStep} step
 */
function sceneOfStep(board, { steps = [], flags = [] }, step) {
  const earlier = steps.slice(0, steps.indexOf(step));
  const looks = {
    FLAG: [...flags, ...earlier.flatMap(({ mines }) => mines)],
    BLANK: earlier.flatMap(({ safe }) => safe),
    SAFE: step.safe,
    CERTAIN_MINE: step.mines,
  };
  const outlines = [
    { name: "MAIN", meaning: "clue of the step", cells: step.clues },
    { name: "CONTRAST", meaning: "shared cell", cells: step.shared },
  ];
  return plainScene(board, { looks, outlines: outlines.filter(({ cells }) => cells.length > 0) });
}

/**
 * @param {Store} store
 * @param {Answered} answers
 * @returns {Scene}
 */
export function sceneOf({ position }, answers) {
  const { judged, evidence, region, odds, advice, why, step, isEdited } = answers;
  const { hint, reason, reasonStep } = answers;
  if (reason && reasonStep) return sceneOfStep(judged, reason, reasonStep);
  const scene = plainScene(judged, evidence?.marks ?? {});
  const ofMove = step && !isEdited ? step.outlines : [];
  const outlines = [
    { name: "MAIN", meaning: "chosen region", cells: why ? [] : (region?.cells ?? []) },
    ...scene.outlines,
    ...((why ?? hint)?.outlines ?? []),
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
