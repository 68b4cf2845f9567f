"""The Golden Table: dice for winners, with higher stakes and a lock.

The lock itself is `rounds_left` on a seat: `moves` refuses to let it leave, and `dealer` bets for it.
"""

from dataclasses import replace
from functools import partial

from gamehouse_server.rules.dice import DICE, pay_times

GOLDEN = replace(
    DICE,
    name="golden",
    rules=(
        "Dice for winners. The seat takes your ticket and your whole wallet, a win pays four times the "
        "stake, and nobody leaves before three rounds: if you walk away, they are played for you."
    ),
    min_bet_cents=50_00,
    settle=partial(pay_times, 4),
    takes_whole_wallet=True,
    earns_ticket=False,
    spends_ticket=True,
    lock_rounds=3,
)
