/** What each cell can look like: the renderer's colours and glyphs, suited to light or dark. */

/** @import { Scene } from "./scene.js" */
/** @import { Glyph, Style } from "./types.js" */

import { GIVEN_MINE, MARK, SYMBOLS } from "./board.js";

/**
 * @typedef {object} Sign
 * @property {string} meaning
 * @property {string} colour
 * @property {string} ink
 * @property {Glyph} glyph
 * @property {string} text
 * @property {"clue" | "look" | "chance"} kind
 * @property {Sign} [unshaded]
 */

/** The shade shows on these, and on clues. Other looks keep a colour of their own. */
const SHADEABLE = ["FLAG", "BLANK", "HIDDEN_MINE", "HIDDEN_EMPTY"];
/** @type {Record<string, string>} What each flag is before any answer has judged it. */
const FLAG_MEANINGS = { [MARK]: "flag", [GIVEN_MINE]: "given mine" };

export class Signs {
  /** @type {Map<string, Sign>} */
  #made = new Map();
  /** @type {Map<string, string>} */
  #colours = new Map();

  /** @param {Style} style */
  constructor(style) {
    this.style = style;
    this.shade = this.colour("shade") || style.shade;
  }

  /**
   * Return a colour that theme.css names, or "" if it names none for this colour scheme.
   * @param {string} name
   */
  colour(name) {
    const colour =
      this.#colours.get(name) ??
      getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
    this.#colours.set(name, colour);
    return colour;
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
   * @returns {Sign}
   */
  ofLook(name, shaded = false) {
    return this.#shared(`${name} ${shaded}`, () => {
      const { meaning, colour, glyph, letter } = this.style.looks[name];
      const themed = this.colour(`look-${name.toLowerCase()}`);
      const ink = themed ? this.colour("text") : this.style.ink;
      const face = shaded && SHADEABLE.includes(name) ? this.shade : themed || colour;
      const unshaded = shaded ? this.ofLook(name) : undefined;
      return { meaning, colour: face, ink, glyph, text: letter, kind: "look", unshaded };
    });
  }

  /**
   * @param {string} symbol
   * @param {boolean} shaded
   */
  ofSymbol(symbol, shaded = false) {
    if (symbol in FLAG_MEANINGS) {
      const look = this.ofLook(this.style.symbols[symbol], shaded);
      return this.#shared(`${symbol} ${shaded}`, () => ({
        ...look,
        meaning: FLAG_MEANINGS[symbol],
      }));
    }
    if (symbol in this.style.symbols) return this.ofLook(this.style.symbols[symbol], shaded);
    return this.#shared(`${symbol} ${shaded}`, () => ({
      meaning: `clue ${symbol}`,
      colour: shaded ? this.shade : this.colour("paper"),
      ink: this.colour("text"),
      glyph: [],
      text: symbol === "0" ? "" : symbol,
      kind: "clue",
    }));
  }

  /**
   * Return the sign of each cell of a scene.
   * @param {Scene} scene
   */
  ofScene({ board, looks, shaded, chances }) {
    const plain = Object.fromEntries(SYMBOLS.map((symbol) => [symbol, this.ofSymbol(symbol)]));
    const signs = board.cells.split("").map((symbol) => plain[symbol]);
    const inShade = new Set(shaded);
    for (const cell of shaded) signs[cell] = this.ofSymbol(board.cells[cell], true);
    for (const [name, cells] of Object.entries(looks)) {
      const [light, dark] = [this.ofLook(name), this.ofLook(name, true)];
      for (const cell of cells) signs[cell] = inShade.has(cell) ? dark : light;
    }
    chances.cells.forEach((cell, n) => {
      if (board.cells[cell] !== MARK) signs[cell] = this.#ofChance(chances.percents[n]);
    });
    return signs;
  }

  /** @param {number} percent */
  #ofChance(percent) {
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
    return (isOnDarkPaper && this.colour(`for-${colour.slice(1)}`)) || colour;
  }
}
