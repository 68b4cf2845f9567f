"""The table that a player has asked for with --table or --invite."""

from typing import NamedTuple

from gamehouse.cli.answers import whole_number
from gamehouse.cli.console import Console
from gamehouse.cli.failure import Failure
from gamehouse.cli.refusals import unseen_table
from gamehouse.cli.visit import Visit
from gamehouse.protocol.fields import MAX_ID
from gamehouse.sdk import NotFound


class Destination(NamedTuple):
    """With neither part, any dice table will do."""

    table_id: int | None = None
    invite: str | None = None

    @property
    def chosen(self) -> bool:
        return bool(self.table_id or self.invite)

    async def check(self, visit: Visit) -> None:
        """Spares a newcomer the sign-up. The house judges an invite only for someone who has logged in."""
        if self.invite or not self.table_id:
            return
        try:
            table = await visit.client.table(self.table_id)
        except NotFound:
            if visit.logins.last_nic():  # it may be a private table of theirs
                return
            raise unseen_table(self.table_id) from None
        if table.phase == "closed":
            raise Failure(f"Table No {table.id} has closed. {visit.command('tables')} lists the open ones.")

    async def corrected(self, console: Console) -> "Destination":
        if self.invite:
            return Destination(invite=await console.ask("Invite (Enter for any table): ", str.strip) or None)
        return Destination(await console.ask("Table No (Enter for any table): ", _read_table_if_any))


def _read_table_if_any(typed: str) -> int | None:
    return whole_number(typed, 1, MAX_ID) if typed.strip() else None
