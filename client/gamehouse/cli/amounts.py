"""Amounts of money as people type them. Anything that could mean two amounts is asked again."""

import re

from gamehouse.cli.answers import AskAgain, plain
from gamehouse.protocol.fields import MAX_AMOUNT_CENTS
from gamehouse.protocol.money import dollars

_AMOUNT = re.compile(r"([+-]?) *\$? *([+-]?) *([0-9.,' ]*[0-9][0-9.,' ]*?) *(?:\$|dollars?|usd)?")
_DECIMALS = re.compile(r"(.*)([.,])([0-9]{0,2})")
# In threes, or in twos and a last three as in South Asia, with one kind of mark throughout.
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' ])(?:(?:[0-9]{3}\1)*|(?:[0-9]{2}\1)*)[0-9]{3}")


class NotAnAmount(AskAgain):
    """Not a number at all, rather than an unclear one."""


def cents(typed: str) -> int:
    text = plain(typed)
    if not text.strip("$ "):
        raise AskAgain("Please enter an amount.")
    amount = _AMOUNT.fullmatch(text)
    if not amount or (amount[1] and amount[2]):
        raise NotAnAmount("Please enter an amount, such as 50 or 10.50.")
    return _unsigned_cents(amount[3].strip()) * (-1 if "-" in amount[1] + amount[2] else 1)


def cents_between(typed: str, least_cents: int, most_cents: int = MAX_AMOUNT_CENTS) -> int:
    amount_cents = cents(typed)
    if amount_cents < 0:
        raise AskAgain("The amount cannot be negative.")
    if amount_cents < least_cents:
        raise AskAgain(f"You need at least {dollars(least_cents)}.")
    if amount_cents > most_cents:
        raise AskAgain(f"The most is {dollars(most_cents)}.")
    return amount_cents


def _unsigned_cents(figures: str) -> int:
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", figures):
        raise AskAgain(f"{figures} is unclear: use two decimals at most, and no dot for thousands.")
    decimals = _DECIMALS.fullmatch(figures)
    whole, point, part = decimals.groups() if decimals else (figures, None, "")
    grouped = _GROUPED.fullmatch(whole)
    if grouped and grouped[1] != point:
        whole = whole.replace(grouped[1], "")
    if re.fullmatch(r"[0-9]*", whole):
        return int(whole or 0) * 100 + int(part.ljust(2, "0"))
    if re.fullmatch(r"[0-9,]*\.[0-9]{3,}", figures):
        raise AskAgain(f"{figures} is finer than a cent: use two decimals at most.")
    raise AskAgain(f"{figures} is unclear: write it like 1000 or 1000.50.")
