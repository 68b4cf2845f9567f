"""The two-digit lottery."""

from contextlib import suppress
from functools import partial

from gamehouse.cli.amounts import cents_between
from gamehouse.cli.answers import whole_number, yes_or_no
from gamehouse.cli.console import Console
from gamehouse.cli.dialogues.solo import SeatClosed, SoloSeat, honour_shut_out
from gamehouse.cli.visit import WALKING_AWAY, Visit, undisturbed
from gamehouse.protocol.money import figures

_MATCHES = {"exact": "Exact match!", "reversed": "Reversed match!", "digit": "One digit matches!"}


async def play(visit: Visit) -> None:
    console, price_cents = visit.console, visit.game("lottery").min_bet_cents
    await honour_shut_out(visit)
    console.say("Lottery", "heading")
    console.say(f"Each play costs ${figures(price_cents)}.")
    seat = None
    with suppress(SeatClosed, *WALKING_AWAY):
        balance_cents = None
        if visit.house.starting_balance_cents is None:
            reader = partial(cents_between, least_cents=price_cents)
            balance_cents = await console.ask("How much money will you play with? $", reader)
        seat = await SoloSeat.take(visit, "lottery", balance_cents)
        while True:
            number = await console.ask(
                "Pick a number from 0 to 99: ", partial(whole_number, lowest=0, highest=99)
            )
            await undisturbed(_play_round(console, seat, number))
            if seat.balance_cents < price_cents:
                console.say(f"You need ${figures(price_cents)} to play again.")
                break
            if not await console.ask("Play again[Y/N]? ", yes_or_no):
                break
    if seat:
        await seat.leave()
        console.say(f"You leave with ${figures(seat.balance_cents)}")
    console.say("Thank you for playing!")


async def _play_round(console: Console, seat: SoloSeat, number: int) -> None:
    draw, result = await seat.play(number)
    console.say(f"Your number: {number:02}  Lottery number: {draw:02}")
    if result.match and result.prize_cents:
        console.say(f"{_MATCHES[result.match]} You win ${figures(result.prize_cents)}", "win")
    else:
        console.say("No match.", "loss")
    console.say(f"Your new balance is ${figures(result.balance_cents)}")
