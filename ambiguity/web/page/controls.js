/** The fields for the size and the total, the menu of empty boards, and the switches. */

/** @import { Setup, Switches } from "./types.js" */

import { flagsAreIgnored } from "./asking.js";
import { emptyBoard, haveOneSize, resized } from "./board.js";
import { byId, make, onPick } from "./dom.js";
import { commit, startFrom } from "./history.js";
import { complain } from "./notices.js";
import { state, update, watch } from "./state.js";

/** @param {string} id */
function field(id) {
  return byId(id, HTMLInputElement);
}

function showFields() {
  const { width, height, total } = state.position.board;
  field("width").value = String(width);
  field("height").value = String(height);
  field("total").value = String(total ?? "");
}

/** @param {string} text */
function refuse(text) {
  complain(text);
  showFields();
}

/** @param {number} maxCells */
function resize(maxCells) {
  const size = { width: field("width").valueAsNumber, height: field("height").valueAsNumber };
  if (!field("width").validity.valid || !field("height").validity.valid) {
    refuse("The width and the height must be whole numbers of at least 1.");
  } else if (size.width * size.height > maxCells) {
    const limit = `${maxCells.toLocaleString("en")} cells`;
    refuse(`A board of ${size.width}x${size.height} is beyond the limit of ${limit}.`);
  } else if (!haveOneSize(size, state.position.board)) {
    const { position } = state;
    const atTopLeft = byId("corner", HTMLSelectElement).value === "top-left";
    const { board, moved } = resized(position.board, size, atTopLeft);
    const doubtful = position.doubtful.map(moved).filter((cell) => cell !== null);
    commit({ ...position, board, doubtful, moment: null });
  }
}

function setTotal() {
  const { value, valueAsNumber, validity } = field("total");
  if (!validity.valid) {
    refuse("The total must be a whole number of mines, or empty if it is not known.");
    return;
  }
  const { position } = state;
  const total = value === "" ? null : valueAsNumber;
  // The total of a lost board is that of its whole review.
  const board = { ...(position.moment?.lost ?? position.board), total };
  commit({ ...position, board, moment: null });
}

/** @param {Setup["sizes"]} sizes */
function offerEmptyBoards(sizes) {
  for (const [name, [width, height, total]] of Object.entries(sizes)) {
    const title = name[0].toUpperCase() + name.slice(1);
    const text = `${title}: ${width}x${height}, ${total} mines`;
    byId("sizes").append(make("button", { type: "button", value: name }, text));
  }
  onPick(byId("new", HTMLDetailsElement), ({ value }) => {
    const { width, height, total } = state.position.board;
    startFrom(value in sizes ? emptyBoard(...sizes[value]) : emptyBoard(width, height, total));
  });
}

function startSwitches() {
  const names = /** @type {(keyof Switches)[]} */ (Object.keys(state.switches));
  for (const name of names) {
    const box = field(name);
    box.onchange = () => update({ switches: { ...state.switches, [name]: box.checked } });
  }
  watch(["switches", "position"], () => {
    const { switches, position } = state;
    for (const name of names) field(name).checked = switches[name];
    field("odds").disabled = switches.noSpoilers;
    field("advice").disabled = switches.noSpoilers;
    field("ignoreFlags").checked = flagsAreIgnored();
    field("ignoreFlags").disabled = position.moment !== null;
  });
}

/** @param {Setup} setup */
export function startControls({ sizes, maxCells }) {
  field("width").onchange = () => resize(maxCells);
  field("height").onchange = () => resize(maxCells);
  field("total").onchange = setTotal;
  watch(["position"], showFields);
  offerEmptyBoards(sizes);
  startSwitches();
}
