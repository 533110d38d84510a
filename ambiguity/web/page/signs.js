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

/** The shade shows on these, and on clues. Other looks keep a colour of their own. */
const SHADEABLE = ["FLAG", "BLANK", "HIDDEN_MINE", "HIDDEN_EMPTY"];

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
   */
  ofLook(name, shaded = false) {
    return this.#shared(`${name} ${shaded}`, () => {
      const { meaning, colour, glyph, letter } = this.style.looks[name];
      const themed = this.colour(`look-${name.toLowerCase()}`);
      const ink = themed ? this.colour("text") : this.style.ink;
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
      colour: shaded ? this.shade : this.colour("paper"),
      ink: this.colour("text"),
      glyph: [],
      text: symbol === "0" ? "" : symbol,
      kind: "clue",
    }));
  }

  /**
   * Return the sign of a flag that was ignored, on a cell that has this look without it.
   * @param {string} name
   */
  ofFlagOn(name) {
    return this.#shared(`flag on ${name}`, () => {
      const under = this.ofLook(name);
      const { glyph } = this.ofLook("FLAG");
      return { ...under, meaning: `${under.meaning}, flagged`, glyph, text: "" };
    });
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
    return (isOnDarkPaper && this.colour(`for-${colour.slice(1)}`)) || colour;
  }
}
