// The stages of the one-seat games: a wheel for Simple, and two balls for the Lottery.

import { h, redraw } from "../dom.js";
import { dollars } from "../money.js";
import { move } from "../pieces.js";
import { PRIZE_CENTS, twoDigits } from "./verifier.js";

/** @import { Playback } from "./playback.js" */

const SPIN_MS = 1500;
const SLOWING = "cubic-bezier(.15,.6,.25,1)";
const PRIZES = /** @type {const} */ ([
  ["exact", "Same number"],
  ["reversed", "Reversed"],
  ["digit", "Either digit"],
]);

export const wheel = () =>
  h(
    "span",
    "wheel",
    ...Array.from({ length: 10 }, (_, index) => h("b", { "--turn": `${index / 10}turn` }, String(index + 1))),
  );

/** @param {string} digit */
export const ball = (digit) => h("span", "ball", h("span", "window", h("span", "reel", digit)));

/** @param {Playback} playback */
const onTheSeat = ({ mine }) => (mine ? `On your seat: ${dollars(mine.balance_cents)}` : "");

export function simpleStage() {
  const [disc, hub, seat] = [wheel(), h("span", "hub", "?"), h("p", "pot")];
  let degrees = 0;
  /** @param {number} number */
  const show = (number) => {
    degrees = -36 * (number - 1);
    disc.style.setProperty("rotate", `${degrees}deg`);
    hub.textContent = String(number);
  };
  return {
    element: h(
      "section",
      "stage cloth",
      h("div", { class: "spinner", "aria-hidden": "true" }, disc, hub),
      seat,
    ),
    /** @param {Playback} playback */
    draw(playback) {
      seat.textContent = onTheSeat(playback);
      if (!playback.settled) return;
      show(playback.settled.draw);
      hub.classList.toggle(
        "won",
        playback.settled.results.some((result) => result.won),
      );
    },
    /** @param {number} number */
    async roll(number) {
      const from = degrees;
      show(number);
      hub.textContent = "";
      hub.classList.remove("won");
      await move(disc, { rotate: [`${from - 1080}deg`, `${degrees}deg`] }, SPIN_MS, SLOWING);
    },
    /** @param {number} number */
    rest: (number) => hub.textContent === "?" && show(number),
  };
}

export function lotteryStage() {
  const [balls, seat] = [
    h("div", { class: "balls", "aria-hidden": "true" }, ball("?"), ball("?")),
    h("p", "pot"),
  ];
  const prizes = PRIZES.map(([match, words]) =>
    h("li", {}, h("b", {}, dollars(PRIZE_CENTS[match])), h("small", {}, words)),
  );
  /** @param {number} number */
  const show = (number) => redraw(balls, number, () => [...twoDigits(number)].map(ball));
  /** @param {Match} [won] */
  const light = (won) => {
    for (const [index, [match]] of PRIZES.entries()) prizes[index].classList.toggle("won", match === won);
  };
  return {
    element: h(
      "section",
      "stage cloth",
      balls,
      h("ul", { class: "prizes", "aria-label": "Prizes" }, ...prizes),
      seat,
    ),
    /** @param {Playback} playback */
    draw(playback) {
      seat.textContent = onTheSeat(playback);
      if (!playback.settled) return;
      show(playback.settled.draw);
      light(playback.settled.results[0]?.match);
    },
    /** @param {number} number */
    async roll(number) {
      show(number);
      light();
      const spins = [...balls.querySelectorAll(".reel")].map((reel, index) => {
        const digit = Number(twoDigits(number)[index]);
        reel.textContent = Array.from({ length: 21 }, (_, step) => (digit + step) % 10).join("\n");
        return move(reel, { translate: ["0 -95%", "0 0"] }, SPIN_MS * (index ? 1 : 0.7), SLOWING);
      });
      await Promise.all(spins);
    },
    /** @param {number} number */
    rest: (number) => balls.textContent === "??" && show(number),
  };
}
