/** The review of a replay or of a lost board, with a timeline to step through. */

/** @import { Board, Review, Step } from "./types.js" */

import { EXPLODED, SHOWN_MINE } from "./board.js";
import { button, byId, paragraphs, setText } from "./dom.js";
import { commit, replace } from "./history.js";
import { Line } from "./server.js";
import { state, update, watch } from "./state.js";

const MARK_GAP = 2.2; // In percent of the timeline.
const EDITED = "You have edited the board. Any step returns to the game.";

/** @type {Line<Review>} */
const reviews = new Line("Reviewing the game");

/** Return the lost board that is under review, unless the game comes with its moves. */
function lostBoard() {
  const { board, doubtful, source, moment } = state.position;
  if (moment) return moment.lost;
  // Some games show the mines after a loss, but not which of them exploded.
  const showsMines = source?.screenshot && board.cells.includes(SHOWN_MINE);
  const isLost = showsMines || board.cells.includes(EXPLODED);
  return isLost && doubtful.length === 0 && !source?.hasMoves ? board : null;
}

/** Return the question that gives the review, or null if there is no game. */
function question() {
  const { source } = state.position;
  const board = lostBoard();
  if (state.switches.noSpoilers) return null;
  if (board) return { question: "review", board };
  if (!source?.hasMoves) return null;
  return { question: "review", file: source.input.file, chosen: source.input.chosen };
}

/**
 * @param {Board} blank
 * @param {Step[]} steps
 */
function boardAfter(blank, steps) {
  const cells = [...blank.cells];
  for (const { changes } of steps) for (const [cell, symbol] of changes) cells[cell] = symbol;
  return { ...blank, cells: cells.join("") };
}

/** @param {number} step */
function goTo(step) {
  const { review, position } = state;
  if (!review?.blank || !review.steps[step]) return;
  const board = boardAfter(review.blank, review.steps.slice(0, step + 1));
  // Steps within the game need no undo, but a board that the user made must not be lost.
  const go = position.moment ? replace : commit;
  go({ ...position, board, moment: { step, lost: lostBoard() } });
  update({ selected: null });
}

/** A board that is not on the timeline counts as its end. */
function presentStep() {
  return state.position.moment?.step ?? (state.review?.steps.length ?? 0) - 1;
}

/** @param {1 | -1} direction */
function guessTowards(direction) {
  const steps = state.review?.steps ?? [];
  for (let step = presentStep() + direction; steps[step]; step += direction) {
    if (steps[step].guess) return step;
  }
  return -1;
}

/**
 * Return a mark for each guess, above its place on the slider. Close ones are moved apart.
 * @param {Step[]} steps
 */
function guessMarks(steps) {
  const guesses = [...steps.entries()].filter(([, step]) => step.guess);
  const gap = Math.min(MARK_GAP, 100 / guesses.length);
  let left = -gap;
  return guesses.map(([place, { guess, fatal, lines }], n) => {
    const roomForOthers = gap * (guesses.length - 1 - n);
    left = Math.min(Math.max((100 * place) / (steps.length - 1), left + gap), 100 - roomForOthers);
    const mark = button(() => goTo(place));
    Object.assign(mark, { className: `guess ${guess}`, ariaLabel: lines[0], title: lines[0] });
    mark.classList.toggle("fatal", fatal);
    mark.style.left = `${left}%`;
    return mark;
  });
}

function showReview() {
  const { review } = state;
  const steps = review?.steps ?? [];
  byId("review").hidden = review === null;
  byId("review-lines").replaceChildren(...paragraphs(review?.lines ?? []));
  byId("timeline").hidden = steps.length === 0;
  byId("slider", HTMLInputElement).max = String(steps.length - 1);
  byId("guesses").replaceChildren(...guessMarks(steps));
}

/** @type {Record<string, () => number>} The step that each button leads to. */
const TARGETS = {
  "previous-guess": () => guessTowards(-1),
  "previous-step": () => presentStep() - 1,
  "next-step": () => presentStep() + 1,
  "next-guess": () => guessTowards(1),
};

function showStep() {
  const { review, position } = state;
  if (!review?.steps.length) return;
  const isEdited = position.moment === null && lostBoard() === null;
  const lines = isEdited ? [EDITED] : review.steps[presentStep()].lines;
  const slider = byId("slider", HTMLInputElement);
  slider.value = String(presentStep());
  slider.ariaValueText = lines[0];
  setText(byId("step"), lines.join(" "));
  for (const [id, target] of Object.entries(TARGETS)) {
    byId(id).ariaDisabled = String(!review.steps[target()]);
  }
}

/** @type {Board | string | null} The lost board or the file that was last asked about. */
let subject = null;

function followPosition() {
  const asked = question();
  const next = asked?.board ?? asked?.file ?? null;
  if (next !== subject) {
    subject = next;
    reviews.cancel();
    update({ review: null });
    if (asked === null) return;
    reviews.ask(
      asked,
      (review) => update({ review }),
      ({ text }) => update({ review: { lines: [text], blank: null, steps: [], start: 0 } }),
    );
  } else if (state.review && state.position.moment?.step === null) {
    goTo(state.review.start);
  }
}

export function startReview() {
  const slider = byId("slider", HTMLInputElement);
  slider.oninput = () => goTo(slider.valueAsNumber);
  for (const [id, target] of Object.entries(TARGETS)) byId(id).onclick = () => goTo(target());
  watch(["position", "switches", "review"], followPosition);
  watch(["review"], showReview);
  watch(["review", "position"], showStep);
}
