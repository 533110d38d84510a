/** Start each part of the page. They share only state.js. */

/** @import { Setup } from "./types.js" */

import { followWarming } from "./activity.js";
import { startAnswer } from "./answer.js";
import { startAsking } from "./asking.js";
import { startControls } from "./controls.js";
import { startDisplay } from "./display.js";
import { startEditing } from "./editing.js";
import { startHistory } from "./history.js";
import { startKeeping } from "./keeping.js";
import { openFirstExample, startOpening } from "./opening.js";
import { startPalette } from "./palette.js";
import { startReview } from "./review.js";
import { startSaving } from "./saving.js";
import { startScreenshot } from "./screenshot.js";
import { startSource } from "./source.js";

/** @type {Setup} */
const setup = await (await fetch("setup")).json();
const hasAddress = location.hash !== "";

startKeeping(setup.maxCells);
const { viewport, signs } = startDisplay(setup.style);
startHistory();
startEditing(viewport);
startPalette(signs);
startControls(setup);
startOpening(setup.maxFileMb);
startSource();
startScreenshot(signs);
startAsking();
startAnswer(signs);
startReview();
startSaving(setup);
followWarming();
if (!hasAddress) openFirstExample();
