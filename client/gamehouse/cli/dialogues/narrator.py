"""Tells a table's rounds in the words of the dice dialogue, to a player or to a spectator."""

from gamehouse.cli.console import Console
from gamehouse.cli.table_view import TableView
from gamehouse.cli.text import counted
from gamehouse.protocol import events
from gamehouse.protocol.money import short_figures
from gamehouse.sdk import Seat

_DEPARTURES = {
    "broke": "is out of money",
    "missed": "missed three rounds and has left",
    "idle": "was idle and has left",
}


class Narrator:
    def __init__(self, console: Console, view: TableView, own_seat: int | None = None) -> None:
        self._console = console
        self._view = view
        self._own_seat = own_seat
        self._names_everyone = console.live or own_seat is None
        self._begun_round = 0
        self._told: set[int] = set()  # this round's bets, by seq
        self._told_needed: int | None = None

    @property
    def has_begun(self) -> bool:
        return self._begun_round == self._view.table.round

    @property
    def is_waiting(self) -> bool:
        """For players, rather than for the instant between two rounds."""
        return self._told_needed is not None

    def introduce(self) -> None:
        others = [seat for seat in self._view.in_order() if seat.seat != self._own_seat]
        parts = [f"Player-{seat.seat} is {seat.name}." for seat in others if not seat.bot]
        if bots := [f"Player-{seat.seat}" for seat in others if seat.bot]:
            parts.append(f"Bots: {', '.join(bots)}.")
        if parts and self._names_everyone:
            self._console.say(" ".join(parts), "aside")

    def begin_round(self) -> None:
        if not self.has_begun:
            self._begun_round = self._view.table.round
            self._told.clear()
            self._console.say("Round Begins...", "heading")
        self._told_needed = None

    def tell_bets(self, *, below_seat: int | None = None) -> None:
        for seat in self._view.in_order():
            if below_seat is None or seat.seat < below_seat:
                self.tell_bet(seat)

    def tell_bet(self, seat: Seat) -> None:
        if seat.bet is None or seat.bet.seq in self._told:
            return
        self._told.add(seat.bet.seq)
        say, own = self._console.say, seat.seat == self._own_seat
        if own and seat.bet.auto:
            say("The House bets for you...", "notice")
        name = "" if own else _name(seat) + (", played by the House" if seat.bet.auto else "")
        say(f"Number for Player-{seat.seat}: {seat.bet.number}", aside=name)
        say(f"Betting Amount for Player-{seat.seat}: {short_figures(seat.bet.amount_cents)}")

    def skip(self, bet: events.BetPlaced) -> None:
        """The player's own answers have shown this bet already."""
        self._told.add(bet.seq)

    def tell_roll(self, settled: events.RoundSettled) -> None:
        """Call it before the view takes the event in, while the bets are still on the table."""
        say = self._console.say
        self.begin_round()
        self.tell_bets()
        say(f"Number on the Rolling: {settled.draw}", "heading")
        winners = [result for result in settled.results if result.won]
        for result in winners:
            name = "" if result.seat == self._own_seat else f"{_name(self._view.seats[result.seat])}, "
            say(f"Player-{result.seat} Wins...", "win", f"{name}+{short_figures(result.net_cents)}")
        if not winners:
            say("Nobody Wins...")
        say("Round Ends...")

    def tell_company(self, event: events.SeatTaken | events.SeatLeft) -> None:
        """Call it before the view takes the event in, while a leaver still has a name."""
        if isinstance(event, events.SeatTaken):
            text = f"Player-{event.seat}, {_name(event)}, sits down"
        elif self._view.seats[event.seat].bot and event.reason != "broke":
            return  # whoever takes its place, or the table's closing, is the news
        else:
            name, how = _name(self._view.seats[event.seat]), _DEPARTURES.get(event.reason, "has left")
            text = f"Player-{event.seat}, {name}, {how}"
        if self._names_everyone:
            self._console.say(text, "aside")

    def tell_waiting(self) -> None:
        needed = self._view.players_needed()
        if needed != self._told_needed:
            self._told_needed = needed
            way_out = " (Ctrl-C leaves the table)" if self._own_seat else ""
            self._console.say(f"Waiting for {counted(needed, 'more player')}{way_out}...", "notice")

    def clock(self) -> list[str]:
        """The parts of the status line that everyone sees."""
        if self._view.table.phase != "betting":
            return []
        seconds = self._view.seconds_left()
        parts = [] if seconds is None else [f"{seconds} s left" if seconds else "Waiting for the House"]
        late = [seat for seat in self._view.in_order() if not (seat.bet or seat.bot)]
        if any(seat.seat != self._own_seat for seat in late):
            parts.append(
                "To bet: " + ", ".join("you" if seat.seat == self._own_seat else seat.name for seat in late)
            )
        return parts


def _name(seat: Seat | events.SeatTaken) -> str:
    return "a bot" if seat.bot else seat.name
