/** Show the scene: on the board, in the key below it, and to a screen reader. */

/** @import { Sign, Signs } from "./signs.js" */
/** @import { View } from "./view.js" */
/** @import { Viewport } from "./viewport.js" */

import { cellText, placeOf } from "./board.js";
import { byId, fill, isOutdated, make, setText } from "./dom.js";
import { Painter } from "./painter.js";

const KEY_SIDE = 20;

/**
 * Put all that is drawn in a cell into words.
 * @param {View} view
 * @param {Sign} sign
 * @param {number} cell
 */
function describe({ scene, odds }, sign, cell) {
  const words = [sign.meaning];
  const chance = odds?.chances?.[scene.chances.cells.indexOf(cell)];
  if (chance) words.push(`a mine with chance ${chance}`);
  const region = scene.regions.findIndex(({ cells }) => cells.includes(cell));
  if (region >= 0) words.push(`in region ${region + 1}`);
  for (const { meaning, cells } of scene.outlines) if (cells.includes(cell)) words.push(meaning);
  return `(${cellText(scene.board, cell)}) ${words.join(", ")}`;
}

/**
 * A canvas says nothing to a screen reader, so the grid also holds its selected cell as text.
 * @param {View} view
 * @param {Sign[]} cellSigns
 */
function speak(view, cellSigns) {
  const { board, store } = view;
  const cell = store.selected ?? 0;
  const [text, { row, column }] = [describe(view, cellSigns[cell], cell), placeOf(board, cell)];
  setText("cell-title", store.selected === null ? "No cell is selected" : text);
  const grid = byId("board");
  Object.assign(grid, { ariaRowCount: board.height, ariaColCount: board.width });
  byId("spoken-row").ariaRowIndex = String(row + 1);
  const properties = { id: `cell-${cell}`, role: "gridcell", ariaColIndex: String(column + 1) };
  fill("spoken-row", [text, cell], () => [make("div", properties, text)]);
  grid.setAttribute("aria-activedescendant", properties.id);
}

/**
 * @param {View} view
 * @param {Signs} signs
 * @param {Sign[]} cellSigns
 */
function showKey({ scene }, signs, cellSigns) {
  /** @type {Map<string, (painter: Painter) => HTMLElement>} */
  const entries = new Map();
  for (const sign of new Set(cellSigns)) {
    const entry = sign.kind === "chance" ? "chance of a mine in %" : sign.meaning;
    if (sign.kind === "clue" || entries.has(entry)) continue;
    entries.set(entry, (painter) => painter.signTile(sign.unshaded ?? sign));
  }
  if (scene.regions.length > 0) entries.set("region", () => make("span", { className: "region" }));
  if (scene.shaded.length > 0) {
    entries.set("envelope", (painter) => painter.signTile(signs.ofSymbol("0", true)));
  }
  for (const { name, meaning } of scene.outlines) {
    entries.set(meaning, (painter) => painter.outlineTile(name));
  }
  const meanings = [...entries.keys()].sort();
  fill("key", [signs, ...meanings], () =>
    meanings.map((text) =>
      make("li", {}, entries.get(text)?.(new Painter(signs, KEY_SIDE)) ?? "", text),
    ),
  );
}

/**
 * Return the cell that the last action was about, once that is known.
 * @param {View} view
 */
function cellOfInterest({ store, advice, hint, evidence, review, step }) {
  const { to } = store.attention;
  if (typeof to === "number") return to;
  if (store.position.doubtful.length > 0) return store.selected ?? undefined;
  if (to === "advice") return advice?.cells?.[0];
  if (to === "hint") return hint?.steps?.[0].clues[0];
  if (review && !review.isDone) return undefined;
  return step?.outlines.at(-1)?.cells[0] ?? evidence?.marks.focus ?? undefined;
}

/**
 * @param {View} view
 * @param {Signs} signs
 * @param {Viewport} viewport
 */
export function showBoard(view, signs, viewport) {
  const { attention, selected } = view.store;
  const cellSigns = signs.ofScene(view.scene);
  viewport.show(signs, view.scene, cellSigns, selected);
  showKey(view, signs, cellSigns);
  speak(view, cellSigns);
  // The headline of a new board must be seen. Any other change is seen at its cell.
  const isNewBoard = attention.to === "answer";
  if (isOutdated("scroll", [attention]) && isNewBoard) scrollTo(0, 0);
  const cell = cellOfInterest(view);
  if (cell !== undefined && isOutdated("reveal", [attention])) {
    const isAsking = byId("doubt").contains(document.activeElement);
    viewport.reveal(cell, !isNewBoard && !isAsking && attention.to !== "move");
  }
  // An edit may make a conflict far away, as through the total.
  const conflict = view.evidence?.marks.outlines.flatMap(({ cells }) => cells) ?? [];
  if (isOutdated("conflict", [view.evidence]) && conflict.length > 0) viewport.revealAny(conflict);
}
