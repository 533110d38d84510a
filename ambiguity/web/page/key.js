/** The key below the board, with an entry for each mark that is on it. */

/** @import { Scene } from "./scene.js" */
/** @import { Signs } from "./signs.js" */

import { byId, make } from "./dom.js";
import { Painter } from "./painter.js";

const SIDE = 20;

/** @type {Painter | null} It keeps its tiles from one scene to the next. */
let painter = null;

/**
 * @param {Signs} signs
 * @param {Scene} scene
 */
export function showKey(signs, scene) {
  if (painter?.signs !== signs) painter = new Painter(signs, SIDE);
  /** @type {Map<string, HTMLElement>} */
  const entries = new Map();
  const used = [...new Set(scene.signs)];
  for (const [name, { meaning }] of Object.entries(signs.style.looks)) {
    const sign = signs.ofLook(name);
    const isUsed = used.includes(sign) || used.includes(signs.ofLook(name, true));
    if (isUsed) entries.set(meaning, painter.signTile(sign));
    const flagged = signs.ofFlagOn(name);
    if (used.includes(flagged)) entries.set(flagged.meaning, painter.signTile(flagged));
  }
  const chance = used.find(({ kind }) => kind === "chance");
  if (chance) entries.set("chance of a mine in %", painter.signTile(chance));
  if (scene.regions.length > 0) entries.set("region", make("span", { className: "region-sign" }));
  if (scene.shaded.size > 0) entries.set("envelope", painter.signTile(signs.ofSymbol("0", true)));
  for (const { name, meaning } of scene.outlines) entries.set(meaning, painter.outlineTile(name));
  if (scene.doubtful.length > 0) entries.set("in doubt", painter.outlineTile("DOUBTFUL"));
  const items = [...entries].map(([meaning, sign]) => make("li", {}, sign, meaning));
  byId("key").replaceChildren(...items);
}
