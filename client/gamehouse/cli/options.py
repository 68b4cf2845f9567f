"""The options that several commands take."""

from collections.abc import Callable
from typing import Annotated, TypeVar

import typer

from gamehouse.cli.answers import MAX_ANSWER_CHARS, AskAgain
from gamehouse.cli.failure import Failure

Value = TypeVar("Value")


def read_flag(flag: str, typed: str, reader: Callable[[str], Value]) -> Value:
    """Reads a flag as a dialogue reads an answer, except that it cannot ask again."""
    try:
        if len(typed) > MAX_ANSWER_CHARS:
            raise AskAgain("That is too long.")
        return reader(typed)
    except AskAgain as reason:
        raise Failure(f"{flag}: {reason}") from None


def _unless_blank(text: str | None) -> str | None:
    return (text or "").strip() or None


Server = Annotated[
    str | None,
    typer.Option(
        envvar="GAMEHOUSE_SERVER",
        metavar="URL",
        callback=_unless_blank,
        help="The house, such as 192.168.1.5:8000. Default: your own, on this machine.",
    ),
]
Invite = Annotated[
    str | None, typer.Option(metavar="CODE", callback=_unless_blank, help="A private table's invite.")
]
Nic = Annotated[
    str | None,
    typer.Option("--nic", metavar="NIC", callback=_unless_blank, help="Whose login. Default: the last used."),
]
