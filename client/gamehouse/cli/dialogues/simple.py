"""The simple guessing game."""

from contextlib import suppress
from functools import partial

from gamehouse.cli.amounts import NotAnAmount, cents
from gamehouse.cli.answers import whole_number
from gamehouse.cli.console import Console
from gamehouse.cli.dialogues.solo import SeatClosed, SoloSeat, honour_shut_out
from gamehouse.cli.visit import WALKING_AWAY, Visit, undisturbed
from gamehouse.protocol.fields import MAX_AMOUNT_CENTS, MAX_GUESS
from gamehouse.protocol.money import figures


async def play(visit: Visit, author: str | None, pause: bool) -> None:
    console = visit.console
    await honour_shut_out(visit)
    seat = await SoloSeat.take(visit, "simple", visit.game("simple").buy_in_cents)
    console.say("Guessing Game", "heading")
    console.say(f"Written by {author or visit.house.name}")
    try:
        while seat.balance_cents and (bet_cents := await _ask_bet(console, seat.balance_cents)):
            reader = partial(whole_number, lowest=-MAX_GUESS, highest=MAX_GUESS)
            guess = await console.ask("Guess a number between 1 and 10: ", reader)
            await undisturbed(_play_round(console, seat, guess, bet_cents))
    except SeatClosed:
        console.say(f"You leave with ${figures(seat.balance_cents)}")
    except WALKING_AWAY:
        console.say(f"You leave with ${figures(seat.balance_cents)}")
        pause = pause and not console.live  # whoever pressed Ctrl-C has pressed a key
    await seat.leave()
    console.say("Thank you for playing!")
    if pause:
        with suppress(*WALKING_AWAY):
            await console.pause("Press any key to continue . . .")


async def _ask_bet(console: Console, balance_cents: int) -> int:
    """The house would adjust the bet as well, but the player must hear of it before guessing."""
    most_cents = min(balance_cents, MAX_AMOUNT_CENTS)
    bet_cents = await console.ask(f"Please enter your bet (up to ${figures(most_cents)}): $", _read_bet)
    if bet_cents is not None and 0 <= bet_cents <= most_cents:
        return bet_cents
    console.say(f"Your bet is ${figures(most_cents)}", "notice")
    return most_cents


def _read_bet(typed: str) -> int | None:
    try:
        return cents(typed)
    except NotAnAmount:
        return None


async def _play_round(console: Console, seat: SoloSeat, guess: int, bet_cents: int) -> None:
    draw, result = await seat.play(guess, bet_cents)
    if result.won:
        console.say("Correct!", "win")
        console.say(f"You win ${figures(result.net_cents)}", "win")
    else:
        console.say(f"Wrong! The computer chose: {draw}")
        console.say(f"You lose ${figures(-result.net_cents)}", "loss")
    if result.balance_cents:
        console.say(f"Your new balance is ${figures(result.balance_cents)}")
