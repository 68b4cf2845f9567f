// Taking a seat and giving it up, with every question that either can raise.

import { ask } from "./api.js";
import { counted, h } from "./dom.js";
import { admitted } from "./door.js";
import { amountField, button, confirm, dialog, form, submit } from "./forms.js";
import { keepInvite } from "./memory.js";
import { dollars, figures } from "./money.js";
import { toast } from "./notices.js";
import { offered, refreshMe, setMe, takesDeposits, visit } from "./visit.js";

/** @param {GameName} game */
export const isSolo = (game) => game === "simple" || game === "lottery";

/** @param {number} id @param {string} [invite] */
export const tableHash = (id, invite) => `#/table/${id}${invite ? `/${invite}` : ""}`;

/**
 * @param {GameName} game
 * @param {{where?: {table_id: number} | {invite: string}, chooseBuyIn?: boolean, moveAgreed?: boolean}} [options]
 */
export async function sit(game, { where, chooseBuyIn, moveAgreed } = {}) {
  if (!(await admitted({ guests: isSolo(game) }))) return;
  await refreshMe();
  if (!visit.me) return;
  const { place, balance_cents } = visit.me;
  if (place && (where ? "table_id" in where && where.table_id === place.table_id : place.game === game)) {
    location.hash = tableHash(place.table_id);
    return;
  }
  if (place && !moveAgreed) {
    const words = `You have a seat at table ${place.table_id}. Its money comes with you.`;
    if (!(await confirm("Change tables?", words, "Move", "Stay"))) return;
  }
  const leastCents = offered(game)?.buy_in_cents ?? offered(game)?.min_bet_cents ?? 1;
  if (balance_cents < leastCents && takesDeposits()) {
    const words = `You need ${dollars(leastCents)} to sit here, and you have ${dollars(balance_cents)}.`;
    if (!(await dialog("Add play money", (done) => [h("p", {}, words), depositForm(done)]))) return;
  }
  /** @param {number} [buy_in_cents] */
  const take = async (buy_in_cents) => {
    const body = { ...(where ?? { game }), buy_in_cents, move: Boolean(place) };
    const { table_id } = /** @type {Place} */ (await ask("POST", "seats", { body }));
    if (where && "invite" in where) keepInvite(table_id, where.invite);
    await refreshMe();
    if (location.hash.split("/").slice(1, 3).join("/") !== `table/${table_id}`)
      location.hash = tableHash(table_id);
  };
  await (chooseBuyIn ? askBuyIn(leastCents, take) : take());
}

/** @param {number} leastCents @param {(cents: number) => Promise<void>} take */
function askBuyIn(leastCents, take) {
  const mostCents = visit.me?.balance_cents ?? 0;
  const hint = `From ${dollars(leastCents)} to ${dollars(mostCents)}. The rest stays in your wallet.`;
  const amount = amountField("Buy-in", "buy_in_cents", { value: figures(mostCents), hint });
  return dialog("How much will you bring?", (done) => [
    form(() => take(amount.cents(leastCents, mostCents)).then(done), amount.element, submit("Sit down")),
  ]);
}

/** @param {() => void} done */
export function depositForm(done) {
  const amount = amountField("Amount to add", "amount_cents", { value: "1000" });
  const deposit = async () => {
    const amount_cents = amount.cents(1);
    setMe(await ask("POST", "me/deposits", { body: { amount_cents } }));
    toast(`${dollars(amount_cents)} was added to your wallet.`);
    done();
  };
  return form(deposit, amount.element, submit("Add to my wallet", ""));
}

/**
 * Resolves to null if a locked player chooses to stay.
 * @param {number} tableId @param {number} roundsLeft @returns {Promise<"left" | "leaving" | null>}
 */
export async function leave(tableId, roundsLeft) {
  if (roundsLeft) {
    const words =
      `The Golden Table holds you for ${counted(roundsLeft, "more round")}. If you walk away, the house plays ` +
      "for you, with the smallest bet on a number of its choosing, and then returns what is left to your wallet.";
    if (!(await confirm("Your seat is locked", words, "Walk away", "Keep playing"))) return null;
  }
  const { status } = await ask("DELETE", `tables/${tableId}/seat?autoplay=${roundsLeft > 0}`);
  await refreshMe();
  return status;
}

/** The terms are stated before the ticket is spent, since there is no way back. */
export async function offerGolden() {
  const [game, me] = [offered("golden"), visit.me];
  if (!game || !me) return;
  const terms = [
    ["4×", "A win pays your stake back, and four times more."],
    [
      dollars(game.min_bet_cents),
      `is the smallest bet. All of your ${dollars(me.balance_cents)} comes with you.`,
    ],
    [String(game.lock_rounds), "rounds must be played before you can leave."],
  ];
  await dialog(
    "You have a golden ticket",
    (done, dismiss) => [
      h("ul", "terms", ...terms.map(([figure, words]) => h("li", {}, h("b", {}, figure), " ", words))),
      form(
        () => sit("golden", { moveAgreed: true }).then(done),
        h("div", "row", submit("Go to the Golden Table"), button("Keep it for later", dismiss)),
      ),
    ],
    "gilded",
  );
}
