// The betting slip. The stake stays from round to round, so a bet is two taps: a number, and the button.

import { ask, Refusal, randomHex } from "../api.js";
import { fill, h, spoken } from "../dom.js";
import { amountField, form, newId } from "../forms.js";
import { brief, dollars, figures, readCents } from "../money.js";
import { toast } from "../notices.js";
import { chip, face } from "../pieces.js";
import { DRAWS, written } from "./verifier.js";

/** @import { Playback } from "./playback.js" */

const CHIPS_CENTS = [1_00, 5_00, 25_00, 50_00, 100_00, 250_00, 500_00];

/** @param {Playback} playback @param {AbortSignal} signal */
export function slip(playback, signal) {
  const { table } = playback;
  const { game, min_bet_cents } = table;
  const [lowest, count] = DRAWS[game];
  const label = (/** @type {number} */ number) => written(game, number);

  const name = newId();
  const radios = Array.from({ length: count }, (_, index) =>
    h("input", { type: "radio", name, value: lowest + index, onclick: () => playback.hurry() }),
  );
  const keys = radios.map((radio, index) =>
    h(
      "label",
      {},
      radio,
      count === 6
        ? h("span", "key", face(index + 1), spoken(radio.value))
        : h("span", "key", label(lowest + index)),
    ),
  );
  const picked = () => radios.find((radio) => radio.checked);

  const stake = amountField("Stake", "amount_cents", { value: figures(Math.max(min_bet_cents, 10_00)) });
  let isStakeChosen = false;
  const balanceCents = () => playback.mine?.balance_cents ?? 0;
  /** @param {number} cents */
  const setStake = (cents) => {
    stake.input.value = figures(cents);
    stake.input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const worths = [
    ...new Set([Math.max(min_bet_cents, 1_00), ...CHIPS_CENTS.filter((cents) => cents > min_bet_cents)]),
  ];
  const chips = worths
    .filter((cents) => cents !== 50_00 || cents === min_bet_cents)
    .slice(0, 4)
    .map((cents) => ({
      cents,
      element: h(
        "button",
        { type: "button", "aria-label": `Stake ${dollars(cents)}`, onclick: () => setStake(cents) },
        chip(cents, brief(cents).slice(1)),
      ),
    }));
  const allIn = h(
    "button",
    { type: "button", class: "all-in", "aria-label": "Stake all", onclick: () => setStake(balanceCents()) },
    chip(0, "All"),
  );
  const go = h("button", "button primary go");
  /** The round that this slip's bet went to, until the table shows it. */
  let sentRound = 0;
  /** One salt a round, so that a second try is the same bet. */
  let salted = { round: 0, salt: "" };

  const isOpen = () => {
    const { mine, settled, isRolling } = playback;
    return Boolean(
      table.phase === "betting" &&
        mine &&
        !mine.bet &&
        !mine.leaving &&
        !settled &&
        !isRolling &&
        sentRound !== table.round,
    );
  };

  async function bet() {
    if (!isOpen()) return playback.hurry();
    const { round } = table;
    const number = picked()?.value;
    if (!number) throw new RangeError("Pick a number first.");
    if (salted.round !== round) salted = { round, salt: randomHex(8) };
    const body = { round, number: Number(number), amount_cents: stakeCents(), salt: salted.salt };
    try {
      /** @type {{bet: BetPlaced}} */
      const receipt = await ask("POST", `tables/${table.id}/bets`, { body, signal });
      sentRound = round;
      playback.line.expect(receipt.bet.seq);
      if (receipt.bet.adjusted)
        toast(`That bet became your whole balance, ${dollars(receipt.bet.amount_cents)}.`);
      draw();
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "wrong_round")) throw error;
      playback.line.expect(playback.line.seq + 1);
      throw new RangeError("That round was over before your bet arrived, so nothing was bet.");
    }
  }

  function stakeCents() {
    if (game === "lottery") return undefined;
    if (game !== "simple") return stake.cents(min_bet_cents, balanceCents());
    return readCents(stake.input.value) || stake.cents(1); // this game makes any other amount the whole balance
  }

  function draw() {
    const { mine } = playback;
    if (mine && !isStakeChosen && !mine.bet)
      stake.input.value = figures(Math.min(Math.max(min_bet_cents, 10_00), balanceCents()));
    let cents = Number.NaN;
    try {
      cents = game === "lottery" ? min_bet_cents : readCents(stake.input.value);
    } catch {
      // half typed; betting it says what is wrong
    }
    if (game === "simple" && (cents < 0 || cents > balanceCents())) cents = balanceCents();
    for (const one of chips) {
      one.element.setAttribute("aria-pressed", String(one.cents === cents));
      one.element.disabled = one.cents > balanceCents() + (mine?.bet?.amount_cents ?? 0);
    }
    const number = picked()?.value;
    const sum = cents > 0 ? ` ${dollars(cents)}` : "";
    const placed = !playback.settled && mine?.bet;
    go.setAttribute("aria-disabled", String(!isOpen() || !number));
    if (placed) fill(go, `${dollars(placed.amount_cents)} is on ${label(placed.number)}`);
    else if (!number) fill(go, "Pick a number");
    else fill(go, game === "lottery" ? `Play ${label(Number(number))} for${sum}` : `Bet${sum} on ${number}`);
  }

  const element = form(
    bet,
    h("fieldset", `keys keys-${count}`, h("legend", "spoken", "Your number"), ...keys),
    game !== "lottery" && h("div", "stakes", ...chips.map((one) => one.element), allIn, stake.element),
    go,
  );
  element.classList.add("slip");
  stake.input.addEventListener("input", () => {
    isStakeChosen = true;
  });
  element.addEventListener("input", draw);
  return { element, draw, isOpen };
}
