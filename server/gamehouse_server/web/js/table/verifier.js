// Checks draws and payments from a table's public events, by the same steps as `gamehouse verify`.

import { hex } from "../api.js";

/** `unchecked` where the browser withholds its hashes. @typedef {{status: "verified" | "unchecked" | "failed", fault?: string, promised: Promised | null}} Verdict */

/** Browsers offer `crypto.subtle` only over HTTPS or to localhost. */
export const CAN_HASH = Boolean(crypto.subtle);

export const DRAWS = { dice: [1, 6], golden: [1, 6], simple: [1, 10], lottery: [0, 100] }; // the lowest, and how many
export const PRIZE_CENTS = { exact: 5000_00, reversed: 2000_00, digit: 500_00, none: 0 };
export const TIMES_THE_STAKE = { dice: 2, golden: 4 };

export class Verifier {
  /** The round in play, or else the last. @type {Promised | null} */
  #promised = null;
  /** What the next round's salt must be, where that is known. @type {string | null} */
  #salt = null;
  /** @type {Map<number, BetPlaced>} */
  #bets = new Map();
  /** Each leaves out its stake in play. @type {Map<number, number>} */
  #seatCents = new Map();
  /** @type {Set<number>} */
  #people = new Set();
  /** @type {string[]} */
  #faults = [];
  #isOpen = false;

  /** @param {Pick<Table, "id" | "game" | "seq" | "table_balance_cents"> & Partial<Table>} table As it stood before the first event to be checked. */
  constructor({ id, game, seq, table_balance_cents, round, commitment, next_commitment, salt, seats = [] }) {
    this.id = id;
    this.game = game;
    this.seq = seq;
    this.tableCents = table_balance_cents;
    if (round && commitment && next_commitment)
      this.#promised = { round, commitment, next_commitment, salt: salt ?? "" };
    if (round === 0) this.#salt = "";
    for (const seat of seats) {
      this.#seat(seat);
      if (seat.bet) this.#bets.set(seat.seat, seat.bet);
    }
  }

  /** Takes any event but a settlement. What is wrong with it counts against its round. @param {TableEvent} event */
  note(event) {
    this.#require(event.seq === this.seq + 1, `event ${this.seq + 1} is missing`);
    this.seq = event.seq;
    if (event.type === "seat_taken") this.#seat(event);
    else if (event.type === "seat_left") this.#unseat(event);
    else if (event.type === "round_started") this.#open(event);
    else if (event.type === "bet_placed") {
      const cents = this.#seatCents.get(event.seat);
      this.#require(!this.#bets.has(event.seat), `seat ${event.seat} bet twice`);
      this.#require(event.round === this.#promised?.round, "a bet is on another round");
      this.#require(
        event.amount_cents <= (cents ?? Infinity),
        `seat ${event.seat} bet money that it did not have`,
      );
      this.#bets.set(event.seat, event);
      if (cents !== undefined) this.#seatCents.set(event.seat, cents - event.amount_cents);
      this.tableCents += event.amount_cents;
    }
  }

  /** @param {RoundSettled} settled @returns {Promise<Verdict>} */
  async judge(settled) {
    this.note(settled);
    const promised = this.#promised;
    this.#require(promised?.round === settled.round, "it settled, but was not open");
    this.#checkPayments(settled);
    const bets = [...this.#bets.values()].sort((a, b) => a.seat - b.seat);
    this.#salt = bets.flatMap((bet) => bet.salt ?? []).join(",");
    this.#bets.clear();
    this.#isOpen = false;
    const faults = this.#faults.splice(0);
    const fault = faults[0] ?? (promised && CAN_HASH ? await this.#drawFault(promised, settled) : undefined);
    return { status: fault ? "failed" : CAN_HASH ? "verified" : "unchecked", fault, promised };
  }

  /** @param {boolean} holds @param {string} fault */
  #require(holds, fault) {
    if (!holds) this.#faults.push(fault);
  }

  /** @param {Seat | SeatTaken} seat */
  #seat({ seat, balance_cents, bot }) {
    this.#seatCents.set(seat, balance_cents);
    if (!bot) this.#people.add(seat);
  }

  /** @param {SeatLeft} left */
  #unseat({ seat, balance_cents }) {
    const [cents, stakeCents] = [this.#seatCents.get(seat), this.#bets.get(seat)?.amount_cents ?? 0];
    this.#require(!stakeCents || !this.#people.has(seat), `seat ${seat}'s bet vanished`);
    this.#require(
      cents === undefined || balance_cents === cents + stakeCents,
      `seat ${seat} left with the wrong sum`,
    );
    this.tableCents -= stakeCents;
    for (const bySeat of [this.#seatCents, this.#bets, this.#people]) bySeat.delete(seat);
  }

  /** @param {Promised} started */
  #open(started) {
    const earlier = this.#promised;
    if (earlier?.round === started.round) {
      const same = /** @type {const} */ (["commitment", "next_commitment", "salt"]).every(
        (key) => earlier[key] === started[key],
      );
      this.#require(same, "its commitments changed when it resumed");
    } else if (earlier) {
      this.#require(
        started.round === earlier.round + 1 && !this.#isOpen,
        `round ${started.round} opened out of turn`,
      );
      this.#require(started.commitment === earlier.next_commitment, "its commitment is not the one promised");
    }
    this.#require(
      started.salt === (this.#salt ?? started.salt),
      "its salt is not made of the last round's salts",
    );
    this.#promised = started;
    this.#isOpen = true;
  }

  /** @param {RoundSettled} settled */
  #checkPayments({ draw, results, table_balance_cents }) {
    const paired =
      results.length === this.#bets.size &&
      [...this.#bets.keys()].every((seat) => results.some((one) => one.seat === seat));
    this.#require(paired, "a bet has no result, or a result no bet");
    for (const { seat, won, net_cents, balance_cents } of results) {
      const bet = this.#bets.get(seat);
      if (!bet) continue;
      const known = this.#seatCents.get(seat);
      const beforeCents = known === undefined ? balance_cents - net_cents : known + bet.amount_cents;
      const due = netCents(this.game, bet, draw, beforeCents);
      const right = net_cents === due && won === due > 0 && balance_cents === beforeCents + due;
      this.#require(right, `seat ${seat} was not paid by the rules`);
      this.#seatCents.set(seat, balance_cents);
      this.tableCents -= bet.amount_cents + net_cents;
    }
    this.#require(table_balance_cents === Math.max(0, this.tableCents), "the table balance does not add up");
    this.tableCents = table_balance_cents;
  }

  /** @param {Promised} promised @param {RoundSettled} settled */
  async #drawFault({ commitment, salt }, { secret, round, draw }) {
    const bytes = Uint8Array.from(secret.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
    const hash = hex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));
    if (bytes.length !== 32 || hash !== commitment) return "its secret does not match its commitment";
    const key = await crypto.subtle.importKey("raw", bytes, { name: "HMAC", hash: "SHA-256" }, false, [
      "sign",
    ]);
    const digest = await crypto.subtle.sign(
      "HMAC",
      key,
      new TextEncoder().encode(`${this.id}:${round}:${salt}`),
    );
    const [lowest, count] = DRAWS[this.game];
    const due = lowest + Number(BigInt(`0x${hex(new Uint8Array(digest))}`) % BigInt(count));
    return due === draw ? undefined : `its secret draws ${due}, not ${draw}`;
  }
}

/** @param {GameName} game @param {BetPlaced} bet @param {number} draw @param {number} beforeCents */
function netCents(game, { number, amount_cents: stake }, draw, beforeCents) {
  if (game === "lottery") return PRIZE_CENTS[lotteryMatch(number, draw)] - stake;
  if (game !== "simple") return number === draw ? stake * TIMES_THE_STAKE[game] : -stake;
  return number === draw ? stake : -Math.min(beforeCents, Math.round((stake * Math.abs(number - draw)) / 5));
}

/** @param {number} number */
export const twoDigits = (number) => String(number).padStart(2, "0");

/** A number as its game writes it. @param {GameName} game @param {number} number */
export const written = (game, number) => (game === "lottery" ? twoDigits(number) : String(number));

/** @param {number} number @param {number} draw @returns {Match} */
function lotteryMatch(number, draw) {
  const [[first, second], drawn] = [twoDigits(number), twoDigits(draw)];
  if (number === draw) return "exact";
  if (second + first === drawn) return "reversed";
  return drawn.includes(first) || drawn.includes(second) ? "digit" : "none";
}
