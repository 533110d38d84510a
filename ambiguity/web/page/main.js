/** Start the page. After each action, all of it is derived from the store again. */

/** @import { Setup } from "./types.js" */

import { showAnswer } from "./answer.js";
import { showControls, showFields, startControls } from "./controls.js";
import { showBoard } from "./display.js";
import { byId, isOutdated } from "./dom.js";
import { startEditing } from "./editing.js";
import { keepAddress, startKeeping } from "./keeping.js";
import { startOpening } from "./opening.js";
import { showReview, startReview } from "./review.js";
import { showSaving, startSaving } from "./saving.js";
import { showScreenshot, startScreenshot } from "./screenshot.js";
import { keepAsking } from "./server.js";
import { Signs } from "./signs.js";
import { showSource } from "./source.js";
import { adjust, follow, select, store } from "./store.js";
import { viewOf } from "./view.js";
import { Viewport } from "./viewport.js";

// An edit and its answer mostly appear together. Drawn one after the other, they would flicker.
const PATIENCE_MS = 80;

/** @type {Setup} */
const setup = await (await fetch("setup")).json();
const viewport = new Viewport();
let signs = new Signs(setup.style);
let patience = 0;

function show() {
  clearTimeout(patience);
  patience = 0;
  const view = viewOf(store);
  if (isOutdated("signs", [store.isDark])) signs = new Signs(setup.style);
  showSource(view);
  showAnswer(view, signs);
  showControls(view, signs);
  showScreenshot(view, signs);
  showReview(view);
  showBoard(view, signs, viewport);
}

function react() {
  const view = viewOf(store);
  const { board, check, odds, questions } = view;
  keepAsking(questions);
  showFields();
  showSaving(view);
  byId("main").ariaBusy = String([...questions.values()].some(({ reply }) => !reply.isDone));
  const hasNewSize = isOutdated("size", [board.width, board.height]);
  if (hasNewSize || [check, odds].every((reply) => !reply || reply.isDone)) show();
  else patience ||= setTimeout(show, PATIENCE_MS);
  keepAddress();
}

const scheme = matchMedia("(prefers-color-scheme: dark)");
scheme.onchange = () => adjust({ isDark: scheme.matches });
adjust({ isDark: scheme.matches });
byId("deselect").onclick = () => select(null);
const { isBlank } = startKeeping(setup.maxCells);
startOpening(setup, isBlank);
startEditing(viewport);
startControls(setup);
startScreenshot();
startReview();
startSaving(setup);
follow(react);
