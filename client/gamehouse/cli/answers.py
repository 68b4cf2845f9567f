"""Reading what people type. Each reader returns a value, or raises `AskAgain` with the reason."""

import re
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

MAX_ANSWER_CHARS = 1000  # several times the longest field, and short enough to convert to a number at once

Choice = TypeVar("Choice")

_LOOKALIKES = str.maketrans("\u2212\u2013\u066b\u066c\u2019", "--.,'")


class AskAgain(Exception):
    """Its text tells the player what was wrong with the answer."""


def plain(typed: str) -> str:
    """In lower case, with the digits and signs of every script as ASCII."""
    text = unicodedata.normalize("NFKC", typed).translate(_LOOKALIKES).casefold()
    visible = (char for char in text if unicodedata.category(char) != "Cf")
    return "".join(str(unicodedata.decimal(char, char)) for char in visible).strip()


def one_of(typed: str, choices: Mapping[str, Choice], reason: str) -> Choice:
    try:
        return choices[" ".join(plain(typed).rstrip(".!").split())]
    except KeyError:
        raise AskAgain(reason) from None


def yes_or_no(typed: str) -> bool:
    return one_of(typed, {"y": True, "yes": True, "n": False, "no": False}, "Please answer Y or N.")


def payout_number(typed: str) -> int:
    if number := re.fullmatch(r"(?:gh[- ]?|#)?0*([1-9][0-9]{0,8}),?", plain(typed)):
        return int(number[1])
    raise AskAgain(f"{typed} is not a payout's number or reference, such as 12 or GH-000012.")


def whole_number(typed: str, lowest: int, highest: int) -> int:
    text = plain(typed)
    if not re.fullmatch(r"[+-]?[0-9]+", text):
        raise AskAgain("Please enter a whole number.")
    if not lowest <= int(text) <= highest:
        raise AskAgain(f"The number must be from {lowest} to {highest}.")
    return int(text)
