// Words that belong to no one screen: a passing message, and a lost connection.

import { byId, fill, h } from "./dom.js";

const TOAST_MS = 7000;
let toastTimer = 0;

const dismiss = () => fill(byId("toast"));
addEventListener("click", dismiss, { capture: true });

/** It goes when the player does something else. @param {string} words */
export function toast(words) {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(dismiss, TOAST_MS);
  fill(byId("toast"), h("span", {}, words));
}

/** @type {Map<object, string>} */
const outages = new Map();

/** Shown until everything that reported one has taken it back. @param {object} reporter @param {string | null} words */
export function outage(reporter, words) {
  if (words) outages.set(reporter, words);
  else outages.delete(reporter);
  const [shown = ""] = outages.values();
  if (byId("outage").textContent !== shown) fill(byId("outage"), shown && h("span", {}, shown));
  for (const note of document.querySelectorAll("dialog .outage")) note.textContent = shown;
}
