// Requests to the house. One that gets no answer is sent again unchanged, so it takes effect once.

import { noteHouseTime } from "./clock.js";
import { pause } from "./dom.js";
import { BASE, recall } from "./memory.js";
import { outage } from "./notices.js";

const ANSWER_MS = 15_000; // past this an answer counts as lost
const PATIENCE_MS = 60_000; // long enough for a restart, short enough that nobody is left guessing
const MAX_BACKOFF_MS = 3000;
const TRY_AGAIN = [502, 503, 504];

export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor({ code, detail, field }) {
    super(detail);
    this.code = code;
    this.field = field;
  }
}

/** `crypto.randomUUID` is withheld over plain HTTP. @param {number} bytes */
export const randomHex = (bytes) => hex(crypto.getRandomValues(new Uint8Array(bytes)));

/** @param {Uint8Array} bytes */
export const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Spread out, so that a roomful of phones does not return all at once. @param {number} tries */
export const backoffMs = (tries) => Math.min(MAX_BACKOFF_MS, 200 * 2 ** tries) * (0.5 + Math.random() / 2);

/** The key of each POST whose fate is unknown, for when the player tries it again. @type {Map<string, string>} */
const unanswered = new Map();

/** @typedef {{body?: object, invite?: string, signal?: AbortSignal, anonymous?: boolean, once?: boolean}} Options */

/** @param {string} method @param {string} path @param {Options} [options] */
export async function send(method, path, { body, invite, signal, anonymous, once } = {}) {
  const headers = new Headers();
  const token = anonymous ? null : recall("token");
  const text = body && JSON.stringify(body);
  const request = `${token} ${path} ${text}`;
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (invite) headers.set("Gamehouse-Invite", invite);
  if (text) headers.set("Content-Type", "application/json");
  if (method === "POST") {
    const key = unanswered.get(request) ?? randomHex(20);
    unanswered.set(request, key);
    headers.set("Idempotency-Key", key);
  }
  const giveUpAt = performance.now() + (once ? 0 : PATIENCE_MS);
  try {
    for (let tries = 0; ; tries++) {
      const answer = await attempt(path, { method, headers, body: text });
      signal?.throwIfAborted();
      if (answer && !TRY_AGAIN.includes(answer.status)) {
        unanswered.delete(request);
        if (answer.ok) return answer.content;
        throw new Refusal(await problemIn(answer.content, answer.status));
      }
      if (performance.now() >= giveUpAt) {
        const doubt = method === "GET" ? "" : " It may have heard you. Trying again is safe.";
        throw new Refusal({ code: "unavailable", detail: `The house is not answering.${doubt}` });
      }
      outage(headers, "The house is not answering. Trying again…");
      await pause((answer?.retryAfterMs ?? 0) + backoffMs(tries));
    }
  } finally {
    outage(headers, null);
  }
}

/** @param {string} method @param {string} path @param {Options} [options] @returns {Promise<any>} */
export async function ask(method, path, options) {
  const content = await send(method, path, options);
  return content.size ? JSON.parse(await content.text()) : null;
}

/** Null if no answer came. @param {string} path @param {RequestInit} init */
async function attempt(path, init) {
  try {
    const signal = AbortSignal.timeout(ANSWER_MS);
    const response = await fetch(new URL(`v1/${path}`, BASE), { ...init, signal, cache: "no-store" });
    const content = await response.blob();
    if (response.ok) noteHouseTime(response.headers.get("Date"));
    const retryAfterMs = Math.min(PATIENCE_MS, 1000 * Number(response.headers.get("Retry-After")) || 0);
    return { ok: response.ok, status: response.status, content, retryAfterMs };
  } catch {
    return null;
  }
}

/** @param {Blob} content @param {number} status @returns {Promise<Problem>} */
async function problemIn(content, status) {
  if (content.type.startsWith("application/problem+json")) return JSON.parse(await content.text());
  return { code: "proxy", detail: `Something between you and the house refused that (status ${status}).` };
}
