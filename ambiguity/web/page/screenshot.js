/** Show a screenshot beside what was read from it, and have its doubtful cells corrected. */

/** @import { Signs } from "./signs.js" */
/** @import { Position, Screenshot } from "./types.js" */
/** @import { View } from "./view.js" */

import { cellAt, cellText, GIVEN_MINE, placeOf, SYMBOLS } from "./board.js";
import { symbolButtons } from "./controls.js";
import { byId, fill, isOutdated, make, setText } from "./dom.js";
import { acceptDoubts, adjust, setSelected, store } from "./store.js";

const CLOSE_UP_CELLS = 3;
const SYMBOLS_OF_GAMES = SYMBOLS.filter((symbol) => symbol !== GIVEN_MINE);

/**
 * Return the other doubtful cells that look like one, and so share its answer.
 * @param {Position} position
 * @param {number | null} cell
 */
export function lookalikes({ source, doubtful }, cell) {
  if (cell === null || !doubtful.includes(cell)) return [];
  const look = source?.looks.find((cells) => cells.includes(cell)) ?? [];
  return look.filter((other) => other !== cell && doubtful.includes(other));
}

/** @param {number} share */
function percent(share) {
  return `${100 * share}%`;
}

/**
 * Return a frame that lies over a cell of the picture.
 * @param {Screenshot} screenshot
 * @param {number} cell
 * @param {string} className
 */
function frame(screenshot, cell, className) {
  const { width, height, margin } = screenshot;
  const { row, column } = placeOf(screenshot, cell);
  const [across, down] = [width + 2 * margin, height + 2 * margin];
  const element = make("span", { className });
  Object.assign(element.style, {
    left: percent((column + margin) / across),
    top: percent((row + margin) / down),
    width: percent(1 / across),
    height: percent(1 / down),
  });
  return element;
}

/** @param {MouseEvent} event */
function selectUnder({ clientX, clientY }) {
  const screenshot = store.position.source?.screenshot;
  if (!screenshot) return;
  const { width, height, margin } = screenshot;
  const box = byId("screenshot-image").getBoundingClientRect();
  const row = ((clientY - box.top) / box.height) * (height + 2 * margin) - margin;
  const column = ((clientX - box.left) / box.width) * (width + 2 * margin) - margin;
  adjust({ selected: cellAt(screenshot, Math.floor(row), Math.floor(column)) });
}

/**
 * @param {Screenshot} screenshot
 * @param {number} cell
 */
function showCloseUp(screenshot, cell) {
  const { width, height, margin } = screenshot;
  const { row, column } = placeOf(screenshot, cell);
  const before = (CLOSE_UP_CELLS - 1) / 2;
  Object.assign(byId("close-up-image").style, {
    left: percent((before - column - margin) / CLOSE_UP_CELLS),
    top: percent((before - row - margin) / CLOSE_UP_CELLS),
    width: percent((width + 2 * margin) / CLOSE_UP_CELLS),
    height: percent((height + 2 * margin) / CLOSE_UP_CELLS),
  });
}

/**
 * @param {string} symbol
 * @param {MouseEvent} click
 */
function answer(symbol, click) {
  // The second click of two would answer the next question, unseen.
  if (click.detail > 1) return;
  setSelected(symbol, lookalikes(store.position, store.selected));
}

/**
 * @param {View} view
 * @param {Signs} signs
 */
function showDoubt({ board, store: { selected, position } }, signs) {
  const [card, screenshot] = [byId("doubt"), position.source?.screenshot];
  const hadFocus = card.contains(document.activeElement);
  card.hidden = position.doubtful.length === 0;
  if (card.hidden && hadFocus) byId("board").focus({ preventScroll: true });
  if (card.hidden) return;
  byId("close-up").hidden = !screenshot || selected === null;
  if (screenshot && selected !== null) showCloseUp(screenshot, selected);
  const others = lookalikes(position, selected).length;
  const alike = others > 0 ? `, and in ${others} more like it` : "";
  const question = selected === null ? null : `What is in (${cellText(board, selected)})${alike}?`;
  setText("doubt-question", question ?? "Select a marked cell.");
  fill("doubt-palette", [signs], () => symbolButtons(signs, SYMBOLS_OF_GAMES, answer));
  for (const each of byId("doubt-palette").querySelectorAll("button")) {
    each.disabled = selected === null;
    each.ariaPressed = String(selected !== null && each.value === board.cells[selected]);
  }
}

/**
 * @param {View} view
 * @param {Signs} signs
 */
export function showScreenshot(view, signs) {
  const { position, selected, showsScreenshot, switches } = view.store;
  const screenshot = position.source?.screenshot;
  // The picture of a lost game shows the mines.
  const spoils = switches.noSpoilers && view.board !== position.board;
  byId("screenshot-switch").hidden = !screenshot || spoils;
  byId("screenshot").hidden = !screenshot || spoils || !showsScreenshot;
  showDoubt(view, signs);
  if (!screenshot) return;
  if (isOutdated("screenshot", [screenshot])) {
    for (const id of ["screenshot-image", "close-up-image"]) {
      byId(id, HTMLImageElement).src = screenshot.url;
    }
    byId("screenshot").style.setProperty("--aspect", String(screenshot.width / screenshot.height));
  }
  fill("screenshot-frames", [position, selected], () => [
    ...(selected === null ? [] : [frame(screenshot, selected, "selected")]),
    ...position.doubtful.map((cell) => frame(screenshot, cell, "doubtful")),
  ]);
}

export function startScreenshot() {
  const beside = byId("beside", HTMLInputElement);
  beside.checked = store.showsScreenshot;
  beside.onchange = () => adjust({ showsScreenshot: beside.checked });
  byId("screenshot-image").onclick = selectUnder;
  byId("accept").onclick = acceptDoubts;
}
