/** The board on the screen. Only the cells in view are drawn, so its size costs nothing. */

/** @import { Scene } from "./scene.js" */
/** @import { Sign, Signs } from "./signs.js" */

import { haveOneSize, placeOf } from "./board.js";
import { byId } from "./dom.js";
import { contextOf, FONT, Painter, sizeCanvas } from "./painter.js";

/** @typedef {{row: number, column: number}} Place In cells, and parts of a cell. */

// In CSS pixels: the room for the numbers of rows and columns, and the sides of a cell.
const GUTTER = { left: 26, top: 18 };
const SIDE = { least: 1, mostToFit: 44, most: 72 };
// A board whose cells would be too small to hit if it were fitted is scrolled instead.
const FOR_MOUSE = { leastToFit: 12, scrolled: 18 };
const FOR_FINGER = { leastToFit: 18, scrolled: 24 };
const ZOOM_FACTOR = 1.25;
const NUMBER_SPACING = 20;
const NUMBER_STEPS = [1, 2, 5, 10, 20, 50];

export class Viewport {
  #scroller = byId("board");
  #canvas = byId("board-canvas", HTMLCanvasElement);
  /** @type {number | null} The side that the user zoomed to. Otherwise the board is fitted. */
  #chosenSide = null;
  #isDue = false;
  // `show` sets these before anything is drawn.
  #scene = /** @type {Scene} */ ({});
  #painter = /** @type {Painter} */ ({});
  /** @type {Sign[]} */
  #cellSigns = [];
  /** @type {number | null} */
  #selected = null;

  constructor() {
    const refit = () => this.#fit(this.#painter.signs);
    // Resizing from within an observer's own call would be reported as a loop.
    new ResizeObserver(() => requestAnimationFrame(refit)).observe(byId("board-room"));
    addEventListener("resize", refit);
    this.#scroller.addEventListener("scroll", () => this.#redraw());
    const wantedSide = () => this.#chosenSide ?? this.#side;
    byId("zoom-in").onclick = () => this.#zoom(wantedSide() * ZOOM_FACTOR);
    byId("zoom-out").onclick = () => this.#zoom(wantedSide() / ZOOM_FACTOR);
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
    this.#fit(this.#painter.signs);
    const growth = this.#side / before;
    this.#scroller.scrollTo(
      (scrollLeft + clientWidth / 2) * growth - clientWidth / 2,
      (scrollTop + clientHeight / 2) * growth - clientHeight / 2,
    );
  }

  /**
   * @param {Signs} signs
   * @param {Scene} scene
   * @param {Sign[]} cellSigns
   * @param {number | null} selected
   */
  show(signs, scene, cellSigns, selected) {
    if (!haveOneSize(scene.board, this.#scene.board ?? scene.board)) this.#chosenSide = null;
    [this.#scene, this.#cellSigns, this.#selected] = [scene, cellSigns, selected];
    this.#fit(signs);
  }

  /** @param {Signs} signs */
  #fit(signs) {
    const { width, height } = this.#scene.board;
    const painter = new Painter(signs, this.#chosenSide ?? this.#usualSide());
    if (painter.side !== this.#painter.side || signs !== this.#painter.signs) {
      this.#painter = painter;
    }
    const extent = byId("board-extent").style;
    extent.width = `${Math.ceil(GUTTER.left + width * this.#side)}px`;
    extent.height = `${Math.ceil(GUTTER.top + height * this.#side)}px`;
    this.#redraw();
  }

  #redraw() {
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
    this.#painter.draw(context, this.#scene, this.#cellSigns, window, this.#selected);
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

  /** Return a function that gives the place under a pointer, as the board lies now. */
  locator() {
    const { left, top, right, bottom } = this.#canvas.getBoundingClientRect();
    const side = this.#side;
    return (/** @type {MouseEvent} */ { clientX, clientY }) => {
      const [x, y] = [clientX - left - GUTTER.left, clientY - top - GUTTER.top];
      if (x < 0 || y < 0 || clientX >= right || clientY >= bottom) return null;
      const { scrollTop, scrollLeft } = this.#scroller;
      return { row: (y + scrollTop) / side, column: (x + scrollLeft) / side };
    };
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

  /**
   * Bring a cell into view: a near one just so, and a far one to about the middle.
   * @param {number} cell
   * @param {boolean} movesPage Whether the page around the board may scroll too.
   */
  reveal(cell, movesPage = false) {
    const { left, top } = this.#wayTo(cell);
    const { clientWidth, clientHeight } = this.#scroller;
    const share = Math.max(Math.abs(left), Math.abs(top)) > 2 * this.#side ? 0.5 : 0;
    this.#scroller.scrollBy(
      left + share * Math.sign(left) * (clientWidth - GUTTER.left - this.#side),
      top + share * Math.sign(top) * (clientHeight - GUTTER.top - this.#side),
    );
    if (!movesPage) return;
    const [spot, { row, column }] = [byId("spot"), placeOf(this.#scene.board, cell)];
    const [x, y] = [GUTTER.left + column * this.#side, GUTTER.top + row * this.#side];
    Object.assign(spot.style, { left: `${x}px`, top: `${y}px`, height: `${this.#side}px` });
    spot.scrollIntoView({ block: "nearest" });
  }

  /**
   * Bring the first of some cells into view, unless one of them is there already.
   * @param {number[]} cells
   */
  revealAny(cells) {
    const ways = cells.map((cell) => this.#wayTo(cell));
    if (ways.every(({ left, top }) => left !== 0 || top !== 0)) this.reveal(cells[0]);
  }
}
