// Opening a table for friends.

import { ask } from "../api.js";
import { h } from "../dom.js";
import { admitted } from "../door.js";
import { choice, form, submit } from "../forms.js";
import { keepInvite } from "../memory.js";
import { tableHash } from "../seating.js";
import { visit } from "../visit.js";

/** @param {number[]} numbers @returns {[number, string][]} */
const options = (numbers, unit = "") => numbers.map((number) => [number, `${number}${unit}`]);

export function host() {
  const usual = visit.house.limits.turn_seconds;
  const seats = choice("Seats", options([3, 4, 5, 6]), 6);
  const who = choice(
    "Who may join",
    [
      ["private", "Those I invite"],
      ["public", "Anyone"],
    ],
    "private",
  );
  const bots = choice(
    "Empty seats",
    [
      ["bots", "Bots play them"],
      ["none", "Stay empty"],
    ],
    "bots",
  );
  const people = choice("People needed to start", options([1, 2, 3, 4, 5, 6]), 1);
  const clock = choice(
    "Time for a turn",
    options(
      [...new Set([10, 30, 60, 120, usual])].sort((a, b) => a - b),
      " s",
    ),
    usual,
  );
  const open = async () => {
    const [seat_count, min_players, seconds] = [seats, people, clock].map((one) => Number(one.value()));
    if (min_players > seat_count)
      throw new RangeError(`${seat_count} seats cannot hold ${min_players} people.`);
    if (!(await admitted())) return;
    const body = {
      seat_count,
      min_players,
      bots: bots.value() === "bots",
      private: who.value() === "private",
      turn_seconds: seconds === usual ? undefined : seconds,
    };
    const { id, invite } = /** @type {Table} */ (await ask("POST", "tables", { body }));
    if (invite) keepInvite(id, invite);
    location.hash = tableHash(id, invite);
  };
  const fields = [seats, who, bots, people, clock].map((one) => one.element);
  return h(
    "div",
    "page narrow",
    h("h1", {}, "Host a table"),
    h(
      "p",
      "muted",
      "You get a link and a QR code to pass round. A round needs three seats filled, by people or bots.",
    ),
    h("div", "panel", form(open, ...fields, submit("Open the table"))),
  );
}
