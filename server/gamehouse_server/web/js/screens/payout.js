// One payout, and its cheque.

import { ask, send } from "../api.js";
import { h, link, save } from "../dom.js";
import { button } from "../forms.js";
import { dollars } from "../money.js";

export const STATUSES = { pending: "Pending", paid: "Paid", rejected: "Rejected" };

const MEANINGS = {
  pending: "It is recorded, and waits for the host to mark it paid.",
  paid: "The host has marked it paid.",
  rejected: "The host rejected it. The amount and its tax are back in your wallet.",
};

/** @param {number} grossCents @param {number} taxCents */
export function sums(grossCents, taxCents) {
  const lines = Object.entries({
    "Cashed out": grossCents,
    Tax: -taxCents,
    "Paid to you": grossCents - taxCents,
  });
  return h(
    "dl",
    "sums",
    ...lines.map(([name, cents]) => h("div", {}, h("dt", {}, name), h("dd", {}, dollars(cents)))),
  );
}

/** @param {AbortSignal} signal @param {string} id */
export async function payout(signal, id) {
  /** @type {Payout} */
  const { method, reference, account, status, gross_cents, tax_cents } = await ask("GET", `payouts/${id}`, {
    signal,
  });
  return h(
    "div",
    `page ${method === "cheque" ? "middling" : "narrow"}`,
    h("h1", {}, method === "cheque" ? "Your cheque" : "Your bank transfer"),
    ...(method === "cheque" ? await cheque(signal, id) : []),
    h(
      "section",
      "panel stack",
      h("h2", {}, reference, h("span", "tag", STATUSES[status])),
      sums(gross_cents, tax_cents),
      h("p", "muted", account && `To account ${account}. `, MEANINGS[status]),
    ),
    h("div", "row", link("#/cashier", "Back to the cashier"), link("#/", "To the lobby", "button quiet")),
  );
}

/** A link could not carry the token, so the page is fetched and framed. @param {AbortSignal} signal @param {string} id */
async function cheque(signal, id) {
  const page = await send("GET", `payouts/${id}/cheque`, { signal });
  const frame = h("iframe", { title: "The cheque", src: URL.createObjectURL(page) });
  const paper = h("div", "cheque", frame);
  const fitting = new ResizeObserver(() =>
    frame.style.setProperty("scale", String(paper.clientWidth / frame.offsetWidth)),
  );
  fitting.observe(paper);
  signal.addEventListener("abort", () => {
    fitting.disconnect();
    URL.revokeObjectURL(frame.src);
  });
  const print = button("Print the cheque", () => frame.contentWindow?.print(), "primary");
  return [
    paper,
    h(
      "div",
      "row",
      print,
      button("Save it", () => save(page, `cheque-${id}.html`)),
    ),
  ];
}
