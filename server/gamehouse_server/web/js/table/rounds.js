// What has happened: the last result, recent draws with their proofs, and the talk of the table.

import { ask } from "../api.js";
import { fill, h, named, spoken } from "../dom.js";
import { dialog } from "../forms.js";
import { BASE } from "../memory.js";
import { dollars } from "../money.js";
import { face } from "../pieces.js";
import { isSolo } from "../seating.js";
import { CAN_HASH, Verifier, written } from "./verifier.js";

/** @import { Child } from "../dom.js" */
/** @typedef {import("./verifier.js").Verdict & {witnessed?: boolean}} Verdict */

const MAX_DRAWS = 14;
const MAX_LINES = 40;
const RECALLED_EVENTS = 200; // enough for MAX_DRAWS rounds at a full table
const MARKS = { verified: "✓", unchecked: "?", failed: "✕" };
const VERDICTS = { verified: "Draw verified", unchecked: "Draw not checked", failed: "Failed its check" };
const MATCHES = {
  exact: "The same number! ",
  reversed: "Reversed! ",
  digit: "One digit matches. ",
  none: "",
};

/** @param {Verdict} verdict */
export const verdictOf = ({ status }) => h("p", `verdict ${status}`, VERDICTS[status]);

export class Rounds {
  #last = h("div", { class: "last", role: "status" });
  #draws = h("ol", { class: "draws", "aria-label": "Recent draws, newest first" });
  #talk = h("div", { class: "talk", role: "log", "aria-label": "At the table", tabindex: 0 });
  #alarm = h("div", { role: "alert" });

  /** @param {Table} table @param {string | undefined} invite */
  constructor(table, invite) {
    this.table = table;
    this.invite = invite;
    const noHashes =
      "Over plain HTTP this page can check payments, but not draws. Press a draw to see how to check it.";
    this.element = h(
      "section",
      "panel stack rounds",
      h("h2", "eyebrow", table.seat_count > 1 ? "Recent rolls" : "Recent draws"),
      this.#alarm,
      this.#last,
      this.#draws,
      !CAN_HASH && h("small", {}, noHashes),
      !isSolo(table.game) && this.#talk,
    );
  }

  /** Adds the rounds from before this page came, and resolves to the last of their draws. @param {AbortSignal} signal @param {number} [mySeat] */
  async recall(signal, mySeat) {
    const { id, game, seq } = this.table;
    if (!this.table.round) return undefined;
    const after = Math.max(0, seq - RECALLED_EVENTS);
    const anonymous = !this.table.private && !isSolo(game);
    /** @type {Page<TableEvent>} */
    const { items } = await ask("GET", `tables/${id}/events?after=${after}&limit=${seq - after}`, {
      invite: this.invite,
      signal,
      anonymous,
    });
    let verifier = after ? null : new Verifier({ id, game, seq: 0, round: 0, table_balance_cents: 0 });
    /** @type {[RoundSettled, Verdict][]} */
    const rounds = [];
    let satAt = 0;
    for (const event of items) {
      if (event.type === "seat_taken" && event.seat === mySeat) satAt = event.seq;
      if (event.type !== "round_settled") verifier?.note(event);
      else if (verifier) rounds.unshift([event, await verifier.judge(event)]);
      else
        verifier = new Verifier({ id, game, seq: event.seq, table_balance_cents: event.table_balance_cents });
    }
    this.#draws.append(
      ...rounds.slice(0, MAX_DRAWS - this.#draws.childElementCount).map((round) => this.#token(...round)),
    );
    if (!rounds.length) return undefined;
    const [last, verdict] = rounds[0];
    if (!this.#last.childElementCount) this.#headline(last, verdict, last.seq > satAt ? mySeat : undefined);
    return last.draw;
  }

  /** @param {RoundSettled} settled @param {Verdict} verdict @param {number} [mySeat] */
  add(settled, verdict, mySeat) {
    this.#draws.prepend(this.#token(settled, verdict));
    this.#draws.children[MAX_DRAWS]?.remove();
    this.#headline(settled, verdict, mySeat);
    const winners = settled.results.filter((result) => result.won);
    const wins = winners.flatMap(({ seat, net_cents }) => [
      " ",
      named(this.table.seats.find((one) => one.seat === seat)?.name ?? ""),
      ` wins ${dollars(net_cents)}.`,
    ]);
    this.#say(
      h("b", {}, `Round ${settled.round} rolls ${settled.draw}.`),
      ...(wins.length ? wins : [" Nobody wins."]),
    );
  }

  /** Bots go unmentioned, or a screen reader would talk of little else. @param {TableEvent} event @param {Seat} [seat] */
  tell(event, seat) {
    if (!seat || seat.bot) return;
    const name = named(seat.name);
    if (event.type === "seat_taken") this.#say(name, ` sits down with ${dollars(event.balance_cents)}.`);
    if (event.type === "seat_left")
      this.#say(name, event.reason === "broke" ? " is out of money." : " leaves.");
    if (event.type === "bet_placed") {
      const bet = ` ${dollars(event.amount_cents)} on ${event.number}`;
      this.#say(...(event.auto ? [`The house bets${bet} for `, name, "."] : [name, ` bets${bet}.`]));
    }
  }

  /** @param {Child[]} words */
  #say(...words) {
    this.#talk.append(h("p", {}, ...words));
    if (this.#talk.childElementCount > MAX_LINES) this.#talk.firstElementChild?.remove();
    this.#talk.scrollTop = this.#talk.scrollHeight;
  }

  /** @param {number} draw */
  #written(draw) {
    return written(this.table.game, draw);
  }

  /** @param {RoundSettled} settled @param {Verdict} verdict @param {number} [mySeat] */
  #headline({ round, draw, results }, verdict, mySeat) {
    const mine = results.find((result) => result.seat === mySeat);
    const outcome = !mine
      ? mySeat && "You sat that one out."
      : mine.won
        ? `${MATCHES[mine.match ?? "none"]}You won ${dollars(mine.prize_cents ?? mine.net_cents)}.`
        : `You lost ${dollars(-mine.net_cents)}.`;
    fill(
      this.#last,
      h(
        "p",
        {},
        `Round ${round} drew ${this.#written(draw)}. `,
        outcome ? h("b", mine?.won ? "gain" : "", outcome) : null,
      ),
      verdictOf(verdict),
    );
  }

  /** @param {RoundSettled} settled @param {Verdict} verdict */
  #token(settled, verdict) {
    const { round, draw } = settled;
    if (verdict.fault)
      fill(this.#alarm, h("p", "fault", `Round ${round} failed its check: ${verdict.fault}.`));
    return h(
      "li",
      {},
      h(
        "button",
        { type: "button", class: verdict.status, onclick: () => this.#prove(settled, verdict) },
        isSolo(this.table.game)
          ? h("span", { class: "token", "aria-hidden": "true" }, this.#written(draw))
          : face(draw),
        h("i", { class: "mark", "aria-hidden": "true" }, MARKS[verdict.status]),
        spoken(`Round ${round} drew ${draw}. ${VERDICTS[verdict.status]}.`),
      ),
    );
  }

  #command() {
    const parts = [`gamehouse verify ${this.table.id}`, `--server ${BASE.href.slice(0, -1)}`];
    if (this.invite) parts.push(`--invite ${this.invite}`);
    return h("code", "command", ...parts.flatMap((part) => [h("span", {}, part), " "]));
  }

  /** @param {RoundSettled} settled @param {Verdict} verdict */
  #prove({ round, draw, secret }, verdict) {
    const { status, fault, promised, witnessed } = verdict;
    const source = witnessed
      ? "This page saw the commitment before the round was drawn."
      : "This page was away at the time, so it took the commitment from the house's record.";
    const meaning = {
      verified: `The secret matches its commitment, gives this draw, and everyone was paid by the rules. ${source}`,
      unchecked:
        "The payments add up, but over plain HTTP the browser withholds the hashes that a draw's check needs.",
      failed: `This round does not follow the rules: ${fault}.`,
    };
    const facts = Object.entries({
      Commitment: promised?.commitment,
      Salt: promised?.salt || "(none)",
      Secret: secret,
    });
    dialog(`Round ${round} drew ${this.#written(draw)}`, () => [
      verdictOf(verdict),
      h("p", {}, meaning[status]),
      h(
        "dl",
        "proof",
        ...facts.flatMap(([name, value]) => [h("dt", "eyebrow", name), h("dd", {}, h("code", {}, value))]),
      ),
      h("p", "muted", "To check the whole table for yourself, run this in a terminal:"),
      this.#command(),
    ]);
  }
}
