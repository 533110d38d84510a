/** Keep the answer, and the reason for the selected cell, up to date with the board. */

/** @import { Answer, Why } from "./types.js" */

import { FLAG, HIDDEN } from "./board.js";
import { Line } from "./server.js";
import { state, update, watch } from "./state.js";

// The old answer stays for this long, so that a quick new one replaces it without a flicker.
const PATIENCE_MS = 150;
const WITH_REASONS = ["safe-move", "must-guess", "solved", "lost"];

/** @type {Line<Partial<Answer>>} */
const checks = new Line("Solving");
/** @type {Line<Why>} */
const reasons = new Line("Finding the reason");
let patience = 0;
/** @type {number | null} When the answer that is shown went out of date. */
let outdatedAt = null;

/** The flags of a recorded game are the player's beliefs, and never count as mines. */
export function flagsAreIgnored() {
  return state.switches.ignoreFlags || state.position.moment !== null;
}

/** Return the board and the switches, as most questions need them. */
export function aboutBoard() {
  return { ...state.switches, ignoreFlags: flagsAreIgnored(), board: state.position.board };
}

/** @param {Answer | null} answer */
function show(answer) {
  clearTimeout(patience);
  outdatedAt = null;
  update({ answer });
}

async function check() {
  clearTimeout(patience);
  update({ region: null });
  const { board, doubtful } = state.position;
  if (doubtful.length > 0 || state.startFor) {
    checks.cancel();
    show(null);
    return;
  }
  /** @type {Answer} */
  let answer = { board };
  let isSlow = false;
  outdatedAt ??= performance.now();
  const timeLeft = outdatedAt + PATIENCE_MS - performance.now();
  patience = setTimeout(() => {
    isSlow = true;
    show(answer);
  }, timeLeft);
  /** @param {Partial<Answer>} part */
  function add(part) {
    answer = { ...answer, ...part };
    if (isSlow) show(answer);
  }
  const question = { question: "check", ...aboutBoard() };
  if (await checks.ask(question, add, (failure) => add({ failure }))) show(answer);
}

/** Return the question on the selected cell, or null if there is none to ask yet. */
function questionOnCell() {
  const { position, selected, answer, switches } = state;
  if (selected === null || switches.noSpoilers || answer?.board !== position.board) return null;
  if (![HIDDEN, FLAG].includes(position.board.cells[selected])) return null;
  if (!WITH_REASONS.includes(answer.verdict?.kind ?? "")) return null;
  const ignoreFlags = flagsAreIgnored();
  return { question: "explain", board: position.board, ignoreFlags, cell: selected };
}

let lastQuestion = "";

function explain() {
  const question = questionOnCell();
  const text = JSON.stringify(question);
  if (text === lastQuestion) return;
  lastQuestion = text;
  reasons.cancel();
  update({ why: null });
  if (question === null) return;
  reasons.ask(
    question,
    (why) => update({ why }),
    ({ text }) => update({ why: { lines: [text], marks: null, layouts: [] } }),
  );
}

export function startAsking() {
  watch(["position", "switches", "startFor"], check);
  watch(["position", "switches", "selected", "answer"], explain);
}
