// A table, for those who sit at it and those who watch.

import { ask, Refusal } from "../api.js";
import { h, link, redraw } from "../dom.js";
import { openDoor } from "../door.js";
import { button, dialog } from "../forms.js";
import { inviteTo, keepInvite } from "../memory.js";
import { dollars } from "../money.js";
import { isSolo, offerGolden } from "../seating.js";
import { Dock } from "../table/dock.js";
import { felt } from "../table/felt.js";
import { Playback } from "../table/playback.js";
import { Rounds } from "../table/rounds.js";
import { share } from "../table/share.js";
import { lotteryStage, simpleStage } from "../table/solo.js";
import { complain, offered, refreshMe, setMe, TITLES, visit } from "../visit.js";
import { ticketBanner } from "./lobby.js";

/** @param {AbortSignal} signal @param {string} id @param {string} [linked] The invite in the link. */
export async function table(signal, id, linked) {
  const invite = linked ?? inviteTo(Number(id));
  /** @type {Table} */
  let state;
  try {
    state = await ask("GET", `tables/${id}`, { invite, signal, anonymous: !visit.me });
  } catch (error) {
    if (error instanceof Refusal && error.code === "not_found") return missing(signal, id, Boolean(linked));
    throw error;
  }
  if (linked) keepInvite(state.id, linked);

  const { game } = state;
  const stage = { dice: felt, golden: felt, simple: simpleStage, lottery: lotteryStage }[game](state);
  const rounds = new Rounds(state, invite);
  const ticket = h("div");
  const playback = new Playback(state, invite, signal, {
    roll: stage.roll,
    draw,
    tell(event, seat) {
      rounds.tell(event, seat);
      const me = visit.me;
      if (event.type === "seat_left" && me && seat?.player_id === me.id) dock.seatLost(event);
      if (event.type.startsWith("seat_") && me && seat?.player_id === me.id) refreshMe().catch(complain);
    },
    settled(event, verdict) {
      rounds.add(event, verdict, playback.mine?.seat);
    },
    afterWin() {
      if (game !== "dice" || visit.me?.golden_ticket) return;
      refreshMe()
        .then(async () => {
          if (!signal.aborted && visit.me?.golden_ticket && !document.querySelector("dialog"))
            await offerGolden();
        })
        .catch(complain);
    },
  });
  const dock = new Dock(playback, invite, signal);

  function draw() {
    const { me } = visit;
    const { mine } = playback;
    // The balance follows the table as shown, so that it never gives a roll away.
    if (
      me &&
      mine &&
      me.place?.table_id === state.id &&
      me.balance_cents !== me.wallet_cents + mine.balance_cents
    ) {
      setMe({ ...me, balance_cents: me.wallet_cents + mine.balance_cents });
    }
    stage.draw(playback);
    dock.draw();
    const holdsTicket = Boolean(me?.golden_ticket && game === "dice" && offered("golden"));
    redraw(ticket, holdsTicket, () => [holdsTicket && ticketBanner()]);
  }
  visit.addEventListener("change", draw, { signal });
  rounds.recall(signal, playback.mine?.seat).then((last) => last === undefined || stage.rest(last), complain);
  playback.start();

  const title = isSolo(game) ? TITLES[game] : `${game === "golden" ? "Golden " : ""}Table ${id}`;
  const canShare = game === "dice" && state.phase !== "closed" && (invite || !state.private);
  return h(
    "div",
    { class: `room ${game}`, "data-mood": game },
    h(
      "div",
      "room-bar",
      h("h1", {}, title),
      button("Rules", () => showRules(state), "small quiet"),
      canShare && button("Invite", () => share(state, invite), "small"),
      dock.leaveButton,
    ),
    stage.element,
    dock.element,
    h("div", "aside stack", ticket, rounds.element),
  );
}

/** @param {Table} table */
function showRules({ game, min_bet_cents, turn_seconds }) {
  const { rules = "This game is no longer on offer.", odds = [] } = offered(game) ?? {};
  const clock = `Bets start at ${dollars(min_bet_cents)}. Once one person has bet, the others have ${turn_seconds} seconds.`;
  const returns = odds.map(({ bet, percent }) => h("div", {}, h("dt", {}, bet), h("dd", {}, `${percent}%`)));
  return dialog(`${TITLES[game]}: the rules`, () => [
    h("p", {}, rules),
    !isSolo(game) && h("p", {}, clock),
    h("h3", "eyebrow", "What a stake returns, on average"),
    h("dl", "sums plain", ...returns),
  ]);
}

/** @param {AbortSignal} signal @param {string} id @param {boolean} invited */
function missing(signal, id, invited) {
  visit.addEventListener("login", () => dispatchEvent(new Event("hashchange")), { signal });
  const advice = invited
    ? "The invite in this link does not open it. Ask the host to send the link again."
    : "If it is private, you need the whole link from its host.";
  const logIn = !visit.me && button("Log in", () => openDoor({ returning: true }));
  return h(
    "section",
    "page narrow empty",
    h("h1", {}, `Table ${id} is not to be found`),
    h("p", {}, advice),
    h("div", "row", link("#/", "To the lobby", "button primary"), logIn),
  );
}
