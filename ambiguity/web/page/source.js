/** Say how a file was read or why it was not, and offer each way on as a button. */

/** @import { Choice, Input, Kind, Notice, Remark } from "./types.js" */
/** @import { View } from "./view.js" */

import { button, byId, fill, make, setText } from "./dom.js";
import {
  adjust,
  dismissNotice,
  judgeByCluesAlone,
  nameFatalCell,
  open,
  setReply,
  store,
} from "./store.js";

/**
 * Read an input again, with one more choice made. It holds for the present board of the file.
 * @param {Input} input
 * @param {Omit<Choice, "label">} choice
 */
export function choose(input, { means, value }) {
  open({ ...input, chosen: [...input.chosen, { means, value, section: input.section }] });
}

function askAgain() {
  for (const [kind, reply] of Object.entries(store.replies)) {
    if (reply?.failure) setReply(/** @type {Kind} */ (kind), undefined);
  }
}

/** @type {Record<string, () => void>} What a choice with no value does. */
const DEEDS = {
  total: () => byId("total").focus(),
  density: () => byId("density").focus(),
  start: () => adjust({ picksStart: true }),
  no_total: judgeByCluesAlone,
  again: askAgain,
  "no-fatal-cell": () => nameFatalCell(null),
};

/**
 * @param {Choice[]} choices
 * @param {Input | null} input
 */
export function choiceButtons(choices, input = null) {
  return choices.flatMap((choice) => {
    const deed = choice.value && input ? () => choose(input, choice) : DEEDS[choice.means];
    return deed ? [button(deed, choice.label)] : [];
  });
}

/**
 * @param {Remark} remark
 * @param {Input | null} input
 */
export function remarkElement({ text, choices }, input = null) {
  const buttons = make("div", { className: "row" }, ...choiceButtons(choices, input));
  return make("div", { className: "remark" }, make("p", {}, text), buttons);
}

/**
 * Return the field that picks a board, if the file has several.
 * @param {Input} input
 */
function pager(input) {
  const { boards } = input;
  if (boards < 2) return [];
  const [value, max] = [String(input.number), String(boards)];
  const field = make("input", { type: "number", required: true, min: "1", max, value });
  field.onchange = () => {
    if (field.reportValidity()) open({ ...input, number: field.valueAsNumber });
    else field.value = value;
  };
  return [make("label", {}, "Board ", field, ` of ${boards.toLocaleString("en")}`)];
}

/**
 * Return a screenshot with a frame around what was found, whose side in question stands out.
 * @param {NonNullable<Notice["picture"]>} picture
 */
function edgeFigure({ url, width, height, margin, side }) {
  const frame = make("span");
  frame.style.inset = [height, width].map((n) => `${(100 * margin) / (n + 2 * margin)}%`).join(" ");
  frame.style.setProperty(`border-${side}-width`, "5px");
  return make("figure", {}, make("img", { src: url, alt: "What was found" }), frame);
}

/** @param {Notice} notice */
function noticeElement(notice) {
  const { input, picture } = notice;
  const asks = notice.choices.some(({ value }) => value);
  // The page's own fields belong to the board that is shown, and not to this input.
  const choices = notice.choices.filter(({ value }) => value);
  const remark = remarkElement({ ...notice, choices }, input);
  if (input) {
    const title = `${input.name} ${asks ? "leaves a question" : "was not read"}.`;
    remark.firstElementChild?.prepend(make("strong", {}, title), " ");
    remark.lastElementChild?.append(...pager(input));
  }
  if (picture) remark.firstElementChild?.after(edgeFigure(picture));
  const dismissal = button(dismissNotice, "Dismiss");
  return make("div", { className: asks ? "notice" : "notice failure" }, remark, dismissal);
}

/** @param {View} view */
export function showSource({ store: { notice, position, switches }, questions }) {
  const { source } = position;
  fill("failure", [notice], () => (notice ? [noticeElement(notice)] : []));
  const cause = [...questions.values()].find(({ reply }) => reply.waitsFor)?.reply.waitsFor;
  setText("waiting", cause ? `${cause} The page keeps asking.` : "");
  fill("pager", [source, notice], () => (source ? pager(source.input) : []));
  byId("source").hidden = source === null;
  if (source === null) return;
  setText("source-name", `${source.input.name}, read as ${source.format}`);
  // A note may tell which flags the game crossed out.
  const notes = switches.noSpoilers ? [] : source.notes;
  fill("source-notes", notes, () => notes.map((note) => remarkElement(note, source.input)));
}
