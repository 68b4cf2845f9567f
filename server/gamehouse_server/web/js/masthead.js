// The house's name, the way to each room, and the player's money.

import { byId, h, named, redraw, spoken } from "./dom.js";
import { openDoor } from "./door.js";
import { button } from "./forms.js";
import { brief } from "./money.js";
import { chip, face } from "./pieces.js";
import { visit } from "./visit.js";

const ROOMS = [
  ["#/", "Lobby"],
  ["#/standings", "Standings"],
  ["#/cashier", "Cashier"],
  ["#/account", "Account"],
];
const [home, rooms, purse] = [
  h("a", { href: "#/", class: "home" }),
  h("nav", { "aria-label": "Rooms" }),
  h("div"),
];

export function drawMasthead() {
  const { house, me } = visit;
  const here = location.hash || "#/";
  if (!home.isConnected) byId("masthead").append(home, rooms, purse);
  redraw(home, house.name, () => [face(5), named(house.name)]);
  redraw(rooms, here, () =>
    ROOMS.map(([href, name]) => h("a", { href, "aria-current": href === here && "page" }, name)),
  );
  redraw(purse, me?.balance_cents ?? null, () => [
    me
      ? h(
          "a",
          { href: "#/cashier", class: "purse" },
          chip(5_00),
          spoken("Your balance: "),
          brief(me.balance_cents),
        )
      : button("Come in", () => openDoor(), "small"),
  ]);
}
