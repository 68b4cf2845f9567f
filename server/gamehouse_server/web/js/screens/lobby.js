// The games on offer and the public tables, kept up to date.

import { ask } from "../api.js";
import { counted, h, link, named, pause, redraw } from "../dom.js";
import { button, dialog, field, form, submit } from "../forms.js";
import { dollars } from "../money.js";
import { chip, die, face } from "../pieces.js";
import { isSolo, offerGolden, sit, tableHash } from "../seating.js";
import { ball, wheel } from "../table/solo.js";
import { complain, offered, refreshMe, TITLES, visit } from "../visit.js";

const POLL_MS = 2000; // lively enough to watch friends arrive, and light enough for a roomful
const TABLES_AT_A_TIME = 24;

/** @param {AbortSignal} signal */
export async function lobby(signal) {
  const [mine, games, tables] = [h("div", "stack"), h("div", "games"), h("div", "stack")];
  const drawMine = () => {
    const { place, golden_ticket } = visit.me ?? {};
    redraw(mine, [place, golden_ticket], () => [
      place && seatBanner(place),
      golden_ticket && offered("golden") && ticketBanner(),
    ]);
    redraw(games, Boolean(golden_ticket), () =>
      visit.house.games.filter(({ name }) => name !== "dice").map(gameCard),
    );
  };
  visit.addEventListener("change", drawMine, { signal });
  drawMine();

  let limit = TABLES_AT_A_TIME;
  const more = button("Show more tables", () => {
    limit = Math.min(limit + TABLES_AT_A_TIME, visit.house.limits.max_page_items);
    return look();
  });
  const look = async () => {
    /** @type {[Page<Table>, void]} */
    const [page] = await Promise.all([
      ask("GET", `tables?limit=${limit}`, { signal, anonymous: true }),
      refreshMe(),
    ]);
    const focused = tables.contains(document.activeElement) && document.activeElement?.getAttribute("href");
    const key = page.items.map(({ id, round, phase, seats }) => [
      id,
      round,
      phase,
      seats.map((seat) => seat.name),
    ]);
    redraw(tables, key, () => [
      page.items.length
        ? h("ul", "tables", ...page.items.map(tableCard))
        : h("p", "empty panel", "No public table is open just now. The first player to sit opens one."),
    ]);
    more.hidden = !page.next_cursor;
    if (focused)
      [...tables.querySelectorAll("a")].find((card) => card.getAttribute("href") === focused)?.focus();
  };
  await look();
  (async () => {
    while (await pause(POLL_MS).then(() => !signal.aborted))
      if (!document.hidden) await look().catch(complain);
  })();

  const { seeded, tax_percent } = visit.house;
  return h(
    "div",
    "page lobby",
    mine,
    hero(),
    offered("dice") &&
      h(
        "section",
        "stack",
        h("div", "spread", h("h2", {}, "Open tables"), button("I have an invite", askInvite, "quiet")),
        tables,
        more,
      ),
    games.childElementCount > 0 && h("section", "stack", h("h2", {}, "More to play"), games),
    seeded && h("p", "note", "This house runs from a seed. Anyone who knows it can predict every draw."),
    h(
      "p",
      "small-print",
      `Play money only. Cashing out is taxed at ${tax_percent}%. `,
      link("docs", "Play from a script", ""),
    ),
  );
}

function hero() {
  const dice = offered("dice");
  if (!dice) return h("h1", {}, "Pick a game");
  const chips = [5_00, 25_00, 100_00].map((cents) => chip(cents, String(cents / 100)));
  return h(
    "section",
    "hero cloth",
    h("div", "hero-art", ...chips, die(5).element, die(3).element),
    h("h1", {}, "Call the roll"),
    h(
      "p",
      {},
      `Pick a number from one to six, and bet ${dollars(dice.min_bet_cents)} or more. If it comes up, you win twice your stake.`,
    ),
    h(
      "div",
      "row",
      button("Quick-join", () => sit("dice"), "primary"),
      link("#/host", "Host a table"),
      button("Choose a buy-in", () => sit("dice", { chooseBuyIn: true }), "quiet"),
    ),
  );
}

/** @param {Place} place */
const seatBanner = ({ table_id, game, balance_cents }) =>
  h(
    "div",
    "banner",
    h("p", {}, `Your ${TITLES[game]} seat is waiting, with ${dollars(balance_cents)}.`),
    link(tableHash(table_id), "Back to my table", "button primary small"),
  );

export const ticketBanner = () =>
  h(
    "div",
    "banner gilded",
    h("p", {}, "You hold a golden ticket."),
    button("Use it", offerGolden, "primary small"),
  );

/** @param {Game} game */
function gameCard({ name, rules, buy_in_cents }) {
  const art =
    name === "simple" ? [wheel()] : name === "lottery" ? [ball("6"), ball("7")] : [face(6), face(4)];
  const actions = isSolo(name)
    ? [
        button(`Play ${TITLES[name]}`, () => sit(name), "primary"),
        buy_in_cents
          ? h("span", "muted", `${dollars(buy_in_cents)} buy-in`)
          : button("Choose a buy-in", () => sit(name, { chooseBuyIn: true }), "quiet"),
      ]
    : [
        visit.me?.golden_ticket
          ? button("Use my ticket", offerGolden, "primary")
          : h("span", "muted", "Win at dice to earn a ticket."),
      ];
  return h(
    "article",
    `game-card ${name}`,
    h("div", { class: "art cloth", "aria-hidden": "true" }, ...art),
    h("h3", {}, TITLES[name]),
    h("p", "muted", rules),
    h("div", "row", ...actions),
  );
}

/** @param {Table} table */
function tableCard({ id, game, seats, seat_count, phase, round, min_bet_cents, hosted }) {
  const people = seats.filter((seat) => !seat.bot);
  const dots = Array.from({ length: seat_count }, (_, index) => {
    const seat = seats.find((one) => one.seat === index + 1);
    return h("i", { class: !seat ? "" : seat.bot ? "bot" : "person", "--turn": `${index / seat_count}turn` });
  });
  const free = seat_count - people.length;
  const names = people.flatMap((seat, index) => [index > 0 && ", ", named(seat.name)]);
  return h(
    "li",
    {},
    h(
      "a",
      { href: tableHash(id), class: `table-card ${game}` },
      h("span", { class: "plan cloth", "aria-hidden": "true" }, ...dots),
      h("b", {}, `${game === "golden" ? "Golden " : ""}Table ${id}`, hosted && h("span", "tag", "Hosted")),
      h("span", "names", ...(people.length ? names : ["Nobody yet"])),
      h(
        "small",
        {},
        `${free ? `${counted(free, "seat")} free` : "Full"} · ${phase === "betting" ? `round ${round}` : "waiting"} · from ${dollars(min_bet_cents)}`,
      ),
    ),
  );
}

function askInvite() {
  const invite = field("Invite", "invite", {
    autocapitalize: "off",
    autocomplete: "off",
    hint: "A code like k7mq-2xdp-9wfe, or the whole link.",
  });
  const join = () => {
    const code = invite.text("Please enter the invite.").split("/").filter(Boolean).at(-1) ?? "";
    return sit("dice", { where: { invite: code.normalize("NFKC").replace(/[^\w-]/g, "") || code } });
  };
  return dialog("Join a private table", () => [form(join, invite.element, submit("Sit down"))]);
}
