/**
 * All that the page knows, and every action that changes it. Nothing else keeps a copy: what is
 * shown, asked, saved and written to the address is derived from this, in view.js.
 */

/** @import { Board, Input, Kind, Opened, Position, Reply, Store, Switches } from "./types.js" */

import {
  EXPLODED,
  emptyBoard,
  GIVEN_MINE,
  hasLeftReplay,
  haveOneSize,
  isFlag,
  positionOf,
  resized,
  SHOWN_MINE,
  shownBoard,
  withAll,
  withCells,
} from "./board.js";

const MOST_UNDONE = 200;

/** @type {Readonly<Store>} */
export let store = {
  position: positionOf(emptyBoard(9, 9, 10)),
  past: [],
  future: [],
  switches: { odds: false, advice: false, noSpoilers: false, ignoreFlags: false },
  opening: null,
  notice: null,
  attention: { to: "answer" },
  replies: {},
  selected: null,
  brush: null,
  region: null,
  reasonStep: null,
  hint: null,
  picksStart: false,
  showsScreenshot: true,
  saveAs: null,
  isDark: false,
};

let react = () => {};
let isDue = false;

/**
 * Call `listener` now, and whenever the running code has finished changing the store.
 * @param {() => void} listener
 */
export function follow(listener) {
  react = listener;
  react();
}

/** @param {Partial<Store>} changes */
function change(changes) {
  store = { ...store, ...changes };
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    react();
  });
}

// Moving between positions

/**
 * Every change of the position ends here. It outdates a file that is still being read.
 * @param {Position} position
 */
function arrive(position) {
  if (!haveOneSize(position.board, store.position.board)) change({ selected: null });
  change({ position, opening: null, picksStart: false });
}

/**
 * Go to a position in a step that can be undone.
 * @param {Position} position
 */
function commit(position) {
  change({ past: [...store.past, store.position].slice(-MOST_UNDONE), future: [] });
  arrive(position);
}

/**
 * Go to another board altogether. The first one of a visit leaves nothing to undo.
 * @param {Position} position
 */
export function startFrom(position, isFirst = false) {
  (isFirst ? arrive : commit)(position);
  const selected = position.doubtful[0] ?? null;
  change({ selected, brush: null, notice: null, attention: { to: "answer" } });
}

/**
 * @param {Position[]} past
 * @param {Position} position
 * @param {Position[]} future
 */
export function travel(past, position, future) {
  const [before, after] = [shownBoard(store.position), shownBoard(position)];
  const isAnEdit = haveOneSize(before, after) && position.source === store.position.source;
  const cell = after.cells.split("").findIndex((symbol, n) => symbol !== before.cells[n]);
  arrive(position);
  change({ past, future, notice: null });
  if (!isAnEdit) change({ attention: { to: "answer" } });
  else if (cell >= 0) change({ attention: { to: cell } });
}

export function undo() {
  const { past, position, future } = store;
  const previous = past.at(-1);
  if (previous) travel(past.slice(0, -1), previous, [position, ...future]);
}

export function redo() {
  const [next, ...future] = store.future;
  if (next) travel([...store.past, store.position], next, future);
}

/**
 * Go to a place in the game. That needs no undo, unless it leaves a board that the user made.
 * @param {number | null} move
 * @param {Board} board
 */
export function goToMove(move, board) {
  const go = hasLeftReplay(store.position) ? commit : arrive;
  go({ ...store.position, move, board, asRead: board });
  change({ selected: null, attention: { to: "move" } });
}

// Editing

/**
 * Return the position in which the doubtful ones of some cells were read as a symbol. The total
 * of a screenshot is its counter plus its flags, so it follows, unless the user has typed another.
 * @param {Position} position
 * @param {number[]} cells
 * @param {string} symbol
 * @returns {Position}
 */
function reread(position, cells, symbol) {
  const { board, asRead, doubtful } = position;
  const settled = doubtful.filter((cell) => cells.includes(cell));
  if (settled.length === 0) return position;
  const flagsBefore = settled.filter((cell) => isFlag(board.cells[cell])).length;
  const moreFlags = (isFlag(symbol) ? settled.length : 0) - flagsBefore;
  const total = asRead.total === null ? null : Math.max(asRead.total + moreFlags, 0);
  return {
    ...position,
    board: board.total === asRead.total ? { ...board, total } : board,
    asRead: { ...asRead, total },
    doubtful: doubtful.filter((cell) => !settled.includes(cell)),
  };
}

/**
 * Set cells, which also ends any doubt about them. Return whether that changed anything.
 * @param {number[]} cells
 * @param {string} symbol
 * @param {boolean} continues Whether this is one step for undo with the edit before.
 */
export function setCells(cells, symbol, continues = false) {
  const position = reread(store.position, cells, symbol);
  const shown = shownBoard(position).cells;
  const changed = cells.filter((cell) => shown[cell] !== symbol);
  const endsDoubt = position !== store.position;
  if (changed.length === 0 && !endsDoubt) return false;
  // Before the fatal move, a mine that the user has just drawn would not be seen.
  const drawsMine = [EXPLODED, SHOWN_MINE].includes(symbol) && !endsDoubt;
  const move = drawsMine && !position.source?.hasMoves ? null : position.move;
  const board = withCells(position.board, endsDoubt ? cells : changed, symbol);
  (continues ? arrive : commit)({ ...position, board, move });
  return true;
}

/**
 * Set the selected cell, with others perhaps. If it was in doubt, go on to the next that is.
 * @param {string} symbol
 * @param {number[]} others
 */
export function setSelected(symbol, others = []) {
  const { selected, position } = store;
  if (selected === null) return;
  setCells([selected, ...others], symbol);
  const doubts = position.doubtful.includes(selected) ? store.position.doubtful : [];
  select(doubts.find((cell) => cell > selected) ?? doubts[0] ?? selected);
}

export function acceptDoubts() {
  commit({ ...store.position, doubtful: [] });
}

/**
 * Say which mine ended the game, or that none did: then those that are shown are given.
 * @param {number | null} cell
 */
export function nameFatalCell(cell) {
  const { position } = store;
  const shown = withAll(position.board, EXPLODED, SHOWN_MINE);
  const board =
    cell === null ? withAll(shown, SHOWN_MINE, GIVEN_MINE) : withCells(shown, [cell], EXPLODED);
  commit({ ...position, board, move: position.source?.hasMoves ? position.move : 0 });
}

/** @param {number | null} total */
export function setTotal(total) {
  const { position } = store;
  if (total === position.board.total) return;
  commit({ ...position, board: { ...position.board, total }, byCluesAlone: false });
}

export function judgeByCluesAlone() {
  commit({ ...store.position, byCluesAlone: true });
}

/** @param {number | null} density */
export function setDensity(density) {
  if (density !== store.position.density) commit({ ...store.position, density });
}

/**
 * @param {{width: number, height: number}} size
 * @param {boolean} atTopLeft
 */
export function resize(size, atTopLeft) {
  const { position } = store;
  if (haveOneSize(size, position.board)) return;
  const { board, moved } = resized(position.board, size, atTopLeft);
  const doubtful = position.doubtful.map(moved).filter((cell) => cell !== null);
  // What the file said of its cells does not hold of this board.
  const dropped = { hasMoves: false, layout: null, lacksStart: false, screenshot: null };
  const source = position.source && { ...position.source, ...dropped, looks: [], notes: [] };
  commit({ ...position, board, doubtful, source });
}

// Files and answers

/**
 * Have an input read. The board stays until it is.
 * @param {Input} input
 */
export function open(input) {
  change({ opening: input, picksStart: false });
}

/**
 * Take what the server made of the input: its board, or else a question or a refusal.
 * @param {Opened & Pick<Reply, "failure">} reply
 */
export function finishOpening({ place, failure, board, doubtful, move, source }) {
  const { isFirst, ...input } = { .../** @type {Input} */ (store.opening), ...place };
  if (failure) {
    change({ notice: { ...failure, input }, opening: null });
    return;
  }
  // No choice reads a screenshot anew, and its file would crowd the tab's storage.
  if (source.screenshot) input.file = "";
  startFrom({ ...positionOf(board), doubtful, move, source: { ...source, input } }, isFirst);
}

export function dismissNotice() {
  change({ notice: null });
}

/** @param {string} text */
export function complain(text) {
  change({ notice: { text, choices: [], input: null } });
}

/**
 * Note what has come back for the question of one kind. Without a reply, it is asked again.
 * @param {Kind} kind
 * @param {Reply | undefined} reply
 */
export function setReply(kind, reply) {
  change({ replies: { ...store.replies, [kind]: reply } });
}

// What is shown

/** @param {number | null} cell */
export function select(cell) {
  change(cell === null ? { selected: null } : { selected: cell, attention: { to: cell } });
}

/** @param {Store["region"]} region */
export function pickRegion(region) {
  change(region ? { region, selected: null, attention: { to: region.cells[0] } } : { region });
}

/** @param {Store["reasonStep"]} reasonStep */
export function pickReasonStep(reasonStep) {
  change({ reasonStep });
  if (reasonStep) change({ attention: { to: [...reasonStep.safe, ...reasonStep.mines][0] } });
}

/** @param {number} stage Of the hint on the present position; 0 puts it away. */
export function setHint(stage) {
  change({ hint: { position: store.position, stage }, selected: null, attention: { to: "hint" } });
}

/** @param {Partial<Switches>} switches */
export function setSwitches(switches) {
  if (switches.advice && !store.switches.advice) change({ attention: { to: "advice" } });
  change({ switches: { ...store.switches, ...switches } });
}

/**
 * Change what bears on nothing else.
 * @param {Partial<Pick<Store, "brush" | "picksStart" | "showsScreenshot" | "saveAs" | "isDark"
 *   | "selected">>} changes
 */
export function adjust(changes) {
  change(changes);
}
