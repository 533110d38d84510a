/** Show a screenshot beside what was read from it, and have its doubtful cells corrected. */

/** @import { Signs } from "./signs.js" */
/** @import { Screenshot } from "./types.js" */

import { cellAt, cellText, haveOneSize, placeOf } from "./board.js";
import { byId, make, setText } from "./dom.js";
import { setSelected } from "./editing.js";
import { commit } from "./history.js";
import { symbolButtons } from "./palette.js";
import { state, update, watch } from "./state.js";

const CLOSE_UP_CELLS = 3;

/** Return the screenshot, unless its cells are no longer those of the board. */
function alignedScreenshot() {
  const { source, board } = state.position;
  return source?.screenshot && haveOneSize(source.screenshot, board) ? source.screenshot : null;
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

function showScreenshot() {
  const { source, doubtful } = state.position;
  const image = byId("screenshot-image", HTMLImageElement);
  byId("screenshot").hidden = !source?.screenshot || !byId("beside", HTMLInputElement).checked;
  if (source?.screenshot && image.src !== source.screenshot.url) {
    const { url, width, height } = source.screenshot;
    image.src = url;
    byId("screenshot").style.setProperty("--aspect", String(width / height));
  }
  const screenshot = alignedScreenshot();
  const frames = screenshot ? doubtful.map((cell) => frame(screenshot, cell, "doubtful")) : [];
  if (screenshot && state.selected !== null) {
    frames.unshift(frame(screenshot, state.selected, "selected"));
  }
  byId("screenshot-frames").replaceChildren(...frames);
}

/** @param {MouseEvent} event */
function selectUnder({ clientX, clientY }) {
  const screenshot = alignedScreenshot();
  if (!screenshot) return;
  const { width, height, margin } = screenshot;
  const box = byId("screenshot-image").getBoundingClientRect();
  const row = ((clientY - box.top) / box.height) * (height + 2 * margin) - margin;
  const column = ((clientX - box.left) / box.width) * (width + 2 * margin) - margin;
  update({ selected: cellAt(screenshot, Math.floor(row), Math.floor(column)) });
}

/** @param {number | null} cell */
function showCloseUp(cell) {
  const screenshot = alignedScreenshot();
  const image = byId("close-up-image", HTMLImageElement);
  byId("close-up").hidden = !screenshot || cell === null;
  if (!screenshot || cell === null) return;
  const { url, width, height, margin } = screenshot;
  const { row, column } = placeOf(screenshot, cell);
  const before = (CLOSE_UP_CELLS - 1) / 2;
  if (image.src !== url) image.src = url;
  Object.assign(image.style, {
    left: percent((before - column - margin) / CLOSE_UP_CELLS),
    top: percent((before - row - margin) / CLOSE_UP_CELLS),
    width: percent((width + 2 * margin) / CLOSE_UP_CELLS),
    height: percent((height + 2 * margin) / CLOSE_UP_CELLS),
  });
}

function showDoubt() {
  const { selected, position } = state;
  const { board, doubtful } = position;
  const card = byId("doubt");
  if (doubtful.length === 0 && card.contains(document.activeElement)) byId("board").focus();
  card.hidden = doubtful.length === 0;
  if (doubtful.length === 0) return;
  showCloseUp(selected);
  const question = selected === null ? null : `What is in (${cellText(board, selected)})?`;
  setText(byId("doubt-question"), question ?? "Select a marked cell.");
  for (const each of byId("doubt-palette").querySelectorAll("button")) {
    each.disabled = selected === null;
    each.ariaPressed = String(selected !== null && each.value === board.cells[selected]);
  }
}

/** @param {() => Signs} signs */
export function startScreenshot(signs) {
  byId("screenshot-image").onclick = selectUnder;
  byId("beside").onchange = showScreenshot;
  byId("accept").onclick = () => commit({ ...state.position, doubtful: [] });
  watch(["dark"], () => {
    byId("doubt-palette").replaceChildren(...symbolButtons(signs(), setSelected));
  });
  update({ selected: state.position.doubtful[0] ?? null });
  watch(["position", "selected"], showScreenshot);
  watch(["position", "selected", "dark"], showDoubt);
}
