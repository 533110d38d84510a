/** Show that slow work is running. */

import { byId, setText } from "./dom.js";

const SLOW_MS = 200;
const COMPILING = "Compiling the engine for this board. The first time takes a minute or two";
const WARMING_POLL_MS = 2000;
const USUAL_WARMING_MS = 8000; // Loading what is already compiled is not worth a word.

/** @type {Set<{text: string}>} */
const slowWork = new Set();

function render() {
  const texts = new Set([...slowWork].map(({ text }) => `${text}…`));
  setText(byId("activity"), [...texts].join(" "));
}

/**
 * Show a text from when the work proves slow until it ends.
 * @param {string} text
 */
export function showWork(text) {
  const work = { text };
  const timer = setTimeout(() => {
    slowWork.add(work);
    render();
  }, SLOW_MS);
  return {
    /** @param {boolean} compiling */
    setCompiling(compiling) {
      work.text = compiling ? COMPILING : text;
      render();
    },
    end() {
      clearTimeout(timer);
      slowWork.delete(work);
      render();
    },
  };
}

/** Say so for as long as the server compiles in the background. */
export async function followWarming() {
  const response = await fetch("status").catch(() => null);
  const warming = response?.ok && (await response.json()).warming;
  byId("warming").hidden = !warming || performance.now() < USUAL_WARMING_MS;
  if (warming) setTimeout(followWarming, WARMING_POLL_MS);
}
