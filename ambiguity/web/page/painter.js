/** Draw scenes on a canvas. All measures are in the pixels of the device. */

/** @import { Scene } from "./scene.js" */
/** @import { Sign, Signs } from "./signs.js" */
/** @import { Glyph, Region } from "./types.js" */

import { cellAt, placeOf } from "./board.js";
import { make } from "./dom.js";

/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {{top: number, left: number, bottom: number, right: number}} Window In cells. */

export const FONT = "system-ui, sans-serif";
// In CSS pixels. On smaller cells, names and details would only blur the colours.
const LEAST_SIDE = { named: 18, detailed: 8 };
/** The row and column of each neighbour across a side of a cell, and the two ends of that side. */
const SIDES = [
  { down: -1, right: 0, from: [0, 0], to: [1, 0] },
  { down: 1, right: 0, from: [0, 1], to: [1, 1] },
  { down: 0, right: -1, from: [0, 0], to: [0, 1] },
  { down: 0, right: 1, from: [1, 0], to: [1, 1] },
];

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  return /** @type {Context} */ (canvas.getContext("2d"));
}

/**
 * Give a canvas a size in the device's pixels, which also clears it.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function sizeCanvas(canvas, width, height) {
  Object.assign(canvas, { width, height });
  canvas.style.width = `${width / devicePixelRatio}px`;
  canvas.style.height = `${height / devicePixelRatio}px`;
  return canvas;
}

export class Painter {
  /** @type {Map<Sign | string, HTMLCanvasElement>} */
  #tiles = new Map();
  #showsNames;
  #showsDetails;

  /**
   * @param {Signs} signs
   * @param {number} side Of a cell, in CSS pixels.
   */
  constructor(signs, side) {
    this.signs = signs;
    this.side = Math.max(Math.floor(side * devicePixelRatio), 1);
    this.#showsNames = side >= LEAST_SIDE.named;
    this.#showsDetails = side >= LEAST_SIDE.detailed;
  }

  /**
   * Return a picture of one cell, which `draw` makes once, in the units of a glyph.
   * @param {Sign | string} key
   * @param {(context: Context, side: number) => void} draw
   */
  #tile(key, draw) {
    let tile = this.#tiles.get(key);
    if (!tile) {
      tile = sizeCanvas(make("canvas"), this.side, this.side);
      const [context, units] = [contextOf(tile), this.signs.style.side];
      context.scale(this.side / units, this.side / units);
      context.lineJoin = "round";
      draw(context, units);
      this.#tiles.set(key, tile);
    }
    return tile;
  }

  /**
   * @param {Context} context
   * @param {Glyph} glyph
   * @param {string} ink
   */
  #drawGlyph(context, glyph, ink) {
    for (const { fill, stroke, width, points } of glyph) {
      const path = new Path2D(`M${points.flat().join(" ")}z`);
      const colour = this.signs.paintFor(width ? stroke : fill, ink);
      Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: width });
      if (width) context.stroke(path);
      else context.fill(path);
    }
  }

  /** @param {Sign} sign */
  signTile(sign) {
    return this.#tile(sign, (context, side) => {
      context.fillStyle = sign.colour;
      context.fillRect(0, 0, side, side);
      if (!this.#showsDetails) return;
      Object.assign(context, {
        strokeStyle: this.signs.colour("grid"),
        lineWidth: side / this.side,
      });
      context.strokeRect(0, 0, side, side);
      this.#drawGlyph(context, sign.glyph, sign.ink);
      const size = sign.kind === "chance" ? 9 : 12;
      const font = `${sign.kind === "chance" ? 400 : 600} ${size}px ${FONT}`;
      Object.assign(context, { font, fillStyle: sign.ink, textAlign: "center" });
      // A digit is about three quarters as high as its font's size.
      context.fillText(sign.text, side / 2, side / 2 + (size * 3) / 8, side - 2);
    });
  }

  /**
   * The page has outlines of its own beside the renderer's. Each has a shape of its own too.
   * @param {string} name
   */
  outlineTile(name) {
    return this.#tile(name, (context, side) => {
      if (name in this.signs.style.outlines) {
        const glyph = this.signs.style.outlines[name];
        // A rim of paper sets the outline off from a cell of its own colour.
        const rim = glyph.map((part) => ({
          ...part,
          stroke: this.signs.colour("paper"),
          width: 3.5,
        }));
        this.#drawGlyph(context, [...rim, ...glyph], this.signs.colour("text"));
        return;
      }
      const path = new Path2D();
      if (name === "ADVISED") path.arc(side / 2, side / 2, side / 2 - 1.5, 0, 2 * Math.PI);
      else path.rect(1.5, 1.5, side - 3, side - 3);
      if (name === "DOUBTFUL") context.setLineDash([2.75, 1.5]);
      Object.assign(context, { strokeStyle: this.signs.colour("paper"), lineWidth: 3 });
      context.stroke(path);
      Object.assign(context, { strokeStyle: this.signs.colour(name.toLowerCase()), lineWidth: 2 });
      context.stroke(path);
    });
  }

  /**
   * @param {Context} context
   * @param {Scene} scene
   * @param {Window} window
   */
  #drawOutlines(context, { board, outlines }, { top, left, bottom, right }) {
    for (const { name, cells } of outlines) {
      for (const cell of cells) {
        const { row, column } = placeOf(board, cell);
        if (row < top || row >= bottom || column < left || column >= right) continue;
        context.drawImage(this.outlineTile(name), column * this.side, row * this.side);
      }
    }
  }

  /**
   * The frame lies around its cell, so that it hides no outline of the cell's own.
   * @param {Context} context
   * @param {{row: number, column: number}} place
   */
  #drawSelection(context, { row, column }) {
    const width = Math.max(2, Math.round(this.side / 12));
    const [x, y, side] = [column * this.side, row * this.side, this.side];
    Object.assign(context, { strokeStyle: this.signs.colour("selected"), lineWidth: 1.5 * width });
    context.strokeRect(x - width / 2, y - width / 2, side + width, side + width);
  }

  /**
   * Draw a line wherever a region ends. Cells of two regions never touch.
   * @param {Context} context
   * @param {Scene} scene
   * @param {Window} window
   */
  #drawBorders(context, { board, regions }, { top, left, bottom, right }) {
    const isInRegion = new Uint8Array(board.cells.length);
    for (const { cells } of regions) for (const cell of cells) isInRegion[cell] = 1;
    context.beginPath();
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        if (!isInRegion[row * board.width + column]) continue;
        for (const { down, right, from, to } of SIDES) {
          if (isInRegion[cellAt(board, row + down, column + right) ?? -1]) continue;
          context.moveTo((column + from[0]) * this.side, (row + from[1]) * this.side);
          context.lineTo((column + to[0]) * this.side, (row + to[1]) * this.side);
        }
      }
    }
    const lineWidth = Math.max(1, Math.round(this.side / 20));
    Object.assign(context, {
      strokeStyle: this.signs.colour("region"),
      lineWidth,
      lineCap: "square",
    });
    context.stroke();
  }

  /**
   * Write a region's name above it, or else below it. Between the rows it hides no clue.
   * @param {Context} context
   * @param {Scene} scene
   * @param {Region} region
   */
  #drawName(context, { board }, { name, cells }) {
    if (name === null || !this.#showsNames) return;
    const height = Math.min(this.side * 0.46, 15 * devicePixelRatio);
    context.font = `600 ${height * 0.8}px ${FONT}`;
    const width = context.measureText(name).width + height / 2;
    const { row, column } = placeOf(board, cells[0]);
    const x = Math.max(0, Math.min(column * this.side, board.width * this.side - width));
    const below = placeOf(board, cells[cells.length - 1]).row + 1;
    const line = row > 0 ? row : Math.min(below, board.height - 1);
    const y = Math.max(0, line * this.side - height / 2);
    context.fillStyle = this.signs.colour("text");
    context.beginPath();
    context.roundRect(x, y, width, height, height / 4);
    context.fill();
    Object.assign(context, { fillStyle: this.signs.colour("paper"), textAlign: "center" });
    context.fillText(name, x + width / 2, y + height * 0.76);
  }

  /**
   * Draw the part of a scene that is in a window. The board's corner is at the context's origin.
   * @param {Context} context
   * @param {Scene} scene
   * @param {Sign[]} signs Of its cells.
   * @param {Window} window
   * @param {number | null} selected
   */
  draw(context, scene, signs, window, selected = null) {
    const { board } = scene;
    for (let row = window.top; row < window.bottom; row++) {
      for (let column = window.left; column < window.right; column++) {
        const tile = this.signTile(signs[row * board.width + column]);
        context.drawImage(tile, column * this.side, row * this.side);
      }
    }
    if (this.#showsDetails) this.#drawBorders(context, scene, window);
    if (selected !== null) this.#drawSelection(context, placeOf(board, selected));
    this.#drawOutlines(context, scene, window);
    for (const region of scene.regions) this.#drawName(context, scene, region);
  }

  /**
   * Return a new canvas with the whole of a small scene.
   * @param {Scene} scene
   */
  picture(scene) {
    const { width, height } = scene.board;
    const canvas = sizeCanvas(make("canvas"), width * this.side, height * this.side);
    const window = { top: 0, left: 0, bottom: height, right: width };
    this.draw(contextOf(canvas), scene, this.signs.ofScene(scene), window);
    return canvas;
  }
}
