/** The fields, the switches, the palette, undo and redo, and the menu of empty boards. */

/** @import { Signs } from "./signs.js" */
/** @import { Setup, Switches } from "./types.js" */
/** @import { View } from "./view.js" */

import { emptyBoard, HIDDEN, MARK, positionOf, SYMBOLS } from "./board.js";
import { byId, fill, isOutdated, make, onPick } from "./dom.js";
import { Painter } from "./painter.js";
import * as actions from "./store.js";
import { store } from "./store.js";

const BUTTON_SIDE = 28;
/** @type {Record<string, string>} On the board both are empty, but their buttons must differ. */
const EMPTY_FACES = { 0: "0", "#": "·" };
/** @type {Record<string, string>} */
const KEYS = { [MARK]: "F", F: "G" };
const SWITCHES = /** @type {(keyof Switches)[]} */ (Object.keys(store.switches));

/** @type {Record<string, string>} What each field takes. */
const RULES = {
  width: "The width must be a whole number of at least 1.",
  height: "The height must be a whole number of at least 1.",
  total: "The total must be a whole number of mines, or empty if it is not known.",
  density: "The density must lie between 0 and 1, as in 0.2.",
};

/** @param {string} id */
function field(id) {
  return byId(id, HTMLInputElement);
}

/** @param {string} id */
function storedText(id) {
  const { board, density } = store.position;
  return String({ ...board, density }[id] ?? "");
}

/**
 * Act on the number in a field, or return why not.
 * @param {string} id
 * @param {number} maxCells
 */
function take(id, maxCells) {
  const { value, valueAsNumber, validity } = field(id);
  const number = value === "" ? null : valueAsNumber;
  if (!validity.valid) return RULES[id];
  if (id === "total") actions.setTotal(number);
  else if (id === "density") actions.setDensity(number);
  else {
    const { board } = store.position;
    const [width, height] =
      id === "width" ? [valueAsNumber, board.height] : [board.width, valueAsNumber];
    if (width * height > maxCells) {
      const limit = `${maxCells.toLocaleString("en")} cells`;
      return `A board of ${width}x${height} is beyond the limit of ${limit}.`;
    }
    actions.resize({ width, height }, byId("corner", HTMLSelectElement).value === "top-left");
  }
  return null;
}

/**
 * Ctrl+Z first takes back what is being typed, and then changes to the board.
 * @param {KeyboardEvent} event
 */
function undoByKey(event) {
  const [key, target] = [event.key.toLowerCase(), /** @type {Element} */ (event.target)];
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  if (target.closest("dialog[open]")) return;
  event.preventDefault();
  const { id } = target;
  if (id in RULES && field(id).value !== storedText(id)) field(id).value = storedText(id);
  else if (key === "y" || event.shiftKey) actions.redo();
  else actions.undo();
}

/**
 * @param {Signs} signs
 * @param {string[]} symbols
 * @param {(symbol: string, event: MouseEvent) => void} act
 */
export function symbolButtons(signs, symbols, act) {
  const painter = new Painter(signs, BUTTON_SIDE);
  return symbols.map((symbol) => {
    const sign = signs.ofSymbol(symbol);
    const tile = painter.signTile({ ...sign, text: EMPTY_FACES[symbol] ?? sign.text });
    const title = `${sign.meaning} (key ${KEYS[symbol] ?? symbol})`;
    const names = { ariaLabel: sign.meaning, title, value: symbol };
    return make("button", { type: "button", ...names, onclick: (e) => act(symbol, e) }, tile);
  });
}

/** @param {string} symbol */
function pick(symbol) {
  if (store.brush === null && store.selected !== null) actions.setSelected(symbol);
  else actions.adjust({ brush: symbol });
}

/** Fields follow the store at once, but what is being typed stays until its own value changes. */
export function showFields() {
  for (const id of Object.keys(RULES)) {
    if (isOutdated(id, [storedText(id)])) field(id).value = storedText(id);
  }
  for (const name of SWITCHES) field(name).checked = store.switches[name];
}

/**
 * @param {View} view
 * @param {Signs} signs
 */
export function showControls({ store: { switches, brush, past, future }, board }, signs) {
  field("odds").disabled = switches.noSpoilers;
  field("advice").disabled = switches.noSpoilers;
  byId("density-label").hidden = board.total !== null || !(switches.odds || switches.advice);
  // A button that is really disabled would drop the keyboard's focus.
  byId("undo").ariaDisabled = String(past.length === 0);
  byId("redo").ariaDisabled = String(future.length === 0);
  byId("select").ariaPressed = String(brush === null);
  byId("paint").ariaPressed = String(brush !== null);
  byId("board").classList.toggle("painting", brush !== null);
  fill("palette", [signs], () => symbolButtons(signs, SYMBOLS, pick));
  for (const each of byId("palette").querySelectorAll("button")) {
    each.ariaPressed = brush === null ? null : String(each.value === brush);
  }
}

/** @param {Setup["sizes"]} sizes */
function offerEmptyBoards(sizes) {
  for (const [name, [width, height, total]] of Object.entries(sizes)) {
    const title = name[0].toUpperCase() + name.slice(1);
    const text = `${title}: ${width}x${height}, ${total} mines`;
    byId("sizes").append(make("button", { type: "button", value: name }, text));
  }
  onPick(byId("new", HTMLDetailsElement), ({ value }) => {
    const { width, height, total } = store.position.board;
    actions.startFrom(positionOf(emptyBoard(...(sizes[value] ?? [width, height, total]))));
  });
}

/** @param {Setup} setup */
export function startControls({ sizes, maxCells }) {
  for (const id of Object.keys(RULES)) {
    field(id).onchange = () => {
      const refusal = take(id, maxCells);
      field(id).value = storedText(id);
      if (refusal) actions.complain(refusal);
      else if (store.notice?.input === null) actions.dismissNotice();
    };
  }
  for (const name of SWITCHES) {
    field(name).onchange = () => actions.setSwitches({ [name]: field(name).checked });
  }
  byId("select").onclick = () => actions.adjust({ brush: null });
  byId("paint").onclick = () => actions.adjust({ brush: store.brush ?? HIDDEN });
  byId("undo").onclick = actions.undo;
  byId("redo").onclick = actions.redo;
  document.addEventListener("keydown", undoByKey);
  offerEmptyBoards(sizes);
}
