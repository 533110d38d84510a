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

/** @param {string[]} lines */
export function paragraphs(lines) {
  return lines.map((line) => make("p", {}, line));
}

/**
 * Leave a text alone if it is the same, or a screen reader would say it again.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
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

/**
 * Say whether an event is meant for a field, which has its own undo and paste.
 * @param {Event} event
 */
export function isTyping({ target }) {
  return target instanceof Element && target.matches("textarea, input[type=number], dialog *");
}
