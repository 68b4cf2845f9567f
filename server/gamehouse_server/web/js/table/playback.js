// The table as it is shown. A round settles and the next opens in one frame, so events wait behind each roll.

import { pause } from "../dom.js";
import { isSolo } from "../seating.js";
import { complain, refreshMe, visit } from "../visit.js";
import { Line } from "./line.js";
import { Verifier } from "./verifier.js";

/** @import { Verdict } from "./verifier.js" */

const LINGER_MS = 2000; // to see who won
const HURRIED_LINGER_MS = 500; // when a short turn clock is already running
const SHORT_TURN_SECONDS = 15;

/**
 * @typedef {object} Audience
 * @property {() => void} draw
 * @property {(draw: number) => Promise<void>} roll
 * @property {(event: TableEvent, seat: Seat | undefined) => void} tell
 * @property {(event: RoundSettled, verdict: Verdict & {witnessed: boolean}) => void} settled
 * @property {() => void} afterWin
 */

export class Playback {
  /** @type {{event: TableEvent, witnessed: boolean}[]} */
  #queue = [];
  #isPlaying = false;
  /** The latest round whose commitment this page has been shown. */
  #promisedRound = 0;
  isRolling = false;
  /** The round just settled, until the next opens. @type {RoundSettled | null} */
  settled = null;
  /** The last round that this page saw settle. @type {RoundSettled | null} */
  last = null;
  /** How that round's check came out. @type {Verdict | null} */
  verdict = null;
  /** Cuts short the look at who won. */
  hurry = () => {};
  isShutOff = false;

  /** @param {Table} table @param {string | undefined} invite @param {AbortSignal} signal @param {Audience} audience */
  constructor(table, invite, signal, audience) {
    this.table = table;
    this.signal = signal;
    this.audience = audience;
    this.verifier = new Verifier(table);
    this.#promisedRound = table.round && table.round + 1;
    this.line = new Line(table, invite, signal, {
      events: (events) => this.#receive(events),
      changed: audience.draw,
      ended: (code) => this.#end(code),
    });
  }

  get mine() {
    return this.table.seats.find((seat) => seat.player_id === visit.me?.id);
  }

  start() {
    if (this.table.phase !== "closed") this.line.connect();
    this.audience.draw();
  }

  /** @param {TableEvent[]} events */
  #receive(events) {
    const promisedRound = this.#promisedRound;
    for (const event of events) {
      this.#queue.push({ event, witnessed: "round" in event && event.round <= promisedRound });
      if (event.type === "round_started") this.#promisedRound = event.round + 1;
    }
    if (!this.#isPlaying) this.#play();
  }

  /** @param {number} code */
  #end(code) {
    // A table restored from a backup closes at an earlier event than this page has seen.
    if (code === 1000) this.#receive([{ type: "table_closed", seq: this.line.seq, at: "" }]);
    else {
      this.isShutOff = true;
      refreshMe().catch(complain).then(this.audience.draw);
    }
  }

  async #play() {
    this.#isPlaying = true;
    for (let next = this.#queue.shift(); next && !this.signal.aborted; next = this.#queue.shift()) {
      const { event, witnessed } = next;
      if (event.type === "round_settled") await this.#settle(event, witnessed);
      else {
        this.verifier.note(event);
        const seatOf = () => this.table.seats.find((seat) => "seat" in event && seat.seat === event.seat);
        const before = seatOf();
        this.#apply(event);
        this.audience.tell(event, seatOf() ?? before);
      }
    }
    this.#isPlaying = false;
    if (!this.signal.aborted) this.audience.draw();
  }

  /** @param {RoundSettled} event @param {boolean} witnessed */
  async #settle(event, witnessed) {
    const { table, audience } = this;
    const verdict = await this.verifier.judge(event);
    const waiting = (/** @type {string} */ type) => this.#queue.some((next) => next.event.type === type);
    const isBehind = () => waiting("round_settled") || document.hidden;
    table.deadline = null;
    if (!waiting("round_settled")) {
      this.isRolling = true;
      audience.draw();
      await audience.roll(event.draw);
      this.isRolling = false;
    }
    if (this.signal.aborted) return;
    for (const seat of table.seats) {
      seat.balance_cents =
        event.results.find((one) => one.seat === seat.seat)?.balance_cents ?? seat.balance_cents;
    }
    table.table_balance_cents = event.table_balance_cents;
    this.settled = this.last = event;
    this.verdict = verdict;
    audience.settled(event, { ...verdict, witnessed });
    audience.draw();
    if (!isSolo(table.game) && !isBehind()) {
      const isHurried = waiting("clock_started") && table.turn_seconds < SHORT_TURN_SECONDS;
      await new Promise((resolve) => {
        this.hurry = () => resolve(null);
        pause(isHurried ? HURRIED_LINGER_MS : LINGER_MS).then(resolve);
      });
    }
    if (event.results.some((one) => one.won && one.seat === this.mine?.seat)) audience.afterWin();
    for (const seat of table.seats) seat.bet = null;
  }

  /** @param {Exclude<TableEvent, RoundSettled>} event */
  #apply(event) {
    const { table } = this;
    if (event.type === "seat_taken") table.seats.push({ ...event, leaving: false, bet: null });
    else if (event.type === "clock_started") table.deadline = event.deadline;
    else if (event.type === "round_started") {
      Object.assign(table, { phase: "betting", round: event.round });
      this.settled = null;
    } else if (event.type === "table_waiting" || event.type === "table_closed") {
      Object.assign(table, { phase: event.type === "table_closed" ? "closed" : "waiting", deadline: null });
      if (event.type === "table_closed") Object.assign(table, { seats: [], table_balance_cents: 0 });
      this.settled = null;
    }
    const seat = table.seats.find((one) => "seat" in event && one.seat === event.seat);
    if (seat && event.type === "seat_left") {
      table.seats = table.seats.filter((one) => one !== seat);
      table.table_balance_cents -= seat.bet?.amount_cents ?? 0;
    } else if (seat && event.type === "bet_placed") {
      seat.bet = event;
      seat.balance_cents -= event.amount_cents;
      seat.rounds_left = Math.max(0, seat.rounds_left - 1);
      table.table_balance_cents += event.amount_cents;
    }
  }
}
