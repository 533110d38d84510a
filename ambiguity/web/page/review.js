/** The review of a replay or of a lost board, with a timeline to step through. */

/** @import { Step } from "./types.js" */
/** @import { View } from "./view.js" */

import { HIDDEN } from "./board.js";
import { button, byId, fill, make, setLines, setText } from "./dom.js";
import { goToMove, store } from "./store.js";
import { viewOf } from "./view.js";

const EDITED = "You have edited this position. Any step returns to the game.";

/** @param {View} view */
function placeIn({ steps, step }) {
  return step ? steps.indexOf(step) : steps.length - 1;
}

/** @param {number} place */
function goTo(place) {
  const { steps } = viewOf(store);
  const { board, source } = store.position;
  if (!steps[place]) return;
  if (!source?.hasMoves) {
    goToMove(steps[place].move, board);
    return;
  }
  const cells = Array(board.cells.length).fill(HIDDEN);
  for (const { changes = [] } of steps.slice(0, place + 1)) {
    for (const [cell, symbol] of changes) cells[cell] = symbol;
  }
  goToMove(steps[place].move, { ...store.position.asRead, cells: cells.join("") });
}

/** @type {Record<string, (steps: Step[], place: number) => number>} Where each button leads. */
const TARGETS = {
  "previous-guess": (steps, place) => steps.findLastIndex((step, n) => step.guess && n < place),
  "previous-step": (_, place) => place - 1,
  "next-step": (_, place) => place + 1,
  "next-guess": (steps, place) => steps.findIndex((step, n) => step.guess && n > place),
};

/**
 * @param {Step} step
 * @param {number} place
 */
function guessButton({ move, guess, fatal, lines }, place) {
  if (!guess) return [];
  const sign = make("span", { className: `guess ${fatal ? "fatal" : guess}` });
  const element = button(() => goTo(place), sign, String((move ?? 0) + 1));
  return [Object.assign(element, { ariaLabel: lines[0], title: lines[0] })];
}

/** @param {View} view */
export function showReview(view) {
  const { review, steps, step, isEdited } = view;
  const hasMoves = !!view.store.position.source?.hasMoves;
  byId("review").hidden = !review?.lines;
  setText("review-title", isEdited ? "Review of the game before your edit" : "Review");
  setLines("review-lines", review?.lines ?? []);
  byId("timeline").hidden = steps.length === 0;
  for (const part of document.querySelectorAll(".of-replay")) {
    part.toggleAttribute("hidden", !hasMoves);
  }
  fill("guesses", [steps], () => steps.flatMap(guessButton));
  const [slider, place] = [byId("slider", HTMLInputElement), placeIn(view)];
  const lines = isEdited ? [EDITED] : (step?.lines ?? []);
  Object.assign(slider, { max: steps.length - 1, value: place, ariaValueText: lines[0] });
  setText("step", lines.join(" "));
  for (const [id, target] of Object.entries(TARGETS)) {
    byId(id).ariaDisabled = String(!steps[target(steps, place)]);
  }
}

export function startReview() {
  const slider = byId("slider", HTMLInputElement);
  slider.oninput = () => goTo(slider.valueAsNumber);
  for (const [id, target] of Object.entries(TARGETS)) {
    byId(id).onclick = () => {
      const view = viewOf(store);
      goTo(target(view.steps, placeIn(view)));
    };
  }
}
