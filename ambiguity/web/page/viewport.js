/** The board on the screen. Only the cells in view are drawn, so its size costs nothing. */

/** @import { Scene } from "./scene.js" */
/** @import { Signs } from "./signs.js" */

import { cellAt, placeOf } from "./board.js";
import { byId } from "./dom.js";
import { contextOf, FONT, Painter, sizeCanvas } from "./painter.js";
import { state } from "./state.js";

// In CSS pixels: the room for the numbers of rows and columns, and the sides of a cell.
const GUTTER = { left: 26, top: 18 };
const SIDE = { least: 4, mostToFit: 44, most: 72 };
// A board whose cells would be too small to hit if it were fitted is scrolled instead.
const FOR_MOUSE = { leastToFit: 12, scrolled: 18 };
const FOR_FINGER = { leastToFit: 18, scrolled: 24 };
const ZOOM_FACTOR = 1.25;
const NUMBER_SPACING = 20;
const NUMBER_STEPS = [1, 2, 5, 10];

export class Viewport {
  #scroller = byId("board");
  #canvas = byId("board-canvas", HTMLCanvasElement);
  /** @type {number | null} The side that the user zoomed to. Otherwise the board is fitted. */
  #chosenSide = null;
  #isDue = false;
  #scene;
  #painter;

  /**
   * @param {Signs} signs
   * @param {Scene} scene
   */
  constructor(signs, scene) {
    this.#scene = scene;
    this.#painter = new Painter(signs, SIDE.mostToFit);
    const refit = () => this.show(this.#painter.signs, this.#scene);
    // Resizing from within an observer's own call would be reported as a loop.
    new ResizeObserver(() => requestAnimationFrame(refit)).observe(byId("board-room"));
    addEventListener("resize", refit);
    this.#scroller.addEventListener("scroll", () => this.redraw());
    byId("zoom-in").onclick = () => this.#zoom(this.#side * ZOOM_FACTOR);
    byId("zoom-out").onclick = () => this.#zoom(this.#side / ZOOM_FACTOR);
    byId("zoom-fit").onclick = () => this.#zoom(this.#sideToFit());
  }

  get #side() {
    return this.#painter.side / devicePixelRatio;
  }

  #sideToFit() {
    const { width, height } = this.#scene.board;
    const across = (byId("board-room").clientWidth - GUTTER.left - 1) / width;
    const mostHeight = Number.parseFloat(getComputedStyle(this.#scroller).maxHeight);
    return Math.min(across, (mostHeight - GUTTER.top - 1) / height, SIDE.mostToFit);
  }

  #usualSide() {
    const sides = matchMedia("(pointer: coarse)").matches ? FOR_FINGER : FOR_MOUSE;
    const side = this.#sideToFit();
    return side >= sides.leastToFit ? side : sides.scrolled;
  }

  /** @param {number} side */
  #zoom(side) {
    const { clientWidth, clientHeight, scrollLeft, scrollTop } = this.#scroller;
    const before = this.#side;
    this.#chosenSide = Math.min(Math.max(side, SIDE.least), SIDE.most);
    this.show(this.#painter.signs, this.#scene);
    const growth = this.#side / before;
    this.#scroller.scrollTo(
      (scrollLeft + clientWidth / 2) * growth - clientWidth / 2,
      (scrollTop + clientHeight / 2) * growth - clientHeight / 2,
    );
  }

  /**
   * @param {Signs} signs
   * @param {Scene} scene
   */
  show(signs, scene) {
    const { width, height } = scene.board;
    if (width !== this.#scene.board.width || height !== this.#scene.board.height) {
      this.#chosenSide = null;
    }
    this.#scene = scene;
    const painter = new Painter(signs, this.#chosenSide ?? this.#usualSide());
    if (painter.side !== this.#painter.side || signs !== this.#painter.signs) {
      this.#painter = painter;
    }
    const extent = byId("board-extent").style;
    extent.width = `${Math.ceil(GUTTER.left + width * this.#side)}px`;
    extent.height = `${Math.ceil(GUTTER.top + height * this.#side)}px`;
    this.redraw();
  }

  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#draw();
    });
  }

  #draw() {
    const { clientWidth, clientHeight, scrollLeft, scrollTop } = this.#scroller;
    const { board } = this.#scene;
    /** @param {number} length */
    const pixels = (length) => Math.round(length * devicePixelRatio);
    const context = contextOf(sizeCanvas(this.#canvas, pixels(clientWidth), pixels(clientHeight)));
    const window = {
      top: Math.max(Math.floor(scrollTop / this.#side), 0),
      left: Math.max(Math.floor(scrollLeft / this.#side), 0),
      bottom: Math.min(Math.ceil((scrollTop + clientHeight) / this.#side), board.height),
      right: Math.min(Math.ceil((scrollLeft + clientWidth) / this.#side), board.width),
    };
    context.translate(pixels(GUTTER.left - scrollLeft), pixels(GUTTER.top - scrollTop));
    this.#painter.draw(context, this.#scene, window, state.selected);
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.#drawNumbers(context, window);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {import("./painter.js").Window} window
   */
  #drawNumbers(context, { top, left, bottom, right }) {
    const { clientWidth, clientHeight, scrollLeft, scrollTop } = this.#scroller;
    context.fillStyle = this.#painter.signs.colour("card");
    context.fillRect(0, 0, clientWidth, GUTTER.top);
    context.fillRect(0, 0, GUTTER.left, clientHeight);
    const font = { font: `10px ${FONT}`, textAlign: "center", textBaseline: "middle" };
    Object.assign(context, font, { fillStyle: this.#painter.signs.colour("muted") });
    const every = NUMBER_STEPS.find((step) => step * this.#side >= NUMBER_SPACING) ?? 1;
    for (let row = Math.ceil(top / every) * every; row < bottom; row += every) {
      const y = (row + 0.5) * this.#side - scrollTop;
      if (y > 0) context.fillText(String(row), GUTTER.left / 2, GUTTER.top + y);
    }
    for (let column = Math.ceil(left / every) * every; column < right; column += every) {
      const x = (column + 0.5) * this.#side - scrollLeft;
      if (x > 0) context.fillText(String(column), GUTTER.left + x, GUTTER.top / 2);
    }
  }

  /**
   * Return the cell under the pointer, or null.
   * @param {MouseEvent} event
   */
  cellUnder({ clientX, clientY }) {
    const { left, top, right, bottom } = this.#canvas.getBoundingClientRect();
    const [x, y] = [clientX - left - GUTTER.left, clientY - top - GUTTER.top];
    if (x < 0 || y < 0 || clientX >= right || clientY >= bottom) return null;
    const row = Math.floor((y + this.#scroller.scrollTop) / this.#side);
    const column = Math.floor((x + this.#scroller.scrollLeft) / this.#side);
    return cellAt(this.#scene.board, row, column);
  }

  /**
   * Return how far to scroll at least, to show a cell.
   * @param {number} cell
   */
  #wayTo(cell) {
    const { clientWidth, clientHeight, scrollLeft, scrollTop } = this.#scroller;
    const { row, column } = placeOf(this.#scene.board, cell);
    const [x, y] = [column * this.#side - scrollLeft, row * this.#side - scrollTop];
    return {
      left: Math.min(Math.max(0, x + this.#side + GUTTER.left - clientWidth), x),
      top: Math.min(Math.max(0, y + this.#side + GUTTER.top - clientHeight), y),
    };
  }

  /** @param {number} cell */
  reveal(cell) {
    this.#scroller.scrollBy(this.#wayTo(cell));
  }

  /**
   * Bring a cell that is out of view to about the middle.
   * @param {number} cell
   */
  centre(cell) {
    const { left, top } = this.#wayTo(cell);
    const { clientWidth, clientHeight } = this.#scroller;
    this.#scroller.scrollBy(
      left + (Math.sign(left) * (clientWidth - GUTTER.left - this.#side)) / 2,
      top + (Math.sign(top) * (clientHeight - GUTTER.top - this.#side)) / 2,
    );
  }
}
