/** Take the board away: as a picture, in a format of `convert`, or as an address. */

/** @import { Download, Setup } from "./types.js" */

import { addressOf } from "./address.js";
import { aboutBoard } from "./asking.js";
import { byId, make, paragraphs, setText } from "./dom.js";
import { Line } from "./server.js";
import { state } from "./state.js";

const IN_DOUBT = "Some cells are still in doubt, and only the address can mark them.";

/** @type {Line<Download>} */
const downloads = new Line("Writing");

/** @param {string[]} lines */
function tell(lines) {
  byId("save-notes").replaceChildren(...paragraphs(lines));
}

/** @param {Download | null} download */
function offer(download) {
  const link = byId("download", HTMLAnchorElement);
  const text = byId("saved-text", HTMLTextAreaElement);
  URL.revokeObjectURL(link.href);
  link.hidden = download === null;
  text.hidden = !download?.text;
  byId("copy-text").hidden = text.hidden;
  if (download === null) return;
  const bytes = Uint8Array.from(atob(download.file), (character) => character.charCodeAt(0));
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = `board${download.suffix}`;
  setText(link, `Download ${link.download}`);
  text.value = download.text ?? "";
  tell(download.notes);
}

function write() {
  const [kind, to] = byId("save-as", HTMLSelectElement).value.split(" ");
  const { source, doubtful } = state.position;
  const question = {
    ...aboutBoard(),
    question: kind === "picture" ? "picture" : "convert",
    layout: kind === "layout" ? source?.layout : null,
    wantsLayout: kind === "layout",
    to,
  };
  offer(null);
  tell([doubtful.length > 0 ? IN_DOUBT : "Writing…"]);
  if (doubtful.length === 0) downloads.ask(question, offer, ({ text }) => tell([text]));
}

/**
 * @param {string} buttonId
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
function copyOnClick(buttonId, field) {
  byId(buttonId).onclick = () => {
    field.select();
    navigator.clipboard.writeText(field.value).then(
      () => setText(byId("copied"), "Copied."),
      () => setText(byId("copied"), "The browser allows no copying here, so use Ctrl+C."),
    );
  };
}

/**
 * @param {string} label
 * @param {string} kind
 * @param {Record<string, string>} titles
 */
function optionGroup(label, kind, titles) {
  const options = Object.entries(titles).map(([name, title]) =>
    make("option", { value: `${kind} ${name}` }, title),
  );
  return make("optgroup", { label }, ...options);
}

/** @param {Setup} setup */
export function startSaving({ pictures, stateFormats, layoutFormats }) {
  const dialog = byId("save-dialog", HTMLDialogElement);
  const address = byId("address", HTMLInputElement);
  byId("save-as").append(
    optionGroup("A picture of the answer", "picture", pictures),
    optionGroup("This position", "state", stateFormats),
    optionGroup("The layout of mines, where it is known", "layout", layoutFormats),
  );
  byId("save-as").onchange = write;
  copyOnClick("copy-address", address);
  copyOnClick("copy-text", byId("saved-text", HTMLTextAreaElement));
  dialog.addEventListener("close", () => downloads.cancel());
  byId("save").onclick = () => {
    address.value = new URL(addressOf(state.position, state.switches), location.href).href;
    setText(byId("copied"), "");
    dialog.showModal();
    write();
  };
}
