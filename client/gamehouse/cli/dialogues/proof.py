"""Says what a table's events prove, and what they do not."""

from gamehouse.cli.dialogues.account import look_on
from gamehouse.cli.failure import Failure
from gamehouse.cli.refusals import unseen_table
from gamehouse.cli.text import counted
from gamehouse.cli.visit import Visit
from gamehouse.sdk import NotFound, Verification


async def verify_table(visit: Visit, table_id: int, invite: str | None, nic: str | None) -> None:
    await look_on(visit, nic)
    try:
        found = await visit.client.verify(table_id, invite=invite)
    except NotFound:
        raise unseen_table(table_id) from None
    title = f"Table No {table_id} ({found.table.game})"
    if found.fault:
        raise Failure(f"{title} FAILS at round {found.rounds + 1}: {found.fault}.")
    say = visit.console.say
    if found.rounds:
        say(f"{title} is verified: {counted(found.rounds, 'round')}.", "win")
        say("Proved: each draw follows from a secret that the house committed to before the round's bets.")
        say("Proved: each payment and each balance follows the rules.")
    else:
        say(f"{title} has settled no round, so there is no draw to verify.")
    for doubt in _doubts(found):
        say(f"Not proved: {doubt}.")
    if visit.house.seeded:
        say("This house is seeded: anyone who knows the seed can predict every draw.", "notice")


def _doubts(found: Verification) -> list[str]:
    doubts = []
    if found.void_round:
        doubts.append(
            f"why round {found.void_round} was never drawn. Its stakes were returned, as after a restore"
        )
    elif found.table.phase != "closed":
        doubts.append("the rounds to come, since the table is still open")
    if found.unknown_events:
        doubts.append(f"{counted(found.unknown_events, 'event')} of a kind that needs a newer gamehouse")
    if found.rounds:
        doubts.append("that these are the commitments which were shown live; compare any that you kept")
        doubts.append("that nobody knew a draw early, since the operator can read the secrets")
    return doubts
