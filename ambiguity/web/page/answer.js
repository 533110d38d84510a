/** The answer in words: the headline, its evidence and regions, and the reason for a cell. */

/** @import { Signs } from "./signs.js" */
/** @import { CloseUp, Kind, Reason, Region, Reply } from "./types.js" */
/** @import { View } from "./view.js" */

import { cellText, placeOf } from "./board.js";
import { button, byId, fill, make, setLines, setText } from "./dom.js";
import { Painter } from "./painter.js";
import { plainScene } from "./scene.js";
import { choiceButtons, remarkElement } from "./source.js";
import { pickReasonStep, pickRegion, setHint } from "./store.js";

const MOST_REGIONS = 200;
const MOST_STEPS = 200;
const HINT_BUTTONS = ["Is there a move?", "Where?", "Why?", "Put the hint away"];
const CLOSE_UP = { width: 270, leastSide: 14, mostSide: 30 };
const COMPILING = "Compiling the solver. The first time takes a minute or two";

/** @type {Record<Kind, string>} */
const WORK = {
  open: "Reading",
  check: "Solving",
  odds: "Counting",
  advice: "Choosing a guess",
  explain: "Finding the reason",
  hint: "Finding a hint",
  review: "Reviewing",
  picture: "Drawing",
  convert: "Writing",
};

/** @param {View} view */
function showHeadline({ headline, questions }) {
  const { kind, text, aside = "", choices = [] } = headline;
  byId("verdict").dataset.kind = kind;
  setText("sentence", text);
  setText("aside", aside);
  fill("choices", choices, () => choiceButtons(choices));
  const busy = [...questions].find(([, { reply }]) => !reply.isDone);
  const isCompiling = [...questions.values()].some(({ reply }) => reply.compiling && !reply.isDone);
  setText("activity", busy ? `${isCompiling ? COMPILING : WORK[busy[0]]}…` : "");
}

/** @param {View} view */
function showRegions({ board, evidence, region: chosen }) {
  const regions = evidence?.regions ?? [];
  const listed = regions.slice(0, MOST_REGIONS);
  /**
   * @param {Region} region
   * @param {number} place
   */
  function item(region, place) {
    const title = `Region ${place + 1}, at (${cellText(board, region.cells[0])})`;
    const toggle = () => pickRegion(region === chosen ? null : region);
    const element = button(toggle, make("strong", {}, title), make("span", {}, region.remarks));
    element.ariaPressed = String(region === chosen);
    return make("li", {}, element);
  }
  fill("regions", [evidence, chosen], () => listed.map(item));
  const more = regions.length - listed.length;
  setText("more-regions", more > 0 ? `${more.toLocaleString("en")} more are on the board.` : "");
}

/** @param {View} view */
function showEvidence(view) {
  const { check, evidence, odds, advice } = view;
  byId("evidence").hidden = evidence === null;
  const lines = [advice, odds, evidence].flatMap((part) => part?.lines ?? []);
  // The odds already tell of the total.
  if (evidence && !odds?.lines) lines.push(evidence.total);
  setLines("evidence-lines", lines);
  showRegions(view);
  // What a switch cannot give is said beside it, and once if both lack the same.
  const failures = [odds?.failure, advice?.failure, check?.verdict && check.failure];
  const distinct = new Map(failures.filter((each) => !!each).map((each) => [each.text, each]));
  fill("refusals", failures, () => [...distinct.values()].map((each) => remarkElement(each)));
}

/**
 * @param {Signs} signs
 * @param {CloseUp} layout
 */
function layoutFigure(signs, { title, top, left, board, marks }) {
  const sideBySide = CLOSE_UP.width / 2 / board.width;
  const alone = Math.min(CLOSE_UP.width / board.width, CLOSE_UP.mostSide);
  const side = sideBySide < CLOSE_UP.leastSide ? alone : Math.min(sideBySide, CLOSE_UP.mostSide);
  const picture = new Painter(signs, side).picture(plainScene(board, marks));
  const mines = marks.looks.HIDDEN_MINE.map((cell) => placeOf(board, cell));
  const places = mines.map(({ row, column }) => `(${top + row},${left + column})`).join(" ");
  Object.assign(picture, { role: "img", ariaLabel: `Mines within this view: ${places || "none"}` });
  const corners = `(${top},${left}) to (${top + board.height - 1},${left + board.width - 1})`;
  const caption = make("figcaption", {}, make("strong", {}, title), corners);
  return make("figure", {}, picture, caption);
}

/**
 * Return a reason in words. Each step is a button, which draws that step alone.
 * @param {View} view
 * @param {(Reply & Partial<Reason>) | null} reason
 */
function reasonElements({ reasonStep }, reason) {
  const { failure, lines = [], steps = [], remarks = [] } = reason ?? {};
  /** @param {string} text */
  const paragraph = (text) => make("p", {}, text);
  if (failure) return [paragraph(failure.text)];
  const buttons = steps.slice(-MOST_STEPS).map((step) => {
    const element = button(() => pickReasonStep(step === reasonStep ? null : step), step.text);
    return Object.assign(element, { className: "step", ariaPressed: String(step === reasonStep) });
  });
  const cut = steps.length > MOST_STEPS ? [`These are the last ${MOST_STEPS} steps.`] : [];
  return [...[...lines, ...cut].map(paragraph), ...buttons, ...remarks.map(paragraph)];
}

/** @param {View} view */
function showHint(view) {
  const { offersHint, hasMove, hintStage, hint, reasonStep } = view;
  byId("hint").hidden = !offersHint;
  const stage = hintStage > 0 && !hasMove ? HINT_BUTTONS.length - 1 : hintStage;
  setText("next-hint", HINT_BUTTONS[stage]);
  byId("next-hint").onclick = () => setHint((stage + 1) % HINT_BUTTONS.length);
  fill("hint-lines", [hintStage, hasMove, hint?.lines, hint?.failure, reasonStep], () => {
    if (hintStage === 0) return [];
    if (!hasMove) return [make("p", {}, "No: logic gives no safe cell here.")];
    if (hintStage > 2 || hint?.failure) return reasonElements(view, hint);
    const isByClues = hint?.steps?.some(({ clues }) => clues.length > 0);
    const where = isByClues ? "Look at the outlined clues." : "Count the mines that are left.";
    return [make("p", {}, hint?.steps ? where : "Yes: logic gives a safe cell.")];
  });
}

/**
 * @param {View} view
 * @param {Signs} signs
 */
function showWhy(view, signs) {
  const { why, reasonStep } = view;
  const { selected, switches, position } = view.store;
  const isWithheld = switches.noSpoilers && selected === null;
  byId("cell").hidden = isWithheld || position.doubtful.length > 0;
  byId("cell").classList.toggle("selected", selected !== null);
  byId("cell").ariaBusy = String(why !== null && !why.isDone);
  fill("why", [why?.lines, why?.failure, reasonStep], () => reasonElements(view, why));
  const layouts = why?.layouts ?? [];
  fill("layouts", [signs, ...layouts], () => layouts.map((each) => layoutFigure(signs, each)));
}

/**
 * @param {View} view
 * @param {Signs} signs
 */
export function showAnswer(view, signs) {
  showHeadline(view);
  showEvidence(view);
  showHint(view);
  showWhy(view, signs);
}
