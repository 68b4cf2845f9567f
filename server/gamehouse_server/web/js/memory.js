// What this browser keeps. Keys carry the path, since one host may serve several houses.

export const BASE = new URL(".", location.href);

const MAX_INVITES = 20; // twice as many tables as a player may host

/** Where a browser refuses storage, a visit still lasts until the page is closed. @type {Map<string, string | null>} */
const unsaved = new Map();

/** @param {string} name */
export const keyOf = (name) => `gamehouse:${BASE.pathname}:${name}`;

/** @param {string} name */
export function recall(name) {
  try {
    return unsaved.has(name) ? (unsaved.get(name) ?? null) : localStorage.getItem(keyOf(name));
  } catch {
    return null;
  }
}

/** @param {string} name @param {string | null} value */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), value);
  } catch {
    unsaved.set(name, value);
  }
}

/** @returns {[number, string][]} */
const invites = () => JSON.parse(recall("invites") ?? "[]");

/** @param {number} tableId */
export const inviteTo = (tableId) => invites().find(([id]) => id === tableId)?.[1];

/** The house shows an invite only once. @param {number} tableId @param {string} invite */
export function keepInvite(tableId, invite) {
  const others = invites().filter(([id]) => id !== tableId);
  remember("invites", JSON.stringify([[tableId, invite], ...others].slice(0, MAX_INVITES)));
}
