// Builds elements. Text only ever becomes a text node, so nothing that a player types can be markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * `props` are attributes, but a function is a listener and a name like `--x` is a CSS variable.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, unknown>} [props] A string is the class.
 * @param {Child[]} children
 */
export function h(tag, props = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof props === "string" ? { class: props } : props)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), (event) => value(event));
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * Redraws only when `key` changes, so that focus, animations and screen readers are left in peace.
 * @param {HTMLElement} element @param {unknown} key @param {() => Child[]} draw
 */
export function redraw(element, key, draw) {
  const drawn = JSON.stringify(key);
  if (drawnFor.get(element) === drawn) return;
  drawnFor.set(element, drawn);
  fill(element, ...draw());
}
const drawnFor = new WeakMap();

/** A name in any script, which cannot reorder the words around it. @param {string} name */
export const named = (name) => h("bdi", {}, name);

/** Words for a screen reader alone. @param {Child[]} words */
export const spoken = (...words) => h("span", "spoken", ...words);

/** @param {string} href @param {string} label */
export const link = (href, label, look = "button") => h("a", { href, class: look }, label);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {number} ms @returns {Promise<void>} */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} time */
export const localTime = (time) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** For a crowded list. @param {string} time */
export const briefTime = (time) =>
  new Date(time).toLocaleString([], { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

/** @param {Blob} file @param {string} name */
export function save(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
