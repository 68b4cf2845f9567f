// A player's own limits, password and login.

import { ask } from "../api.js";
import { houseNow } from "../clock.js";
import { fill, h, localTime, named } from "../dom.js";
import { newPassword } from "../door.js";
import { amountField, button, choice, confirm, field, form, submit } from "../forms.js";
import { remember } from "../memory.js";
import { dollars } from "../money.js";
import { toast } from "../notices.js";
import { refreshMe, setMe, visit } from "../visit.js";

const DAY_MS = 24 * 3600 * 1000;

/** @param {AbortSignal} signal */
export async function account(signal) {
  const [loss, shutOut] = [h("div", "stack"), h("div", "stack")];
  /** @param {Limits} limits */
  const draw = (limits) => {
    fill(loss, ...lossLimit(limits, change));
    fill(shutOut, ...shuttingOut(limits, change));
  };
  /** @param {object} body */
  const change = async (body) => {
    draw(await ask("PATCH", "me/limits", { body }));
    toast("Your limits are saved.");
    await refreshMe();
  };
  draw(await ask("GET", "me/limits", { signal }));
  return h(
    "div",
    "page narrow",
    h("div", "spread", h("h1", {}, named(visit.me?.name ?? "")), button("Log out", logOut, "small")),
    h("section", "panel stack", h("h2", {}, "Daily loss limit"), loss),
    h("section", "panel stack", h("h2", {}, "Take a break"), shutOut),
    !visit.me?.guest && h("section", "panel stack", h("h2", {}, "Password"), passwordForm()),
  );
}

/** @typedef {(body: object) => Promise<void>} Change */

/** @param {Limits} limits @param {Change} change */
function lossLimit(
  { daily_loss_cents: now, lost_today_cents: lost, next_daily_loss_cents: next, next_from },
  change,
) {
  const hint = "A tighter limit applies at once, and a looser one after 24 hours. Days run in UTC.";
  const amount = amountField("Most to lose in a day", "daily_loss_cents", { hint });
  const today = lost
    ? `Today you are ${dollars(Math.abs(lost))} ${lost > 0 ? "down" : "up"}.`
    : "Today you are even.";
  return [
    h("p", {}, now === null ? "You have no limit. " : `Your limit is ${dollars(now)} a day. `, today),
    next_from &&
      h(
        "p",
        "note",
        `On ${localTime(next_from)} it ${next === null ? "is lifted" : `becomes ${dollars(next)}`}.`,
      ),
    form(
      () => change({ daily_loss_cents: amount.cents(0) }),
      amount.element,
      h(
        "div",
        "row",
        submit("Set the limit", ""),
        now !== null && button("Lift it", () => change({ daily_loss_cents: null }), "quiet"),
      ),
    ),
  ];
}

/** @param {Limits} limits @param {Change} change */
function shuttingOut({ shut_out_until }, change) {
  const days = choice(
    "Shut me out for",
    [
      [1, "A day"],
      [7, "A week"],
      [30, "30 days"],
      [365, "A year"],
    ],
    1,
  );
  const shut = async () => {
    const until = new Date(houseNow() + Number(days.value()) * DAY_MS).toISOString();
    const words = `You give up any seat, and cannot play until ${localTime(until)}. Ending it early takes 24 hours.`;
    if (await confirm("Shut yourself out?", words, "Yes, shut me out", "Not now"))
      await change({ shut_out_until: until });
  };
  const end = shut_out_until && button("End it in 24 hours", () => change({ shut_out_until: null }), "quiet");
  return [
    shut_out_until &&
      h("p", "note", `You are shut out until ${localTime(shut_out_until)}. You can still cash out.`),
    form(shut, days.element, h("div", "row", submit("Shut me out", ""), end)),
  ];
}

function passwordForm() {
  const old = field("Present password", "old_password", {
    type: "password",
    autocomplete: "current-password",
    hint: "Leave it blank if you have none.",
  });
  const password = newPassword("New password", "It lets you log in elsewhere. Your other logins will end.");
  const element = form(
    async () => {
      const body = { password: password.read(), old_password: old.input.value || undefined };
      if (!body.password) throw password.refuse("Please enter a new password.");
      await ask("PUT", "me/password", { body, once: true }); // a repeat would name a password that has gone
      element.reset();
      toast("Your password is saved.");
    },
    old.element,
    ...password.elements,
    submit("Save the password", ""),
  );
  return element;
}

async function logOut() {
  const words = visit.me?.guest
    ? "A guest cannot log in again, so this money will be gone."
    : "You will need your NIC and password to come back. If you have set no password, the account will be out of reach.";
  if (!(await confirm("Log out?", words, "Yes, log out", "Stay"))) return;
  await ask("DELETE", "logins/current");
  remember("token", null);
  remember("invites", null);
  location.hash = "#/";
  setMe(null);
}
