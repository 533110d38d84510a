/** A button for each symbol. It sets the selected cell, or else becomes the brush. */

/** @import { Signs } from "./signs.js" */

import { HIDDEN, SYMBOLS } from "./board.js";
import { button, byId } from "./dom.js";
import { setSelected } from "./editing.js";
import { Painter } from "./painter.js";
import { state, update, watch } from "./state.js";

const SIDE = 28;
/** @type {Record<string, string>} On the board both are empty, but their buttons must differ. */
const EMPTY_FACES = { 0: "0", "#": "·" };

/**
 * @param {Signs} signs
 * @param {(symbol: string) => void} act
 */
export function symbolButtons(signs, act) {
  const painter = new Painter(signs, SIDE);
  return SYMBOLS.map((symbol) => {
    const sign = signs.ofSymbol(symbol);
    const tile = painter.signTile({ ...sign, text: EMPTY_FACES[symbol] ?? sign.text });
    const names = { ariaLabel: sign.meaning, title: `${sign.meaning} (key ${symbol})` };
    return Object.assign(
      button(() => act(symbol), tile),
      names,
      { value: symbol },
    );
  });
}

/** @param {string} symbol */
function pick(symbol) {
  if (state.brush === null && state.selected !== null) setSelected(symbol);
  else update({ brush: symbol });
}

/** @param {() => Signs} signs */
export function startPalette(signs) {
  const [palette, select, paint] = [byId("palette"), byId("select"), byId("paint")];
  select.onclick = () => update({ brush: null });
  paint.onclick = () => update({ brush: state.brush ?? HIDDEN });
  watch(["dark"], () => palette.replaceChildren(...symbolButtons(signs(), pick)));
  watch(["dark", "brush"], () => {
    const { brush } = state;
    select.ariaPressed = String(brush === null);
    paint.ariaPressed = String(brush !== null);
    byId("board").classList.toggle("painting", brush !== null);
    for (const each of palette.querySelectorAll("button")) {
      each.ariaPressed = brush === null ? null : String(each.value === brush);
    }
  });
}
