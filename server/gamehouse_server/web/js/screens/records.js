// What has been won and lost: everyone's standings, and one player's statement.

import { ask, send } from "../api.js";
import { briefTime, h, named, save } from "../dom.js";
import { button } from "../forms.js";
import { dollars, signed } from "../money.js";
import { visit } from "../visit.js";

/** @type {Record<string, string>} */
const MOVEMENTS = {
  opening: "Opening balance",
  credit: "Credit from the host",
  buy_in: "Wallet to seat",
  seat_returned: "Seat to wallet",
  winnings: "Paid by the table",
  extra_loss: "Loss beyond the stake",
};

/** @param {number} cents */
const change = (cents) => h("td", `figure ${cents > 0 ? "gain" : cents < 0 ? "loss" : ""}`, signed(cents));

/**
 * A list from the house, a page at a time.
 * @template Item
 * @param {string} path @param {AbortSignal} signal @param {string[]} headings A heading after `>` is over figures.
 * @param {(item: Item) => HTMLElement} row @param {string} ifEmpty
 */
export async function listing(path, signal, headings, row, ifEmpty) {
  const rows = h("tbody");
  let cursor = "";
  const turnPage = async () => {
    /** @type {Page<Item>} */
    const page = await ask("GET", path + (cursor && `&cursor=${cursor}`), { signal });
    rows.append(...page.items.map(row));
    cursor = page.next_cursor ?? "";
    more.hidden = !cursor;
  };
  const more = button("Show more", turnPage);
  await turnPage();
  if (!rows.childElementCount) return h("p", "empty panel", ifEmpty);
  const heads = headings.map((name) =>
    h("th", { scope: "col", class: name[0] === ">" && "figure" }, name.replace(">", "")),
  );
  return h("div", "panel stack", h("table", {}, h("thead", {}, h("tr", {}, ...heads)), rows), more);
}

/** @param {AbortSignal} signal */
export async function standings(signal) {
  /** @param {Standing} standing */
  const row = ({ rank, player_id, name, net_cents }) =>
    h(
      "tr",
      {},
      h("td", "rank", h("span", `medal medal-${rank}`, String(rank))),
      h("td", {}, named(name), player_id === visit.me?.id && h("span", "tag", "You")),
      change(net_cents),
    );
  return h(
    "div",
    "page narrow",
    h("h1", {}, "Standings"),
    h("p", "muted", "What each player has won, less what they have lost. Deposits and tax do not count."),
    await listing(
      "standings?limit=50",
      signal,
      ["Rank", "Player", ">Winnings"],
      row,
      "Nobody has signed up yet.",
    ),
  );
}

/** @param {AbortSignal} signal */
export async function statement(signal) {
  /** @param {Movement} movement */
  const row = ({ at, kind, amount_cents, change_cents, balance_cents, table_id, round, payout_id }) => {
    const what = MOVEMENTS[kind] ?? kind[0].toUpperCase() + kind.slice(1).replaceAll("_", " ");
    const where = [
      table_id && `table ${table_id}`,
      round && `round ${round}`,
      payout_id && `payout ${payout_id}`,
    ];
    return h(
      "tr",
      {},
      h(
        "td",
        {},
        change_cents ? what : `${what}: ${dollars(amount_cents)}`,
        h("small", {}, [briefTime(at), ...where].filter(Boolean).join(" · ")),
      ),
      change_cents ? change(change_cents) : h("td"),
      h("td", "figure", dollars(balance_cents)),
    );
  };
  const download = async () => save(await send("GET", "me/statement?format=csv"), "statement.csv");
  const headings = ["Movement", ">Change", ">Balance"];
  return h(
    "div",
    "page narrow",
    h("div", "spread", h("h1", {}, "Statement"), button("Save as CSV", download, "small")),
    await listing("me/statement?order=newest&limit=50", signal, headings, row, "No money has moved yet."),
  );
}
