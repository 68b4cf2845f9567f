// What the viewer can do at the table just now, and the turn clock.

import { houseNow } from "../clock.js";
import { counted, h, link, named, redraw, spoken } from "../dom.js";
import { button } from "../forms.js";
import { dollars } from "../money.js";
import { toast } from "../notices.js";
import { isSolo, leave, offerGolden, sit } from "../seating.js";
import { offered, visit } from "../visit.js";
import { share } from "./share.js";
import { slip } from "./slip.js";
import { written } from "./verifier.js";

/** @import { Child } from "../dom.js" */
/** @import { Playback } from "./playback.js" */

const TICK_MS = 250;
const URGENT_SECONDS = 5;
const FEWEST_SEATS = 3;
const REASONS = {
  left: "You have left the table.",
  broke: "Your seat can no longer cover the smallest bet.",
  missed: "You missed three rounds in a row, so your seat was given up.",
  idle: "You had not bet for a while, so your seat was given up.",
  removed: "The house has taken you from this table.",
  replaced: "Your seat was given up.",
};

export class Dock {
  #status = h("p", { class: "status", role: "status", tabindex: -1 });
  #timer = h("span", { class: "timer", role: "timer" });
  #warning = h("span", { class: "spoken", role: "alert" });
  #lock = h("p", "lock");
  #offers = h("div", "stack");
  #farewell = "";

  /** @param {Playback} playback @param {string | undefined} invite @param {AbortSignal} signal */
  constructor(playback, invite, signal) {
    this.playback = playback;
    this.invite = invite;
    this.slip = slip(playback, signal);
    this.leaveButton = button("Leave", () => this.#leave(), "small");
    const head = h("div", "dock-head", this.#status, this.#timer, this.#warning);
    this.element = h(
      "section",
      { class: "dock", "aria-label": "Your turn" },
      head,
      this.#lock,
      this.slip.element,
      this.#offers,
    );
    const ticking = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  /** @param {SeatLeft} left */
  seatLost({ reason, balance_cents }) {
    this.#farewell =
      REASONS[reason] + (balance_cents ? ` ${dollars(balance_cents)} went back to your wallet.` : "");
  }

  draw() {
    const { table, mine, isShutOff } = this.playback;
    const isPlaying = Boolean(mine && !isShutOff);
    const hadFocus = this.#offers.contains(document.activeElement);
    if (mine) this.#farewell = "";
    this.slip.element.hidden =
      !isPlaying || (table.phase === "waiting" && !table.round) || Boolean(mine?.leaving);
    this.leaveButton.hidden = !isPlaying || Boolean(mine?.leaving);
    this.slip.draw();
    const status = this.#inWords();
    redraw(
      this.#status,
      status.map((part) => (part instanceof Node ? part.textContent : part)),
      () => status,
    );
    this.element.classList.toggle("your-turn", this.slip.isOpen());
    redraw(this.#lock, mine?.rounds_left ?? null, () =>
      mine && table.game === "golden" ? lockOf(mine.rounds_left) : [],
    );
    const { me } = visit;
    const key = [
      isPlaying,
      isShutOff,
      table.phase,
      this.#farewell,
      this.#isFull(),
      me?.id,
      me?.golden_ticket,
      me?.place?.table_id,
    ];
    redraw(this.#offers, key, () => this.#offered());
    if (hadFocus && !this.#offers.contains(document.activeElement))
      this.#status.focus({ preventScroll: true });
    this.#tick();
  }

  #isFull() {
    const { seats, seat_count } = this.playback.table;
    return seats.filter((seat) => !seat.bot).length === seat_count;
  }

  /** @returns {Child[]} */
  #inWords() {
    const { table, mine, isRolling, settled, last, isShutOff } = this.playback;
    const people = table.seats.filter((seat) => !seat.bot);
    if (isShutOff) return ["You can no longer see this table."];
    if (this.#farewell) return [this.#farewell];
    if (table.phase === "closed") return ["This table has closed."];
    if (isRolling) return [isSolo(table.game) ? "Drawing…" : "Rolling…"];
    const shown = isSolo(table.game) ? last : settled; // alone, there is no next turn to hurry to
    if (shown) {
      const result = shown.results.find((one) => one.seat === mine?.seat);
      const draw = written(table.game, shown.draw);
      if (!result?.won) return [`It's ${draw}.`, result && ` You lose ${dollars(-result.net_cents)}.`];
      return [h("b", "gain", `It's ${draw}! You win ${dollars(result.prize_cents ?? result.net_cents)}`)];
    }
    if (table.phase === "waiting") {
      const needed = Math.max(
        (table.round ? 1 : table.min_players) - people.length,
        table.bots ? 0 : FEWEST_SEATS - table.seats.length,
        1,
      );
      return [`Waiting for ${counted(needed, people.length ? "more player" : "player")}`];
    }
    if (mine?.leaving) return ["You will leave once your bets have settled."];
    if (mine && !mine.bet) return [isSolo(table.game) ? "Pick your number" : "Your turn"];
    const due = people.filter((seat) => !seat.bet);
    return due.length === 1
      ? ["Waiting for ", named(due[0].name)]
      : [`Waiting for ${due.length} players to bet`];
  }

  /** @returns {Child[]} */
  #offered() {
    const { table, mine, isShutOff } = this.playback;
    const { game, id } = table;
    const invitation =
      table.phase === "waiting" &&
      !isSolo(game) &&
      (this.invite || !table.private) &&
      button("Invite friends", () => share(table, this.invite));
    if (mine && !isShutOff) return [invitation];
    const exits = [
      link("#/", "To the lobby", "button quiet"),
      this.#farewell && link("#/cashier", "Cashier", "button quiet"),
    ];
    if (isShutOff || !offered(game)) return [h("div", "row", ...exits)];
    if (game === "golden") {
      const holdsTicket = visit.me?.golden_ticket;
      const way = holdsTicket
        ? button("Use my ticket", offerGolden, "primary")
        : h("p", "muted", "This table is for winners. Win at dice to earn a ticket.");
      return [way, h("div", "row", ...exits)];
    }
    if (table.phase === "closed" || isSolo(game)) {
      return [
        button(isSolo(game) ? "Play again" : "Find another table", () => sit(game), "primary"),
        h("div", "row", ...exits),
      ];
    }
    if (this.#isFull())
      return [h("p", "muted", "Every seat is taken. You are watching."), h("div", "row", ...exits)];
    const where = this.invite && table.private ? { invite: this.invite } : { table_id: id };
    return [
      button("Take a seat", () => sit(game, { where }), "primary"),
      invitation,
      h(
        "div",
        "row",
        button("Choose a buy-in", () => sit(game, { where, chooseBuyIn: true }), "quiet"),
        ...exits,
      ),
    ];
  }

  async #leave() {
    const { table, mine } = this.playback;
    const status = mine && (await leave(table.id, mine.rounds_left));
    if (status === "left") {
      toast(`You have left the table. Your wallet holds ${dollars(visit.me?.wallet_cents ?? 0)}.`);
      location.hash = "#/";
    } else if (status) {
      mine.leaving = true;
      this.draw();
    }
  }

  /** A restart resets the clock, so none is shown while the house is out of reach. */
  #tick() {
    const { table, line } = this.playback;
    const seconds = Math.min(
      table.turn_seconds,
      Math.max(0, (Date.parse(table.deadline ?? "") - houseNow()) / 1000),
    );
    const isRunning = Boolean(table.deadline) && !line.isDown;
    const isUrgent = isRunning && seconds <= URGENT_SECONDS;
    this.#timer.hidden = !isRunning;
    this.#timer.classList.toggle("urgent", isUrgent);
    this.#timer.style.setProperty("--left", String(isRunning ? seconds / table.turn_seconds : 1));
    redraw(this.#timer, Math.ceil(seconds), () => [String(Math.ceil(seconds)), spoken(" seconds left")]);
    const warning = isUrgent && this.slip.isOpen() && "Your time is nearly up.";
    redraw(this.#warning, warning, () => [warning]);
  }
}

/** @param {number} roundsLeft */
function lockOf(roundsLeft) {
  const rounds = offered("golden")?.lock_rounds ?? roundsLeft;
  const studs = Array.from({ length: rounds }, (_, index) =>
    h("i", index < rounds - roundsLeft ? "played" : ""),
  );
  return [
    ...studs,
    roundsLeft ? `Locked in for ${counted(roundsLeft, "more round")}` : "You are free to leave",
  ];
}
