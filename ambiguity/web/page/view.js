/**
 * Derive from the store which questions the page has, and which answers it may show.
 *
 * The only way to an answer is through its question, so none can be shown beside another board.
 */

/** @import { Answers, Kind, Question, Reply, Step, Store } from "./types.js" */

import {
  EXPLODED,
  GIVEN_MINE,
  hasLeftReplay,
  isCovered,
  isLostBoard,
  MARK,
  SHOWN_MINE,
  shownBoard,
  withAll,
} from "./board.js";
import { headlineOf } from "./headline.js";
import { sceneOf } from "./scene.js";

/** @typedef {ReturnType<typeof answersOf>} Answered */
/** @typedef {ReturnType<typeof viewOf>} View */

const IN_PLAY = ["safe-move", "must-guess"];
const WITH_REASONS = [...IN_PLAY, "solved", "unknown"];

/** @type {Step[]} A lost board has these two even when it gets no review. */
const BARE_STEPS = [
  { move: 0, lines: ["Before the fatal move."], outlines: [], guess: null, fatal: false },
  { move: null, lines: ["The last position."], outlines: [], guess: null, fatal: false },
];

/** The questions that one state of the store gives rise to. */
class Questions {
  /** @type {Map<Kind, Question>} */
  asked = new Map();
  #replies;

  /** @param {Store} store */
  constructor({ replies }) {
    this.#replies = replies;
  }

  /**
   * Put a question, and return what has come back for it so far.
   * @template {Kind} K
   * @param {K} kind
   * @param {object} fields
   * @returns {Reply & Partial<Answers[K]>}
   */
  ask(kind, fields) {
    // An input's `id` stands for its file, which may be huge.
    const key = JSON.stringify(fields, (name, value) => (name === "file" ? undefined : value));
    const known = this.#replies[kind];
    const reply = known?.key === key ? known : { key };
    this.asked.set(kind, { fields, reply });
    return /** @type {Reply & Partial<Answers[K]>} */ (reply);
  }
}

/**
 * @param {Store} store
 * @param {Questions} questions
 */
function gameOf({ position, switches }, questions) {
  const { board, source, move, byCluesAlone } = position;
  let review = null;
  if (switches.noSpoilers) return { review, steps: [], step: null };
  if (source?.hasMoves) review = questions.ask("review", source.input);
  else if (isLostBoard(position)) review = questions.ask("review", { board, byCluesAlone });
  const steps = review?.steps ?? (isLostBoard(position) ? BARE_STEPS : []);
  return { review, steps, step: steps.find((step) => step.move === move) ?? null };
}

/**
 * @param {Store} store
 * @param {Questions} questions
 */
function answersOf(store, questions) {
  const { position, switches, selected } = store;
  const { source, doubtful } = position;
  const { noSpoilers, ignoreFlags } = switches;
  const board = shownBoard(position);
  const flagged = ignoreFlags ? withAll(board, GIVEN_MINE, MARK) : board;
  const judged = { ...flagged, isPlayed: board.isPlayed && !position.byCluesAlone };
  const needsStart = store.picksStart || (!!source?.lacksStart && !/[^HP]/.test(board.cells));
  const isReady = doubtful.length === 0 && !needsStart;
  const check = isReady ? questions.ask("check", { board: judged, noSpoilers }) : null;
  const verdict = check?.verdict?.kind ?? "";
  const game = gameOf(store, questions);
  // A game shows its mines only once it is over, so to reason from them would be hindsight.
  const showsMines = board.cells.includes(SHOWN_MINE) && !board.cells.includes(EXPLODED);
  const needsFatalCell =
    (showsMines && (IN_PLAY.includes(verdict) || !!check?.failure)) ||
    !!game.review?.failure?.choices.some(({ means }) => means === "cell");
  const isOpen = !noSpoilers && !needsFatalCell && verdict !== "lost";
  const isStuckPart = !!board.isPart && verdict === "unknown";
  const weighs = isOpen && (IN_PLAY.includes(verdict) || isStuckPart);
  const weighing = { board: judged, density: board.total === null ? position.density : null };
  const explains =
    isOpen &&
    WITH_REASONS.includes(verdict) &&
    selected !== null &&
    isCovered(board.cells[selected]);
  const evidence = (isOpen && check?.evidence) || null;
  const cell = { board: judged, cell: selected, timedOut: verdict === "unknown" };
  const why = explains ? questions.ask("explain", cell) : null;
  const offersHint = IN_PLAY.includes(verdict) && !needsFatalCell;
  const hintStage = offersHint && store.hint?.position === position ? store.hint.stage : 0;
  const hasMove = verdict === "safe-move";
  const hint = hasMove && hintStage > 1 ? questions.ask("hint", { board: judged }) : null;
  const reason = why ?? (hintStage > 2 ? hint : null);
  return {
    ...game,
    board,
    judged,
    needsStart,
    needsFatalCell,
    isEdited: hasLeftReplay(position),
    check,
    evidence,
    region: evidence?.regions.find((region) => region === store.region) ?? null,
    odds: weighs && switches.odds ? questions.ask("odds", weighing) : null,
    advice: weighs && switches.advice ? questions.ask("advice", weighing) : null,
    why,
    offersHint,
    hasMove,
    hintStage,
    hint,
    reason,
    reasonStep: reason?.steps?.find((step) => step === store.reasonStep) ?? null,
  };
}

/** @param {Store} store */
export function viewOf(store) {
  const { position, opening, saveAs } = store;
  const { noSpoilers } = store.switches;
  const questions = new Questions(store);
  const answers = answersOf(store, questions);
  const [scene, headline] = [sceneOf(store, answers), headlineOf(store, answers)];
  if (opening) questions.ask("open", opening);
  let saved = null;
  if (saveAs !== null && position.doubtful.length === 0) {
    const [what, to] = saveAs.split(" ");
    if (what === "picture") {
      // A picture of a huge board shows the part around this.
      const cell = store.selected ?? scene.outlines.at(-1)?.cells[0];
      const focus = [cell ?? answers.evidence?.marks.focus ?? 0];
      saved = questions.ask("picture", { ...scene, regions: [], title: headline.text, focus, to });
    } else if (what === "state")
      saved = questions.ask("convert", { board: answers.judged, to, noSpoilers });
    else if (!noSpoilers) {
      const layout = position.source?.layout;
      saved = questions.ask("convert", { board: position.board, to, layout, wantsLayout: true });
    }
  }
  return { ...answers, store, scene, headline, saved, questions: questions.asked };
}
