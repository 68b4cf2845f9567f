// Buttons, fields and dialogs. A refusal appears beside its cause, and nothing typed is lost.

import { Refusal } from "./api.js";
import { h } from "./dom.js";
import { readCentsBetween } from "./money.js";
import { complain, inWords, visit } from "./visit.js";

/** @import { Child } from "./dom.js" */

let ids = 0;
export const newId = () => `id-${++ids}`;

/**
 * Ignores a second press while the first is under way. It stays enabled, so as to keep the focus.
 * @param {HTMLElement} control @param {() => unknown} work @param {(error: unknown) => void} refused
 */
async function oneAtATime(control, work, refused) {
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  try {
    await work();
  } catch (error) {
    refused(error);
  } finally {
    control.removeAttribute("aria-busy");
  }
}

/** @param {string} label @param {() => unknown} work */
export function button(label, work, look = "") {
  const element = h("button", { type: "button", class: `button ${look}` }, label);
  element.addEventListener("click", () => oneAtATime(element, work, complain));
  return element;
}

/** @param {string} label */
export const submit = (label, look = "primary") => h("button", `button ${look}`, label);

/** `name` is the API's, so that a refusal finds its field. @param {string} label @param {string} name @param {Record<string, unknown>} [props] */
export function field(label, name, { hint, ...props } = {}) {
  const id = newId();
  const input = h("input", { id, name, dir: "auto", "aria-describedby": `${id}-hint ${id}-fault`, ...props });
  const element = h(
    "div",
    "field",
    h("label", { for: id }, label),
    input,
    h("small", { id: `${id}-hint` }, String(hint ?? "")),
    h("p", { id: `${id}-fault`, class: "fault", role: "alert" }),
  );
  /** @param {string} detail */
  const refuse = (detail) => new Refusal({ code: "invalid", detail, field: name });
  return {
    element,
    input,
    refuse,
    /** @param {string} ifBlank */
    text(ifBlank) {
      if (!input.value.trim()) throw refuse(ifBlank);
      return input.value;
    },
    /** @param {number} leastCents */
    cents(leastCents, mostCents = visit.house.limits.max_amount_cents) {
      try {
        return readCentsBetween(input.value, leastCents, mostCents);
      } catch (error) {
        throw refuse(inWords(error));
      }
    },
  };
}

/** @param {string} label @param {string} name @param {Record<string, unknown>} [props] */
export const amountField = (label, name, props) =>
  field(label, name, { inputmode: "decimal", autocomplete: "off", class: "amount", dir: "ltr", ...props });

/** @param {string} legend @param {[string | number, string][]} options @param {string | number} chosen */
export function choice(legend, options, chosen) {
  const name = newId();
  const radios = options.map(([value, label]) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name, value, checked: value === chosen }),
      h("span", {}, label),
    ),
  );
  const element = h("fieldset", "choice", h("legend", {}, legend), h("div", {}, ...radios));
  return { element, value: () => element.querySelector("input:checked")?.getAttribute("value") ?? "" };
}

/** @param {() => unknown} work @param {Child[]} children The last of them comes after the place for a refusal. */
export function form(work, ...children) {
  const general = h("p", { class: "fault", role: "alert" });
  const element = h("form", { novalidate: true }, ...children.slice(0, -1), general, children.at(-1));
  const clear = () => {
    for (const fault of element.querySelectorAll(".fault")) fault.textContent = "";
    for (const input of element.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
  };
  /** @param {unknown} error */
  const refused = (error) => {
    const input = error instanceof Refusal && error.field && element.elements.namedItem(error.field);
    if (input instanceof HTMLInputElement) {
      input.setAttribute("aria-invalid", "true");
      input.focus();
    }
    const beside = input instanceof HTMLInputElement && input.parentElement?.querySelector(".fault");
    (beside || general).textContent = inWords(error);
  };
  element.addEventListener("input", clear);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    clear();
    oneAtATime(element, work, refused);
  });
  return element;
}

/**
 * Resolves to true if `draw`'s content calls `done`, and to false if the dialog is dismissed.
 * @param {string} title @param {(done: () => void, dismiss: () => void) => Child[]} draw @returns {Promise<boolean>}
 */
export function dialog(title, draw, look = "") {
  const id = newId();
  const element = h("dialog", { class: look, "aria-labelledby": id });
  const dismiss = () => element.close();
  element.append(
    h(
      "div",
      "stack",
      h("h2", { id, tabindex: -1, autofocus: true }, title),
      ...draw(() => element.close("done"), dismiss),
      h("p", { class: "outage", role: "status" }),
    ),
    h("button", { class: "close", "aria-label": "Close", onclick: dismiss }, "×"),
  );
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) =>
    element.addEventListener("close", () => {
      element.remove();
      resolve(element.returnValue === "done");
    }),
  );
}

/** @param {string} title @param {string} words @param {string} yes @param {string} no */
export const confirm = (title, words, yes, no) =>
  dialog(title, (done, dismiss) => [
    h("p", {}, words),
    h("div", "row", button(yes, done, "primary"), button(no, dismiss)),
  ]);
