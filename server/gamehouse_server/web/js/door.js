// Signing up, logging in, and coming in as a guest.

import { ask, Refusal } from "./api.js";
import { fill, h } from "./dom.js";
import { amountField, choice, dialog, field, form, submit } from "./forms.js";
import { dollars } from "./money.js";
import { logIn, takesDeposits, visit } from "./visit.js";

/** Resolves to whether they came in. @param {{guests?: boolean, returning?: boolean}} [options] */
export function openDoor({ guests = false, returning = false } = {}) {
  const { sign_ups_open } = visit.house;
  return dialog("Come on in", (done) => {
    /** @param {string} path @param {object} body */
    const enter = async (path, body) => {
      logIn(await ask("POST", path, { body, anonymous: true }));
      done();
    };
    /** @type {[string, string, HTMLElement][]} */
    const ways = [["login", "Log in", logInForm(enter)]];
    if (sign_ups_open) ways.unshift(["new", "Sign up", signUpForm(enter)]);
    if (guests) ways.push(["guest", "Guest", guestForm(enter)]);
    const first = guests ? "guest" : returning || !sign_ups_open ? "login" : "new";
    const way = choice(
      "How would you like to come in?",
      ways.map(([key, label]) => [key, label]),
      first,
    );
    const shown = h("div");
    const show = () => fill(shown, ways.find(([key]) => key === way.value())?.[2]);
    way.element.classList.add("tabs");
    way.element.addEventListener("change", show);
    show();
    return [
      visit.me?.guest &&
        h("p", "note", "Shared tables and the cashier need an account. A guest's money stays behind."),
      !sign_ups_open && h("p", "note", "This house is not taking new sign-ups."),
      ways.length > 1 && way.element,
      shown,
    ];
  });
}

/** Resolves to whether there is now a player who may go on. */
export const admitted = async ({ guests = false } = {}) =>
  Boolean(visit.me && (guests || !visit.me.guest)) || openDoor({ guests });

/** A new password, typed twice since it is unseen. @param {string} label @param {string} [hint] */
export function newPassword(label, hint) {
  const secret = { type: "password", autocomplete: "new-password" };
  const [first, again] = [
    field(label, "password", { ...secret, hint }),
    field("Password again", "again", secret),
  ];
  again.element.hidden = true;
  first.input.addEventListener("input", () => {
    again.element.hidden = !first.input.value;
  });
  const read = () => {
    if (first.input.value && first.input.value !== again.input.value)
      throw again.refuse("The two passwords differ.");
    return first.input.value || undefined;
  };
  return { elements: [first.element, again.element], read, refuse: first.refuse };
}

/** @typedef {(path: string, body: object) => Promise<void>} Enter */

const NIC = { autocomplete: "username", autocapitalize: "off", spellcheck: "false" };

/** @param {Enter} enter */
function signUpForm(enter) {
  const name = field("Name", "name", { autocomplete: "name" });
  const nic = field("NIC", "nic", { ...NIC, hint: "Your identity card number. No other player sees it." });
  const address = field("Address", "address", { autocomplete: "street-address" });
  const balance = openingBalance();
  const password = newPassword(
    "Password (optional)",
    "Without one, only this browser can open your account.",
  );
  const signUp = () =>
    enter("players", {
      name: name.text("Please enter your name."),
      nic: nic.text("Please enter your NIC."),
      address: address.text("Please enter your address."),
      initial_balance_cents: balance.read(),
      password: password.read(),
    }).catch((error) => {
      const taken = error instanceof Refusal && error.code === "nic_taken";
      throw taken ? nic.refuse("That NIC already has an account. If it is yours, choose Log in.") : error;
    });
  const fields = [name.element, nic.element, address.element, balance.element, ...password.elements];
  return form(signUp, ...fields, submit("Open my account"));
}

/** @param {Enter} enter */
function logInForm(enter) {
  const nic = field("NIC", "nic", NIC);
  const hint = "If you never set one, set it under Account on the device where you signed up.";
  const password = field("Password", "password", {
    type: "password",
    autocomplete: "current-password",
    hint,
  });
  const logInNow = () =>
    enter("logins", {
      nic: nic.text("Please enter your NIC."),
      password: password.input.value || password.text("Please enter your password."),
    });
  return form(logInNow, nic.element, password.element, submit("Log me in"));
}

/** @param {Enter} enter */
function guestForm(enter) {
  const balance = openingBalance();
  return form(
    () => enter("guests", { initial_balance_cents: balance.read() }),
    h("p", "muted", "A guest can play Simple and the Lottery, but cannot cash out."),
    balance.element,
    submit("Play as a guest"),
  );
}

function openingBalance() {
  if (!takesDeposits()) {
    const words = `Everyone here starts with ${dollars(Number(visit.house.starting_balance_cents))} of play money.`;
    return { element: h("p", "note", words), read: () => undefined };
  }
  const amount = amountField("Play money to start with", "initial_balance_cents", { value: "1000" });
  return { element: amount.element, read: () => amount.cents(0) };
}
