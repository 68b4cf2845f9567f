"""Watching a table."""

from contextlib import aclosing, suppress

from gamehouse.cli.dialogues.account import look_on
from gamehouse.cli.dialogues.narrator import Narrator
from gamehouse.cli.refusals import unseen_table
from gamehouse.cli.table_view import TableView
from gamehouse.cli.visit import WALKING_AWAY, Visit
from gamehouse.protocol import events
from gamehouse.sdk import NotFound, Snapshot


async def spectate(visit: Visit, table_id: int, invite: str | None) -> None:
    console = visit.console
    await look_on(visit)
    try:
        view = TableView(await visit.client.table(table_id, invite=invite))
    except NotFound:
        raise unseen_table(table_id) from None
    narrator = Narrator(console, view)
    console.status = lambda: " | ".join([*narrator.clock(), "Ctrl-C stops watching"])
    with suppress(*WALKING_AWAY):
        if view.table.phase != "closed":
            console.say(f"Watching Table No {table_id} ({view.table.game})...", "heading")
            narrator.introduce()
            if view.table.phase == "betting":
                narrator.begin_round()
                narrator.tell_bets()
            else:
                narrator.tell_waiting()
            async with aclosing(visit.client.watch(table_id, after=view.table.seq, invite=invite)) as stream:
                async for event in stream:
                    if not isinstance(event, Snapshot):
                        _tell(narrator, view, event)
        console.say(f"Table No {table_id} has closed...")


def _tell(narrator: Narrator, view: TableView, event: events.AnyEvent) -> None:
    match event:
        case events.SeatTaken() | events.SeatLeft():
            narrator.tell_company(event)
        case events.RoundSettled():
            narrator.tell_roll(event)
    view.apply(event)
    match event:
        case events.RoundStarted() | events.BetPlaced():
            narrator.begin_round()
            narrator.tell_bets()
        case events.TableWaiting():
            narrator.tell_waiting()
        case events.SeatTaken() | events.SeatLeft() if narrator.is_waiting:
            narrator.tell_waiting()
