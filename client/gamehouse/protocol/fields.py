"""The bounded types that requests are made of, and the two base models."""

import unicodedata
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

MAX_AMOUNT_CENTS = 1_000_000_000_00  # keeps every sum of money far inside 64 bits
MAX_GUESS = 10**9
MAX_ID = 2**31 - 1
MAX_NAME_CHARS = 64
MAX_NIC_CHARS = 64
MAX_ADDRESS_CHARS = 200
MAX_PASSWORD_CHARS = 128
MAX_WAIT_SECONDS = 60
MAX_PAGE_ITEMS = 1000

GameName = Literal["dice", "golden", "simple", "lottery"]

# These reorder the text that follows them, so a name could disguise the rest of its line.
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def tidy_line(text: str) -> str:
    """One line of visible text in any script, with its spacing and accents in one standard form."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    categories = {unicodedata.category(char) for char in line}
    if categories & {"Cc", "Cs"} or not _DIRECTION_OVERRIDES.isdisjoint(line):
        raise ValueError("must not contain control characters")
    if categories <= {"Cf", "Zs"}:
        raise ValueError("must not be blank")
    return line


def plain_code(text: str) -> str:
    """A NIC or account number as it compares: no case, spaces or dashes, and digits in ASCII."""
    return "".join(
        str(unicodedata.decimal(char, char))
        for char in unicodedata.normalize("NFKC", text).casefold()
        if not char.isspace() and char != "\u2212" and unicodedata.category(char) not in ("Pd", "Cf")
    )


def _more_than_dashes(nic: str) -> str:
    if not plain_code(nic):
        raise ValueError("must contain a letter or a digit")
    return nic


def _one_spelling(password: str) -> str:
    """Pasting and phones' keyboards add spaces at the ends."""
    return unicodedata.normalize("NFC", password.strip() or password)


_Line = AfterValidator(tidy_line)
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME_CHARS), _Line]
Address = Annotated[str, Field(min_length=1, max_length=MAX_ADDRESS_CHARS), _Line]
Nic = Annotated[str, Field(min_length=1, max_length=MAX_NIC_CHARS), _Line, AfterValidator(_more_than_dashes)]
Code = Annotated[str, Field(min_length=1, max_length=64), _Line]
Password = Annotated[str, Field(min_length=1, max_length=MAX_PASSWORD_CHARS), AfterValidator(_one_spelling)]
Salt = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]

Id = Annotated[int, Field(strict=True, ge=1, le=MAX_ID)]
Cents = Annotated[int, Field(strict=True, ge=0, le=MAX_AMOUNT_CENTS)]
PositiveCents = Annotated[int, Field(strict=True, ge=1, le=MAX_AMOUNT_CENTS)]
# A wallet may outgrow the largest deposit by winning, and must still be able to sit and cash out.
WalletCents = Annotated[int, Field(strict=True, ge=1, le=2**53 - 1)]
Flag = Annotated[bool, Field(strict=True)]


class Request(BaseModel):
    """What a caller sends. An unknown field is refused, so that a misspelling is never ignored."""

    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)


class Answer(BaseModel):
    """What the house sends. An unknown field is ignored, so that a newer house can add some."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True)


Item = TypeVar("Item")


class Page(Answer, Generic[Item]):
    """Part of a list. Pass `next_cursor` as `cursor` to get the next part; it is null on the last."""

    items: list[Item]
    next_cursor: str | None
