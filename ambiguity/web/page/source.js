/** Say how a file was read, or why it was not, and offer each other reading as a choice. */

/** @import { Choice, Input, Remark, Source } from "./types.js" */

import { button, byId, make, setText } from "./dom.js";
import { replace } from "./history.js";
import { choose } from "./opening.js";
import { state, update, watch } from "./state.js";

/**
 * @param {Input} input
 * @param {Choice} choice
 */
function numberField(input, { label, means }) {
  const value = input.chosen.findLast((chosen) => chosen.means === means)?.value ?? "1";
  const field = make("input", { type: "number", min: "1", value });
  field.onchange = () => choose(input, { means, value: field.value });
  return make("label", {}, `${label} `, field);
}

/**
 * @param {Input} input
 * @param {Choice} choice
 */
function controlsFor(input, choice) {
  const { control, label, means, options } = choice;
  if (control === "number") return [numberField(input, choice)];
  if (control === "cell") {
    return [button(() => update({ startFor: input }), label)];
  }
  const buttons = options.map(({ value, label }) =>
    button(() => choose(input, { means, value }), label),
  );
  return label ? [make("span", {}, label), ...buttons] : buttons;
}

/**
 * @param {Input | null} input
 * @param {Remark} remark
 */
function remarkElement(input, { text, choices }) {
  const element = make("div", { className: "remark" }, make("p", {}, text));
  if (input === null) return element;
  for (const choice of choices) {
    const controls = controlsFor(input, choice);
    element.append(make("div", { className: "row", role: "group" }, ...controls));
  }
  return element;
}

/**
 * @param {string} kind
 * @param {string} title
 * @param {HTMLElement} remark
 * @param {HTMLElement} dismissal
 */
function banner(kind, title, remark, dismissal) {
  if (title) remark.firstElementChild?.prepend(make("strong", {}, title), " ");
  return make("div", { className: `notice ${kind}` }, remark, dismissal);
}

/**
 * Replace an element's children. If one had the focus, a keyboard must not lose its place.
 * @param {string} id
 * @param {HTMLElement[]} children
 */
function fill(id, children) {
  const element = byId(id);
  const hadFocus = element.contains(document.activeElement);
  element.replaceChildren(...children);
  if (hadFocus) (element.querySelector("input") ?? byId("board")).focus({ preventScroll: true });
}

function showFailure() {
  const banners = [];
  if (state.notice) {
    const { input, remark } = state.notice;
    const title = input ? `${input.name} was not read.` : "";
    const dismissal = button(() => update({ notice: null }), "Dismiss");
    banners.push(banner("failure", title, remarkElement(input, remark), dismissal));
  }
  fill("failure", banners);
}

/**
 * Stop warning of a second reading. It comes back if the board proves inconsistent.
 * @param {Source} source
 * @param {Remark} kept
 */
function keepReading(source, kept) {
  const alternatives = source.alternatives.map((other) =>
    other === kept ? { ...other, likely: false } : other,
  );
  replace({ ...state.position, source: { ...source, alternatives } });
}

/** @param {Source | null} source */
function showWarnings(source) {
  const likely = source?.alternatives.filter((other) => other.likely) ?? [];
  const banners = likely.map((other) => {
    const from = /** @type {Source} */ (source);
    const keep = button(() => keepReading(from, other), "Keep it as it is");
    return banner("warning", "There is a second reading.", remarkElement(from.input, other), keep);
  });
  fill("warnings", banners);
}

/** @param {Source | null} source */
function showNotes(source) {
  byId("source").hidden = source === null;
  if (source === null) return;
  setText(byId("source-name"), `${source.input.name}, read as ${source.format}`);
  byId("screenshot-switch").hidden = source.screenshot === null;
  const notes = source.notes.map((note) => remarkElement(source.input, note));
  fill("source-notes", notes);
}

function showUnlikelyReadings() {
  const { source } = state.position;
  const remarks = [];
  if (source && state.answer?.verdict?.kind === "inconsistent") {
    for (const other of source.alternatives.filter(({ likely }) => !likely)) {
      const text = `The input has another reading. ${other.text}`;
      remarks.push(remarkElement(source.input, { ...other, text }));
    }
  }
  fill("other-readings", remarks);
}

export function startSource() {
  watch(["notice"], showFailure);
  watch(["answer"], showUnlikelyReadings);
  /** @type {Source | null} */
  let shown = null;
  watch(["position"], () => {
    if (state.position.source === shown) return;
    shown = state.position.source;
    showWarnings(shown);
    showNotes(shown);
  });
}
