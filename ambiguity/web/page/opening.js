/** Take whatever is pasted, dropped, picked or typed. The server does all the reading. */

/** @import { Setup } from "./types.js" */

import { byId, onPick } from "./dom.js";
import { followAddress } from "./keeping.js";
import { complain, open, store } from "./store.js";

const OWN_ADDRESS = /^\s*http:\/\/(?:127\.0\.0\.1|localhost)(?::\d+)?\/(#\S*)\s*$/;

let maxFileMb = 0;

/**
 * @param {string} name
 * @param {string} file In base64.
 */
function openFile(name, file, isFirst = false) {
  const place = { number: 1, boards: 1, section: "" };
  open({ id: crypto.randomUUID(), name, file, ...place, chosen: [], isFirst });
}

/**
 * @param {string} name
 * @param {Blob} blob
 */
function openBlob(name, blob) {
  if (blob.size > maxFileMb * 2 ** 20) {
    complain(`${name} is beyond the limit of ${maxFileMb} MB.`);
    return;
  }
  const [reader, { past }] = [new FileReader(), store];
  reader.onerror = () => complain(`${name} cannot be read as a file.`);
  reader.onload = () => {
    // A file that was slow to load must not undo what the user has done meanwhile.
    if (store.past === past) openFile(name, String(reader.result).split("base64,")[1] ?? "");
  };
  reader.readAsDataURL(new Blob([blob]));
}

/** @param {string} text */
function openText(text) {
  const address = OWN_ADDRESS.exec(text)?.[1];
  if (address) followAddress(address);
  else openBlob("Pasted text", new Blob([text]));
}

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function takeTransfer(event, data) {
  if (!data) return;
  const [{ files }, text] = [data, data.getData("text/plain")];
  const isInDialog = document.querySelector("dialog[open]") !== null;
  const isForField = event.target instanceof HTMLInputElement && /^\s*[\d.]{1,9}\s*$/.test(text);
  if (files.length === 0 && (isInDialog || (isForField && event.target.type === "number"))) return;
  event.preventDefault();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  // A spreadsheet offers its cells as a picture too, but as text they are read without doubt.
  if (files.length > 1) complain("The page shows one board, so give it one file at a time.");
  else if (files.length === 1 && !text.includes("\t")) openBlob(files[0].name, files[0]);
  else openText(text);
}

function listenToTransfers() {
  const { classList } = document.body;
  document.addEventListener("paste", (event) => takeTransfer(event, event.clipboardData));
  document.addEventListener("dragstart", (event) => {
    // No part of the page is meant as its input. Only a download may be dragged, to elsewhere.
    if (event.target !== byId("download")) event.preventDefault();
  });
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
 * @param {Setup} setup
 * @param {boolean} isBlank Whether there is no board yet, so that an example should open.
 */
export function startOpening(setup, isBlank) {
  maxFileMb = setup.maxFileMb;
  const [picker, text] = [byId("file", HTMLInputElement), byId("text", HTMLTextAreaElement)];
  byId("open").onclick = () => picker.click();
  picker.onchange = () => {
    for (const file of picker.files ?? []) openBlob(file.name, file);
    picker.value = ""; // Or the same file could not be picked again.
  };
  byId("paste").onclick = () => {
    byId("paste-dialog", HTMLDialogElement).showModal();
    text.select(); // The last text can still be mended, but a new one replaces it.
    if (store.notice?.input?.name !== "Pasted text") text.value = "";
  };
  byId("read-text").onclick = () => openText(text.value);
  listenToTransfers();
  /** @param {HTMLButtonElement} item */
  function openExample({ value, textContent }, isFirst = false) {
    openFile(textContent, btoa(setup.examples[value]), isFirst);
  }
  onPick(byId("examples", HTMLDetailsElement), openExample);
  if (isBlank) openExample(byId("first-example", HTMLButtonElement), true);
}
