"""The options that several commands take."""

from typing import Annotated

import typer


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
