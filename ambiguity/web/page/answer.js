/** The answer in words: the verdict, its evidence and regions, and the reason for a cell. */

/** @import { Signs } from "./signs.js" */
/** @import { CloseUp, Region } from "./types.js" */

import { cellText, placeOf } from "./board.js";
import { button, byId, make, paragraphs, setText } from "./dom.js";
import { Painter } from "./painter.js";
import { sceneOf } from "./scene.js";
import { state, update, watch } from "./state.js";

const FEW_REGIONS = 6;
const CLOSE_UP = { width: 300, leastSide: 14, mostSide: 30 };

/** Return the first thing to read, and its kind for page.css. */
function headline() {
  const { position, answer, review, startFor } = state;
  const doubts = position.doubtful.length;
  if (doubts > 0) {
    const cells = doubts === 1 ? "1 cell is" : `${doubts} cells are`;
    return {
      kind: "unknown",
      sentence: `${cells} in doubt. The answer follows once you have looked.`,
    };
  }
  if (startFor) return { kind: "unknown", sentence: "Click the cell that is opened first." };
  if (answer?.verdict?.kind === "lost" && review?.steps.length) {
    return { kind: "lost", sentence: review.lines[0] };
  }
  if (answer?.verdict) return answer.verdict;
  if (answer?.failure) return { kind: "unknown", sentence: answer.failure.text };
  return { kind: "pending", sentence: "Solving…" };
}

function showVerdict() {
  const { kind, sentence } = headline();
  const { answer, position, switches } = state;
  // The answer from before spoilers were switched off must not linger.
  const isHidden = switches.noSpoilers && answer?.evidence;
  const verdict = byId("verdict");
  verdict.dataset.kind = isHidden ? "pending" : kind;
  verdict.ariaBusy = String(answer !== null && answer.board !== position.board);
  setText(byId("sentence"), isHidden ? "Solving…" : sentence);
}

/**
 * @param {Region} region
 * @param {number} place
 */
function regionItem(region, place) {
  const toggle = () => update({ region: state.region === region ? null : region });
  const where = cellText(state.answer?.board ?? state.position.board, region.cells[0]);
  const title = make("strong", {}, `Region ${place + 1}, at (${where})`);
  const item = button(toggle, title, make("span", {}, region.remarks));
  return make("li", {}, Object.assign(item, { ariaPressed: "false", title: "Show its envelope" }));
}

/**
 * @param {Region[]} regions
 * @param {number} most
 */
function listRegions(regions, most) {
  byId("regions").replaceChildren(...regions.slice(0, most).map(regionItem));
  const more = byId("more-regions");
  more.hidden = regions.length <= most;
  setText(more, `Show all ${regions.length.toLocaleString("en")} regions`);
  more.onclick = () => listRegions(regions, regions.length);
}

function showEvidence() {
  const { answer, switches } = state;
  byId("evidence").hidden = switches.noSpoilers || !answer?.verdict;
  const lines = [answer?.advice, answer?.odds, answer?.evidence].flatMap(
    (part) => part?.lines ?? [],
  );
  // The odds already tell of the total.
  if (answer?.evidence && !answer.odds) lines.push(answer.evidence.total);
  if (answer?.failure) lines.push(answer.failure.text);
  byId("evidence-lines").replaceChildren(...paragraphs(lines));
  listRegions(answer?.evidence?.regions ?? [], FEW_REGIONS);
}

function showChosenRegion() {
  const regions = state.answer?.evidence?.regions ?? [];
  for (const [place, each] of byId("regions").querySelectorAll("button").entries()) {
    each.ariaPressed = String(regions[place] === state.region);
  }
}

/**
 * @param {Signs} signs
 * @param {CloseUp} layout
 */
function layoutFigure(signs, { title, top, left, board, marks }) {
  const sideBySide = CLOSE_UP.width / 2 / board.width;
  const alone = Math.min(CLOSE_UP.width / board.width, CLOSE_UP.mostSide);
  const side = sideBySide < CLOSE_UP.leastSide ? alone : Math.min(sideBySide, CLOSE_UP.mostSide);
  const picture = new Painter(signs, side).picture(sceneOf(signs, board, marks));
  const mines = marks.looks.HIDDEN_MINE.map((cell) => placeOf(board, cell));
  const places = mines.map(({ row, column }) => `(${top + row},${left + column})`).join(" ");
  Object.assign(picture, { role: "img", ariaLabel: `Mines within this view: ${places || "none"}` });
  const corners = `(${top},${left}) to (${top + board.height - 1},${left + board.width - 1})`;
  const caption = make("figcaption", {}, make("strong", {}, title), corners);
  return make("figure", {}, picture, caption);
}

/** @param {Signs} signs */
function showWhy(signs) {
  const { why, selected, switches, position } = state;
  byId("cell").hidden = switches.noSpoilers || position.doubtful.length > 0;
  byId("cell-hint").hidden = selected !== null;
  byId("why").replaceChildren(...paragraphs(why?.lines ?? []));
  byId("layouts").replaceChildren(...(why?.layouts ?? []).map((each) => layoutFigure(signs, each)));
}

/** @param {() => Signs} signs */
export function startAnswer(signs) {
  watch(["position", "answer", "review", "startFor", "switches"], showVerdict);
  watch(["answer", "switches"], showEvidence);
  watch(["answer", "region"], showChosenRegion);
  watch(["why", "selected", "switches", "position", "dark"], () => showWhy(signs()));
}
