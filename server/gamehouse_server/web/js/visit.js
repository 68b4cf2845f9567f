// Which house this is, and who is playing.

import { ask, Refusal } from "./api.js";
import { recall, remember } from "./memory.js";
import { toast } from "./notices.js";

/** It fires `change` when the player's money or seat does, and `login` when the player does. */
export const visit = Object.assign(new EventTarget(), {
  house: /** @type {House} */ ({}),
  me: /** @type {Player | null} */ (null),
});

export const TITLES = { dice: "Dice", golden: "Golden Table", simple: "Simple", lottery: "Lottery" };

/** Undefined unless it is on offer. @param {GameName} name */
export const offered = (name) => visit.house.games.find((game) => game.name === name);

export const takesDeposits = () => visit.house.starting_balance_cents === null;

/** @param {Player | null} me */
export function setMe(me) {
  const another = me?.id !== visit.me?.id;
  visit.me = me;
  visit.dispatchEvent(new Event("change"));
  if (another) visit.dispatchEvent(new Event("login"));
}

/** @param {Login} login */
export function logIn({ token, player }) {
  remember("token", token);
  setMe(player);
}

export async function refreshMe() {
  const token = recall("token");
  try {
    const me = token ? await ask("GET", "me") : null;
    if (token === recall("token")) setMe(me);
  } catch (error) {
    if (!(error instanceof Refusal && ["unauthenticated", "forbidden"].includes(error.code))) throw error;
    if (token !== recall("token")) return;
    // A ban can be lifted, and the token may be the only way into the account.
    if (error.code === "unauthenticated") remember("token", null);
    toast(error.code === "forbidden" ? error.message : "Your login has ended. Please log in again.");
    setMe(null);
  }
}

/** What went wrong, for a player. Anything else is a fault in this page, and is thrown on. @param {unknown} error */
export function inWords(error) {
  if (error instanceof DOMException && error.name === "AbortError") return "";
  if (!(error instanceof Refusal || error instanceof RangeError)) throw error;
  if (!(error instanceof Refusal)) return error.message;
  if (error.code === "unauthenticated" && visit.me) refreshMe().catch(complain);
  const words = error.field ? error.message.replace(`${error.field}: `, "") : error.message;
  const sentence = words.replace(/^(must|is) /, "This $1 ").replace(/^String /, "This ");
  return sentence[0].toUpperCase() + sentence.slice(1) + (sentence.endsWith(".") ? "" : ".");
}

/** @param {unknown} error */
export function complain(error) {
  const words = inWords(error);
  if (words) toast(words);
}
