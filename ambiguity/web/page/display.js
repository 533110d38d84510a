/** Show the present scene: on the board, in the key below it, and to a screen reader. */

/** @import { Scene } from "./scene.js" */
/** @import { Style } from "./types.js" */

import { cellText, placeOf } from "./board.js";
import { byId, make, setText } from "./dom.js";
import { showKey } from "./key.js";
import { presentScene } from "./scene.js";
import { Signs } from "./signs.js";
import { state, update, watch } from "./state.js";
import { Viewport } from "./viewport.js";

/**
 * Put all that is drawn in a cell into words.
 * @param {Scene} scene
 * @param {number} cell
 */
function describe(scene, cell) {
  const sign = scene.signs[cell];
  const words = [sign.meaning];
  const odds = state.answer?.odds;
  if (odds && sign.kind === "chance") {
    words.push(`a mine with chance ${odds.chances[odds.cells.indexOf(cell)]}`);
  }
  const region = scene.regions.findIndex(({ cells }) => cells.includes(cell));
  if (region >= 0) words.push(`in region ${region + 1}`);
  for (const { meaning, cells } of scene.outlines) if (cells.includes(cell)) words.push(meaning);
  if (scene.doubtful.includes(cell)) words.push("in doubt");
  return `(${cellText(scene.board, cell)}) ${words.join(", ")}`;
}

/**
 * A canvas says nothing to a screen reader, so the grid also holds its selected cell as text.
 * @param {Scene} scene
 */
function speak(scene) {
  const { selected } = state;
  const [grid, row] = [byId("board"), byId("spoken-row")];
  grid.ariaRowCount = String(scene.board.height);
  grid.ariaColCount = String(scene.board.width);
  const cell = selected ?? 0;
  const text = describe(scene, cell);
  setText(byId("cell-title"), selected === null ? "No cell is selected" : text);
  if (row.textContent === text) return;
  const place = placeOf(scene.board, cell);
  row.ariaRowIndex = String(place.row + 1);
  const id = `cell-${cell}`;
  row.replaceChildren(
    make("div", { id, role: "gridcell", ariaColIndex: String(place.column + 1) }, text),
  );
  grid.setAttribute("aria-activedescendant", id);
}

/** Return the cell to bring into view on a board that scrolls, unless the user is at another. */
function cellOfInterest() {
  const { region, selected, review, position, answer } = state;
  if (region) return region.cells[0];
  if (selected !== null) return null;
  const move = review?.steps[position.moment?.step ?? -1]?.outlines.at(-1);
  if (move) return move.cells[0];
  if (answer?.board !== position.board) return null;
  return answer.advice?.cells[0] ?? answer.evidence?.marks.focus ?? null;
}

/**
 * Start drawing. `signs` returns those for the present colour scheme.
 * @param {Style} style
 */
export function startDisplay(style) {
  let signs = new Signs(style);
  let scene = presentScene(signs);
  const viewport = new Viewport(signs, scene);
  const scheme = matchMedia("(prefers-color-scheme: dark)");
  update({ dark: scheme.matches });
  scheme.addEventListener("change", () => {
    signs = new Signs(style);
    update({ dark: scheme.matches });
  });
  watch(["position", "switches", "answer", "why", "region", "review", "dark"], () => {
    scene = presentScene(signs);
    viewport.show(signs, scene);
    showKey(signs, scene);
    speak(scene);
  });
  watch(["selected"], () => {
    if (state.selected !== null) viewport.reveal(state.selected);
    viewport.redraw();
    speak(scene);
  });
  /** @type {number | null} */
  let revealed = null;
  watch(["position", "answer", "region", "review"], () => {
    const cell = cellOfInterest();
    if (cell !== null && cell !== revealed) viewport.centre(cell);
    revealed = cell;
  });
  return { viewport, signs: () => signs };
}
