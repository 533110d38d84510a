/** Take the board away: as a picture, in a format of `convert`, or as an address. */

/** @import { Setup } from "./types.js" */
/** @import { View } from "./view.js" */

import { addressOf } from "./address.js";
import { byId, isOutdated, make, setLines, setText } from "./dom.js";
import { adjust } from "./store.js";

const IN_DOUBT = "Some cells are still in doubt, and only the address can mark them.";
const SPOILS = "The layout would give the mines away. Switch No spoilers off to save it.";

/** @param {View} view */
function notesOf({ saved, store }) {
  if (!saved) return [store.position.doubtful.length > 0 ? IN_DOUBT : SPOILS];
  return saved.notes ?? [saved.failure?.text ?? saved.waitsFor ?? "Writing…"];
}

/** @param {View} view */
export function showSaving(view) {
  const { saved, store } = view;
  if (!isOutdated("saving", [store.saveAs, saved]) || store.saveAs === null) return;
  const address = addressOf(store.position, store.switches);
  byId("address", HTMLInputElement).value = new URL(address, location.href).href;
  const [link, text] = [
    byId("download", HTMLAnchorElement),
    byId("saved-text", HTMLTextAreaElement),
  ];
  setLines("save-notes", notesOf(view));
  setText("copied", "");
  text.value = saved?.text ?? "";
  text.hidden = !saved?.text;
  byId("copy-text").hidden = text.hidden;
  URL.revokeObjectURL(link.href);
  link.hidden = !saved?.file;
  if (!saved?.file) return;
  const bytes = Uint8Array.from(atob(saved.file), (character) => character.charCodeAt(0));
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = `board${saved.suffix}`;
  setText("download", `Download ${link.download}`);
}

/**
 * @param {string} buttonId
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
function copyOnClick(buttonId, field) {
  byId(buttonId).onclick = () => {
    field.select();
    navigator.clipboard.writeText(field.value).then(
      () => setText("copied", "Copied."),
      () => setText("copied", "The browser allows no copying here, so use Ctrl+C."),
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
  const [dialog, list] = [
    byId("save-dialog", HTMLDialogElement),
    byId("save-as", HTMLSelectElement),
  ];
  list.append(
    optionGroup("A picture of the answer", "picture", pictures),
    optionGroup("The position that is shown", "state", stateFormats),
    optionGroup("The layout of mines, where it is known", "layout", layoutFormats),
    optionGroup("A proof of the verdict", "state", { certificate: "Certificate (zip)" }),
  );
  const follow = () => adjust({ saveAs: dialog.open ? list.value : null });
  list.onchange = follow;
  dialog.onclose = follow;
  byId("save").onclick = () => {
    dialog.showModal();
    follow();
  };
  copyOnClick("copy-address", byId("address", HTMLInputElement));
  copyOnClick("copy-text", byId("saved-text", HTMLTextAreaElement));
}
