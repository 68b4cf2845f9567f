// A table's socket. Whenever it drops, it comes back for exactly the events that it missed.

import { backoffMs } from "../api.js";
import { noteHouseTime } from "../clock.js";
import { BASE, recall } from "../memory.js";
import { outage } from "../notices.js";
import { visit } from "../visit.js";

const FINAL_CODES = [1000, 4401, 4404];
const DELIVERY_MS = 3000; // a socket that is this late with a stored event has died without saying so

export class Line {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #tries = 0;
  #stopped = false;
  isDown = false;

  /**
   * @param {Table} table @param {string | undefined} invite @param {AbortSignal} signal
   * @param {{events: (events: TableEvent[]) => void, changed: () => void, ended: (code: number) => void}} listener
   */
  constructor(table, invite, signal, listener) {
    this.table = table;
    this.invite = invite;
    this.listener = listener;
    this.seq = table.seq;
    signal.addEventListener("abort", () => this.#stop());
    // A phone that has slept may hold a socket that looks open and is not.
    document.addEventListener("visibilitychange", () => document.hidden || this.connect(), { signal });
    addEventListener("online", () => this.connect(), { signal });
  }

  connect() {
    if (this.#stopped) return;
    this.#hangUp();
    const url = new URL(`v1/tables/${this.table.id}/ws?after=${this.seq}`, BASE);
    const socket = new WebSocket(url.href.replace("http", "ws"));
    let words = "The connection was lost. Reconnecting…";
    this.#socket = socket;
    socket.onopen = () => {
      // Without a token, a public table takes none of the player's share of sockets.
      if (this.table.private || this.table.seat_count === 1) {
        const token = visit.me ? recall("token") : null;
        socket.send(JSON.stringify({ type: "auth", token, invite: this.invite }));
      } else this.#report(null);
    };
    socket.onmessage = ({ data }) => {
      /** @type {(TableEvent | {type: "authenticated"} | ({type: "error"} & Problem))[]} */
      const messages = JSON.parse(data);
      const refusal = messages.find((message) => message.type === "error");
      if (refusal) words = `${refusal.detail} Trying again…`;
      else this.#report(null);
      const events = messages.flatMap((message) =>
        "seq" in message && message.seq > this.seq ? [message] : [],
      );
      const last = events.at(-1);
      if (!last) return;
      this.#tries = 0;
      this.seq = last.seq;
      noteHouseTime(last.at);
      this.listener.events(events);
    };
    socket.onclose = ({ code }) => {
      if (FINAL_CODES.includes(code)) {
        this.#stop();
        this.listener.ended(code);
      } else {
        this.#report(words);
        this.#timer = setTimeout(() => this.connect(), backoffMs(this.#tries++));
      }
    };
  }

  /** The house has said over HTTP that this event exists. @param {number} seq */
  expect(seq) {
    setTimeout(() => this.seq < seq && this.connect(), DELIVERY_MS);
  }

  /** @param {string | null} trouble */
  #report(trouble) {
    outage(this, trouble);
    if (this.isDown === Boolean(trouble)) return;
    this.isDown = Boolean(trouble);
    this.listener.changed();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.onopen = () => socket.close(); // to close it any sooner counts as an error
    if (socket.readyState === WebSocket.OPEN) socket.close();
  }

  #stop() {
    this.#stopped = true;
    this.#hangUp();
    outage(this, null);
  }
}
