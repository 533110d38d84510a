/** The first thing to read: what the page must know to go on, or else what the user came to learn. */

/** @import { Choice, Position, Store } from "./types.js" */
/** @import { Answered } from "./view.js" */

import { isLostBoard } from "./board.js";

/**
 * @typedef {object} Headline
 * @property {string} kind For page.css.
 * @property {string} text
 * @property {string} [aside] A second line.
 * @property {Choice[]} [choices]
 */

const REWOUND = "This is the board before the fatal move.";
const NONE_EXPLODED = { label: "None: they are given mines", means: "no-fatal-cell", value: "" };

/**
 * @param {Answered} answers
 * @returns {Headline}
 */
function verdictOf({ check, evidence }) {
  if (check?.verdict?.kind === "inconsistent")
    return { ...check.verdict, aside: evidence?.lines[0] };
  if (check?.verdict) return check.verdict;
  if (check?.failure) return { kind: "unknown", ...check.failure };
  return { kind: "pending", text: check?.waitsFor ? "Waiting for the server…" : "Solving…" };
}

/**
 * @param {Position} position
 * @param {Answered} answers
 * @returns {Headline}
 */
function headlineOfBoard(position, answers) {
  const { review, step, isEdited } = answers;
  const doubts = position.doubtful.length;
  if (doubts > 0) {
    const cells = doubts === 1 ? "1 cell is" : `${doubts} cells are`;
    const text = `${cells} in doubt. The answer follows once you have looked.`;
    return { kind: "unknown", text };
  }
  if (answers.needsStart) return { kind: "unknown", text: "Click the cell that is opened first." };
  if (answers.needsFatalCell) {
    const text = "Which mine ended the game? Click it.";
    return { kind: "unknown", text, choices: [NONE_EXPLODED] };
  }
  const verdict = verdictOf(answers);
  if (isEdited) return { ...verdict, aside: "This is your edit, and no position of the game." };
  if (!review) {
    if (position.byCluesAlone) return { ...verdict, aside: "This is by the clues alone." };
    const isRewound = isLostBoard(position) && position.move !== null;
    return isRewound ? { ...verdict, aside: REWOUND } : verdict;
  }
  if (review.failure) {
    return verdict.kind === "inconsistent" ? verdict : { kind: "unknown", ...review.failure };
  }
  if (!review.isDone) {
    const text = review.waitsFor ? "Waiting for the server…" : "Reviewing the game…";
    return { kind: "pending", text };
  }
  if (!review.summary) return verdict;
  if (position.move === null) return review.summary;
  const aside = step?.fatal ? REWOUND : `Before move ${position.move + 1}: ${verdict.text}`;
  return { ...review.summary, aside };
}

/**
 * @param {Store} store
 * @param {Answered} answers
 * @returns {Headline}
 */
export function headlineOf({ position, notice }, answers) {
  const headline = headlineOfBoard(position, answers);
  // Below a file that was not read, it must not pass for the answer on that file.
  return notice?.input ? { ...headline, aside: "This is still the earlier board." } : headline;
}
