/** Open whatever is pasted, dropped, picked or typed. The server does all the reading. */

/** @import { Board, Chosen, Input, Source } from "./types.js" */

import { byId, isTyping, onPick } from "./dom.js";
import { commit, replace } from "./history.js";
import { complain } from "./notices.js";
import { Line } from "./server.js";
import { state, update, watch } from "./state.js";

/** @type {Line<{board: Board, doubtful: number[], source: Omit<Source, "input">}>} */
const readings = new Line("Reading");
let maxFileMb = 0;
/** Counts what the user has done, so that a file which is slow to load never undoes any of it. */
let latest = 0;

function cancelOpening() {
  latest++;
  readings.cancel();
}

/** @param {Input} input */
function open(input, go = commit) {
  const { file, chosen } = input;
  readings.ask(
    { question: "open", file, chosen },
    ({ board, doubtful, source }) => {
      const moment = source.hasMoves ? { step: null, lost: null } : null;
      // No choice reads a screenshot anew, and its file would crowd the tab's storage.
      const kept = source.screenshot ? { ...input, file: "" } : input;
      go({ board, doubtful, source: { ...source, input: kept }, moment });
      update({ selected: doubtful[0] ?? null, brush: null });
    },
    (remark) => update({ notice: { input, remark } }),
  );
}

/**
 * Read an input again, with one more choice made.
 * @param {Input} input
 * @param {Chosen} choice
 */
export function choose(input, choice) {
  // What was chosen for one board of a file says nothing of the next.
  const isKept = (/** @type {Chosen} */ { means }) =>
    choice.means !== "board" || !["start", "total"].includes(means);
  open({ ...input, chosen: [...input.chosen.filter(isKept), choice] });
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(new Blob([blob]));
  });
}

/**
 * @param {string} name
 * @param {Blob | Promise<Blob>} content
 */
async function openBlob(name, content, go = commit) {
  cancelOpening();
  const turn = latest;
  try {
    const blob = await content;
    if (blob.size > maxFileMb * 2 ** 20) {
      complain(`${name} is beyond the limit of ${maxFileMb} MB.`);
      return;
    }
    const file = await base64Of(blob);
    if (turn === latest) open({ name, file, chosen: [] }, go);
  } catch {
    complain(`${name} cannot be read as a file.`);
  }
}

/** @param {string} text */
function openText(text) {
  if (text.startsWith(`${location.origin}/#`)) location.hash = new URL(text).hash;
  else openBlob("Pasted text", new Blob([text]));
}

/** @param {DataTransfer} data */
function openTransfer(data) {
  const { files } = data;
  const text = data.getData("text/plain");
  // A spreadsheet offers its cells as a picture too, but as text they are read without doubt.
  const isTable = text.includes("\t");
  if (files.length > 1) complain("The page shows one board, so give it one file at a time.");
  else if (files.length === 1 && !isTable) openBlob(files[0].name, files[0]);
  else openText(text);
}

/** @param {HTMLButtonElement} item */
function openExample({ value, textContent }, go = commit) {
  const content = fetch(`examples/${value}.txt`).then((response) => response.blob());
  openBlob(textContent, content, go);
}

export function openFirstExample() {
  openExample(byId("first-example", HTMLButtonElement), replace);
}

function listenToDrops() {
  const { classList } = document.body;
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    classList.add("dropping");
  });
  document.addEventListener("dragleave", () => classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    classList.remove("dropping");
    takeTransfer(event, event.dataTransfer);
  });
}

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function takeTransfer(event, data) {
  if (!data) return;
  const isInDialog = document.querySelector("dialog[open]") !== null;
  const isNumberForField = isTyping(event) && /^\d{1,9}$/.test(data.getData("text/plain").trim());
  if (data.files.length === 0 && (isInDialog || isNumberForField)) return;
  event.preventDefault();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  openTransfer(data);
}

/** @param {number} mostMb */
export function startOpening(mostMb) {
  maxFileMb = mostMb;
  const [picker, dialog] = [
    byId("file", HTMLInputElement),
    byId("paste-dialog", HTMLDialogElement),
  ];
  byId("open").onclick = () => picker.click();
  picker.onchange = () => {
    for (const file of picker.files ?? []) openBlob(file.name, file);
    picker.value = ""; // Or the same file could not be picked again.
  };
  byId("paste").onclick = () => dialog.showModal();
  byId("read-text").onclick = () => openText(byId("text", HTMLTextAreaElement).value);
  document.addEventListener("paste", (event) => takeTransfer(event, event.clipboardData));
  listenToDrops();
  onPick(byId("examples", HTMLDetailsElement), openExample);
  watch(["past"], cancelOpening);
  watch(["position"], () => {
    const { source, board } = state.position;
    const needsStart = source?.lacksStart && !/[^H]/.test(board.cells);
    update({ startFor: needsStart ? source.input : null });
  });
}
