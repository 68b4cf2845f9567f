// Opens the visit, and shows the screen that the address's fragment names.

import { ask } from "./api.js";
import { byId, fill, h, link } from "./dom.js";
import { openDoor } from "./door.js";
import { button } from "./forms.js";
import { drawMasthead } from "./masthead.js";
import { keyOf } from "./memory.js";
import { account } from "./screens/account.js";
import { cashier } from "./screens/cashier.js";
import { host } from "./screens/host.js";
import { lobby } from "./screens/lobby.js";
import { payout } from "./screens/payout.js";
import { standings, statement } from "./screens/records.js";
import { table } from "./screens/table.js";
import { complain, inWords, refreshMe, visit } from "./visit.js";

/** @typedef {(signal: AbortSignal, ...parts: string[]) => HTMLElement | Promise<HTMLElement>} Screen */

/** @type {[RegExp, Screen, "anyone" | "guests" | "players"][]} */
const ROUTES = [
  [/^$/, lobby, "anyone"],
  [/^table\/(\d{1,9})(?:\/([\w-]{1,64}))?$/, table, "anyone"],
  [/^standings$/, standings, "anyone"],
  [/^host$/, host, "anyone"],
  [/^cashier$/, cashier, "guests"],
  [/^cashier\/(\d{1,9})$/, payout, "players"],
  [/^statement$/, statement, "guests"],
  [/^account$/, account, "guests"],
];

let leaving = new AbortController();
let isPersonal = false;

/** @param {string} title @param {string} words @param {HTMLElement} action */
const deadEnd = (title, words, action) =>
  h("section", "page narrow empty", h("h1", {}, title), h("p", {}, words), h("div", "row", action));

/** @param {AbortSignal} signal */
async function draw(signal) {
  if (!visit.house.name) {
    const [house] = await Promise.all([ask("GET", "house", { anonymous: true }), refreshMe()]);
    visit.house = house;
  }
  drawMasthead();
  const path = location.hash.replace(/^#?\/?|\/$/g, "");
  const route = ROUTES.find(([pattern]) => pattern.test(path));
  if (!route)
    return deadEnd("No such room", "That link leads nowhere. Was it cut short?", link("#/", "To the lobby"));
  const [pattern, screen, open] = route;
  isPersonal = open !== "anyone";
  if (isPersonal) await refreshMe();
  if (isPersonal && (!visit.me || (open === "players" && visit.me.guest))) {
    const enter = button("Log in or sign up", () => openDoor({ returning: true }), "primary");
    return deadEnd("Who is playing?", "This page is for players with an account.", enter);
  }
  return screen(signal, ...(pattern.exec(path)?.slice(1) ?? []));
}

async function show() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const main = byId("screen");
  main.inert = true;
  const screen = await draw(signal).catch((error) =>
    deadEnd("That did not work", inWords(error), button("Try again", show, "primary")),
  );
  if (signal.aborted) return;
  fill(main, screen);
  main.inert = false;
  document.body.dataset.mood = screen.dataset.mood ?? "";
  const heading = screen.querySelector("h1");
  document.title = [...new Set([heading?.textContent, visit.house.name])].filter(Boolean).join(" · ");
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

addEventListener("hashchange", () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  show();
});
addEventListener("storage", ({ key }) => key === keyOf("token") && refreshMe().catch(complain));
document.addEventListener("visibilitychange", () => document.hidden || refreshMe().catch(complain));
visit.addEventListener("change", () => visit.house.name && drawMasthead());
visit.addEventListener("login", () => isPersonal && show());
show();
