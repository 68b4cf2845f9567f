// Dice and chips. They are pictures: whoever places one says in words what it shows.

import { h, prefersStillness } from "./dom.js";

// Each face's pips, as places on a grid of three by three.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
// The turn about x and y that brings each face to the front.
const TURNS = [
  [0, 0],
  [-90, 0],
  [0, -90],
  [0, 90],
  [90, 0],
  [0, 180],
];
const WORTHS_CENTS = [0, 5_00, 25_00, 100_00, 500_00];
const ROLL_MS = 1200;

/** @param {number} number */
export function face(number) {
  const pips = PIPS[number - 1].map((at) => h("i", { "--row": Math.floor(at / 3), "--column": at % 3 }));
  return h("span", { class: `face face-${number}`, "aria-hidden": "true" }, ...pips);
}

/** @param {number} cents */
const worthsUpTo = (cents) => WORTHS_CENTS.filter((worth) => cents >= worth);

/** Its colour goes by its worth, as in any casino. @param {number} cents @param {Record<string, unknown>} [props] */
export const chip = (cents, label = "", props = {}) =>
  h("span", { class: `chip chip-${worthsUpTo(cents).length - 1}`, "aria-hidden": "true", ...props }, label);

/** @param {number} cents */
export const pile = (cents) =>
  h("span", "pile", ...worthsUpTo(cents).map((worth, level) => chip(worth, "", { "--level": level })));

/** Chips that fly out from a win. */
export const shower = () =>
  [...WORTHS_CENTS, ...WORTHS_CENTS].map((worth, index, all) =>
    chip(worth, "", { "--turn": `${index / all.length}turn` }),
  );

/** A die with six sides. @param {number} showing */
export function die(showing) {
  const cores = ["x", "y", "z"].map((axis) => h("span", `core core-${axis}`));
  const cube = h("span", "cube", ...cores, ...PIPS.map((_, index) => face(index + 1)));
  const hop = h("span", "hop", cube);
  /** @param {number} number */
  const turned = (number, spins = 0) => {
    const [x, y] = TURNS[number - 1];
    return `rotateZ(${-180 * spins}deg) rotateX(${x + 360 * spins}deg) rotateY(${y + 360 * spins}deg)`;
  };
  /** @param {number} number */
  const show = (number) => cube.style.setProperty("transform", turned(number));
  show(showing);
  return {
    element: h("span", { class: "die", "aria-hidden": "true" }, hop),
    show,
    /** @param {number} number */
    async roll(number) {
      show(number);
      const [rise, fall] = ["cubic-bezier(.2,.7,.4,1)", "cubic-bezier(.6,0,.8,.3)"];
      await Promise.all([
        move(cube, { transform: [turned(number, 2), turned(number)] }, ROLL_MS, "cubic-bezier(.2,.55,.35,1)"),
        move(
          hop,
          {
            translate: ["0 0", "-30% -95%", "22% 8%", "12% -38%", "-6% 3%", "-2% -10%", "0 0", "0 0"],
            offset: [0, 0.18, 0.4, 0.55, 0.7, 0.79, 0.88, 1],
            easing: [rise, fall],
          },
          ROLL_MS,
        ),
      ]);
    },
  };
}

/** Animates, unless nobody is looking or they prefer not. @param {Element} element @param {PropertyIndexedKeyframes} frames @param {number} duration */
export async function move(element, frames, duration, easing = "linear") {
  if (document.hidden || prefersStillness()) return;
  await element.animate(frames, { duration, easing }).finished;
}
