"""A table's history so far: reading it, and checking it."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from gamehouse.protocol.events import AnyEvent
from gamehouse.protocol.fields import MAX_PAGE_ITEMS, Page
from gamehouse.protocol.tables import Table
from gamehouse.protocol.verification import Discrepancy, Verifier
from gamehouse.sdk._events import read_event
from gamehouse.sdk._line import Line


@dataclass(frozen=True, kw_only=True)
class Verification:
    """What a table's public events prove."""

    table: Table
    rounds: int  # settled and found right; a fault is in the round after them
    fault: str | None
    void_round: int | None  # one that people had bet on, and that the house never drew
    unknown_events: int  # from a newer house, and so not checked


async def history(
    line: Line, table_id: int, after: int, invite: str | None
) -> AsyncGenerator[tuple[int, AnyEvent | None]]:
    """Each step by its `seq`. An event of an unknown type is a step, but None."""
    while True:
        query = {"after": after, "limit": MAX_PAGE_ITEMS}
        response = await line.send("GET", f"v1/tables/{table_id}/events", query=query, invite=invite)
        page = line.read(Page[dict[str, Any]], response)
        for fields in page.items:
            try:
                after, event = fields["seq"], read_event(fields)
            except (KeyError, ValidationError) as error:
                raise line.unexpected("something other than an event") from error
            yield after, event
        if page.next_cursor is None or not page.items:
            return


async def verify(line: Line, table: Table, invite: str | None) -> Verification:
    verifier, fault, unknown_events = Verifier(table.id, table.game), None, 0
    try:
        async for seq, event in history(line, table.id, 0, invite):
            if event:
                verifier.check(event)
            else:
                verifier.count(seq)
                unknown_events += 1
        verifier.require_all_up_to(table.seq)
    except Discrepancy as discrepancy:
        fault = discrepancy.fault
    return Verification(
        table=table,
        rounds=verifier.rounds,
        fault=fault,
        void_round=verifier.void_round,
        unknown_events=unknown_events,
    )
