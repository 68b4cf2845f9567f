// The dice table: seats around the cloth, their bets, and the die.

import { h, named, redraw, spoken } from "../dom.js";
import { brief, dollars } from "../money.js";
import { die, face, pile, shower } from "../pieces.js";
import { verdictOf } from "./rounds.js";
import { TIMES_THE_STAKE } from "./verifier.js";

/** @import { Playback } from "./playback.js" */

// Where each seat is, from -1 to 1 across and down, starting at the viewer's and going clockwise.
/** @type {Record<number, number[][]>} */
const PLANS = {
  3: [
    [0, 1],
    [-0.94, -0.62],
    [0.94, -0.62],
  ],
  4: [
    [0, 1],
    [-1, -0.12],
    [0, -1],
    [1, -0.12],
  ],
  5: [
    [0, 1],
    [-1, 0.5],
    [-0.72, -0.84],
    [0.72, -0.84],
    [1, 0.5],
  ],
  6: [
    [0, 1],
    [-1, 0.6],
    [-1, -0.6],
    [0, -1],
    [1, -0.6],
    [1, 0.6],
  ],
};

/** @param {Table} table */
export function felt(table) {
  const cube = die(table.game === "golden" ? 6 : 5);
  const [round, pot] = [h("p", "round"), h("div", "pot")];
  const places = PLANS[table.seat_count].map(() => {
    const [plaque, bet, net] = [h("div", "plaque"), h("div", "bet"), h("div", "net")];
    return { plaque, bet, net, element: h("li", "seat", plaque, bet, net) };
  });
  const times = TIMES_THE_STAKE[table.game === "golden" ? "golden" : "dice"];
  const motto = [`Pays ${times} to 1`, `Bets from ${dollars(table.min_bet_cents)}`];
  let hasRolled = false;

  /** @param {Playback} playback */
  function draw({ mine, settled, verdict, isRolling }) {
    round.textContent =
      table.phase === "closed" ? "Closed" : table.round ? `Round ${table.round}` : "Waiting";
    const words = `Table ${brief(table.table_balance_cents)}`;
    redraw(pot, settled?.seq ?? words, () => [settled && verdict ? verdictOf(verdict) : words]);
    if (settled) cube.show(settled.draw);
    for (const [index, { element, plaque, bet, net }] of places.entries()) {
      const seat = table.seats.find((one) => one.seat === index + 1);
      const result = settled?.results.find((one) => one.seat === seat?.seat);
      const [x, y] = PLANS[places.length][(index + 1 - (mine?.seat ?? 1) + places.length) % places.length];
      const isDue = seat && !seat.bot && !seat.bet && table.phase === "betting" && !settled && !isRolling;
      const looks = {
        vacant: !seat,
        mine: seat && seat === mine,
        due: isDue,
        won: result?.won,
        lost: result?.won === false,
      };
      for (const [look, isOn] of Object.entries(looks)) element.classList.toggle(look, Boolean(isOn));
      for (const [name, value] of Object.entries({
        x,
        y,
        side: y > 0 ? 1 : -1,
        hue: (index * 61 + 8) % 360,
      })) {
        element.style.setProperty(`--${name}`, String(value));
      }
      redraw(plaque, [seat?.name, seat?.bot, seat?.balance_cents, seat === mine], () =>
        seat ? plaqueOf(seat, seat === mine) : [h("span", "name", "Free seat")],
      );
      redraw(bet, seat?.bet?.seq ?? null, () => [seat?.bet && betOf(seat.bet)]);
      redraw(net, result?.won ? result : null, () => [
        result?.won && h("b", {}, spoken("won "), `+${brief(result.net_cents)}`),
        ...(result?.won ? shower() : []),
      ]);
    }
  }

  return {
    element: h(
      "section",
      { class: "felt", "aria-label": "The table" },
      h("div", "rail", h("div", "cloth", h("p", "motto", ...motto.map((words) => h("span", {}, words))))),
      h("div", "centre", round, cube.element, pot),
      h("ul", { "aria-label": "Seats" }, ...places.map((place) => place.element)),
    ),
    draw,
    /** @param {number} number */
    roll(number) {
      hasRolled = true;
      return cube.roll(number);
    },
    /** Shows the last draw from before this page came. @param {number} number */
    rest: (number) => hasRolled || cube.show(number),
  };
}

/** @param {Seat} seat @param {boolean} isMine */
function plaqueOf({ name, bot, balance_cents }, isMine) {
  const initial = (name.match(/[\p{L}\p{N}]/u)?.[0] ?? [...name][0]).toUpperCase();
  return [
    h("span", { class: `avatar ${bot ? "robot" : ""}`, "aria-hidden": "true" }, !bot && initial),
    h("span", { class: "name", title: name }, named(name)),
    h("span", "balance", brief(balance_cents)),
    (bot || isMine) && h("span", "badge", bot ? "Bot" : "You"),
  ];
}

/** @param {BetPlaced} bet */
const betOf = ({ number, amount_cents, auto }) =>
  h(
    "span",
    "wager",
    pile(amount_cents),
    spoken(auto ? "the house bet " : "bet "),
    h("b", {}, brief(amount_cents)),
    spoken(` on ${number}`),
    face(number),
  );
