/** What each cell can look like: the renderer's colours and glyphs, suited to light or dark. */

/** @import { Glyph, Style } from "./types.js" */

/**
 * @typedef {object} Sign
 * @property {string} meaning
 * @property {string} colour
 * @property {string} ink
 * @property {Glyph} glyph
 * @property {string} text
 * @property {"clue" | "look" | "chance"} kind
 */

/** These keep the colour of the paper, so an envelope's shade shows on them. */
const SHADEABLE = ["FLAG", "BLANK"];

/**
 * Return a colour that page.css names, or "" if it names none for this colour scheme.
 * @param {string} name
 */
export function themeColour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

export class Signs {
  /** @type {Map<string, Sign>} */
  #made = new Map();

  /** @param {Style} style */
  constructor(style) {
    this.style = style;
    this.shade = themeColour("shade") || style.shade;
  }

  /**
   * Equal signs are one object, so that each is drawn only once.
   * @param {string} key
   * @param {() => Sign} make
   */
  #shared(key, make) {
    const sign = this.#made.get(key) ?? make();
    this.#made.set(key, sign);
    return sign;
  }

  /**
   * @param {string} name
   * @param {boolean} shaded
   */
  ofLook(name, shaded = false) {
    return this.#shared(`${name} ${shaded}`, () => {
      const { meaning, colour, glyph, letter } = this.style.looks[name];
      const themed = themeColour(`look-${name.toLowerCase()}`);
      const ink = themed ? themeColour("text") : this.style.ink;
      const face = shaded && SHADEABLE.includes(name) ? this.shade : themed || colour;
      return { meaning, colour: face, ink, glyph, text: letter, kind: "look" };
    });
  }

  /**
   * @param {string} symbol
   * @param {boolean} shaded
   */
  ofSymbol(symbol, shaded = false) {
    if (symbol in this.style.symbols) return this.ofLook(this.style.symbols[symbol], shaded);
    return this.#shared(`${symbol} ${shaded}`, () => ({
      meaning: `clue ${symbol}`,
      colour: shaded ? this.shade : themeColour("paper"),
      ink: themeColour("text"),
      glyph: [],
      text: symbol === "0" ? "" : symbol,
      kind: "clue",
    }));
  }

  /** @param {number} percent */
  ofChance(percent) {
    return this.#shared(`${percent}%`, () => {
      const heat = this.style.heat[percent];
      return { ...heat, meaning: "undetermined", glyph: [], kind: "chance" };
    });
  }

  /**
   * Return the colour for a part of a glyph.
   * @param {string} colour The renderer's.
   * @param {string} ink That of the sign which it is part of.
   */
  paintFor(colour, ink) {
    if (colour === this.style.ink) return ink;
    const isOnDarkPaper = ink !== this.style.ink;
    return (isOnDarkPaper && themeColour(`for-${colour.slice(1)}`)) || colour;
  }
}
