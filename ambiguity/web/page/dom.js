/** Find and make elements. Text is only ever added as text, never as markup. */

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page lacks #${id}.`);
  return /** @type {T} */ (element);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * @param {() => void} onclick
 * @param {...(Node | string)} children
 */
export function button(onclick, ...children) {
  return make("button", { type: "button", onclick }, ...children);
}

/**
 * Leave a text alone if it is the same, or a screen reader would say it again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

/** @type {Map<string, unknown[]>} */
const lastCauses = new Map();

/**
 * Say whether any of the things that a part of the page is made from is new since the last call.
 * @param {string} part
 * @param {unknown[]} causes
 */
export function isOutdated(part, causes) {
  const last = lastCauses.get(part);
  lastCauses.set(part, causes);
  return last?.length !== causes.length || causes.some((cause, n) => cause !== last[n]);
}

/**
 * Make an element's children anew if their causes have changed. A keyboard keeps its place.
 * @param {string} id
 * @param {unknown[]} causes
 * @param {() => Node[]} children
 */
export function fill(id, causes, children) {
  if (!isOutdated(id, causes)) return;
  const element = byId(id);
  const controls = () => [...element.querySelectorAll("button, input")];
  const place = controls().indexOf(/** @type {Element} */ (document.activeElement));
  element.replaceChildren(...children());
  const heir = /** @type {HTMLElement} */ (controls()[place] ?? byId("board"));
  if (place >= 0) heir.focus({ preventScroll: true });
}

/**
 * @param {string} id
 * @param {string[]} lines
 */
export function setLines(id, lines) {
  fill(id, lines, () => lines.map((line) => make("p", {}, line)));
}

/**
 * Call `act` with each item that is picked from a menu. Any click closes it, as does Escape.
 * @param {HTMLDetailsElement} menu
 * @param {(item: HTMLButtonElement) => void} act
 */
export function onPick(menu, act) {
  const title = /** @type {HTMLElement} */ (menu.firstElementChild);
  document.addEventListener("click", ({ target }) => {
    if (target === title) return;
    menu.open = false;
    if (!(target instanceof HTMLButtonElement && menu.contains(target))) return;
    title.focus();
    act(target);
  });
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    title.focus();
  });
}
