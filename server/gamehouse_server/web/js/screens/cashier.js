// The wallet: adding to it, and cashing it out.

import { ask } from "../api.js";
import { fill, h, link, localTime, redraw } from "../dom.js";
import { openDoor } from "../door.js";
import { amountField, button, choice, field, form, submit } from "../forms.js";
import { dollars, figures, readCents, taxOn } from "../money.js";
import { toast } from "../notices.js";
import { depositForm, leave } from "../seating.js";
import { takesDeposits, visit } from "../visit.js";
import { STATUSES, sums } from "./payout.js";
import { listing } from "./records.js";

/** @param {AbortSignal} signal */
export async function cashier(signal) {
  const [wallet, counter] = [h("section", "panel stack"), h("section", "panel stack")];
  const draw = () => {
    if (!visit.me) return;
    const { wallet_cents, place, guest } = visit.me;
    redraw(wallet, [wallet_cents, place], () => [
      h(
        "div",
        "spread",
        h("div", {}, h("h2", "eyebrow", "In your wallet"), h("p", "sum", dollars(wallet_cents))),
        link("#/statement", "Statement", "button small"),
      ),
      place && atTheTable(place),
    ]);
    redraw(counter, wallet_cents, () => [
      h("h2", {}, "Cash out"),
      ...(guest ? notForGuests() : [cashOutForm(wallet_cents)]),
    ]);
  };
  visit.addEventListener("change", draw, { signal });
  draw();
  const headings = ["Payout", "Status", ">Paid to you"];
  return h(
    "div",
    "page narrow",
    h("h1", {}, "Cashier"),
    wallet,
    counter,
    takesDeposits() &&
      h(
        "section",
        "panel stack",
        h("h2", {}, "Add play money"),
        depositForm(() => {}),
      ),
    !visit.me?.guest &&
      h(
        "section",
        "stack",
        h("h2", {}, "Your payouts"),
        await listing("payouts?limit=50", signal, headings, payoutRow, "You have not cashed out yet."),
      ),
  );
}

/** @param {Place} place */
function atTheTable({ table_id, balance_cents, rounds_left }) {
  const collect = async () => {
    if ((await leave(table_id, rounds_left)) === "leaving")
      toast("Your money comes back once your bets have settled.");
  };
  return h(
    "div",
    "banner",
    h("p", {}, `Another ${dollars(balance_cents)} is on your seat at table ${table_id}.`),
    button("Leave and collect it", collect, "small"),
  );
}

const notForGuests = () => [h("p", "muted", "A guest cannot cash out."), button("Sign up", () => openDoor())];

/** @param {number} walletCents */
function cashOutForm(walletCents) {
  const leastCents = visit.house.limits.min_payout_cents;
  if (!walletCents) return h("p", "muted", "There is nothing in your wallet to cash out.");
  const amount = amountField("Amount", "amount_cents", { value: figures(walletCents) });
  const method = choice(
    "Pay me by",
    [
      ["cheque", "Cheque"],
      ["bank_transfer", "Bank transfer"],
    ],
    "cheque",
  );
  const account = field("Account", "account", {
    autocomplete: "off",
    spellcheck: "false",
    hint: "An IBAN, or an account number.",
  });
  const quote = h("div", { "aria-live": "polite" });
  const cashOut = async () => {
    const body = {
      method: method.value(),
      amount_cents: amount.cents(Math.min(leastCents, walletCents), walletCents),
      account: account.element.hidden ? undefined : account.text("Please enter the account to pay into."),
    };
    location.hash = `#/cashier/${(await ask("POST", "payouts", { body })).id}`;
  };
  const update = () => {
    account.element.hidden = method.value() === "cheque";
    try {
      const cents = readCents(amount.input.value);
      fill(quote, cents > 0 && cents <= walletCents && sums(cents, taxOn(cents, visit.house.tax_percent)));
    } catch {
      fill(quote); // half typed; submitting it says what is wrong
    }
  };
  const element = form(cashOut, amount.element, method.element, account.element, quote, submit("Cash out"));
  element.addEventListener("input", update);
  update();
  return element;
}

/** @param {Payout} payout */
const payoutRow = ({ id, method, created_at, status, net_cents }) =>
  h(
    "tr",
    {},
    h(
      "td",
      {},
      link(`#/cashier/${id}`, `${method === "cheque" ? "Cheque" : "Transfer"} ${id}`, ""),
      h("small", {}, localTime(created_at)),
    ),
    h("td", {}, STATUSES[status]),
    h("td", "figure", dollars(net_cents)),
  );
