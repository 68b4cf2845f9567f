"""The audit passes an honest house, and names each way of cooking its books."""

import pytest

from gamehouse.protocol.cashier import CashOut
from gamehouse_server.store.audit import audit
from gamehouse_server.store.database import open_for_reading
from tests.support.regulars import bet, sign_up, sit

A_STAKE = "id = (SELECT min(id) FROM ledger WHERE kind = 'stake' AND player_id = 1)"
TAMPERING = {
    "an amount": (
        f"UPDATE ledger SET amount_cents = amount_cents + 1 WHERE {A_STAKE}",
        "table 1: ledger entry",
    ),
    "an account": (f"UPDATE ledger SET target = 'reserve' WHERE {A_STAKE}", "table 1: ledger entry"),
    "an entry's owner": (f"UPDATE ledger SET player_id = 2 WHERE {A_STAKE}", "table 1: ledger entry"),
    "a lost entry": (f"DELETE FROM ledger WHERE {A_STAKE}", "table 1: ledger entry"),
    "an opening balance": ("UPDATE ledger SET amount_cents = 2000000 WHERE id = 1", "player 1: the wallet"),
    "a deposit's source": ("UPDATE ledger SET source = 'tax' WHERE id = 1", "player 1: ledger entry 1"),
    "the tax": ("UPDATE ledger SET amount_cents = 1 WHERE kind = 'tax'", "payout 1: ledger entry"),
    "an entry from nowhere": (
        "INSERT INTO ledger (at_ms, kind, source, target, amount_cents) VALUES (0, 'tax', 'tax', 'out', 5)",
        "belongs to no player",
    ),
    "a wallet": ("UPDATE players SET wallet_cents = wallet_cents + 1 WHERE id = 2", "player 2: the wallet"),
    "winnings": ("UPDATE players SET funded_cents = 5 WHERE id = 2", "player 2: the funding"),
    "a payout's status": ("UPDATE payouts SET status = 'paid'", "payout 1: the ledger lacks payout_paid"),
    "a seat": ("DELETE FROM seats", "table 1: its record of who is seated"),
    "a snapshot": (
        "UPDATE tables SET snapshot = replace(snapshot, '\"rounds_left\":0', '\"rounds_left\":1')",
        "snapshot",
    ),
    "a lost event": ("DELETE FROM events WHERE seq = 12", "event 12 is missing"),
    "a draw": (
        "UPDATE events SET body = replace(body, '\"draw\":', '\"draw\":1')",
        "round 1: its secret draws",
    ),
    "a garbled event": ("UPDATE events SET body = '{' WHERE seq = 3", "cannot be read"),
    "a stray event": ("UPDATE events SET table_id = 7 WHERE seq = 1", "table_id 7"),
}


@pytest.fixture
async def played(house, settings):
    """Two players: one still at a table after ten rounds, and one with a pending payout."""
    stays, goes = await sign_up(house), await sign_up(house)
    await sit(house, stays, game="dice")
    for _ in range(10):
        await bet(house, stays)
    await house.cashier.cash_out(goes, CashOut(method="cheque"), None)


def audited(settings):
    with open_for_reading(settings.database) as engine:
        return audit(engine)


async def test_an_honest_house_is_clean(played, settings):
    found = audited(settings)
    assert (found.differences, found.checked) == ([], {"players": 2, "tables": 1, "rounds": 10, "payouts": 1})


@pytest.mark.parametrize("what", TAMPERING)
async def test_tampering_is_named(played, house, settings, what):
    statement, named = TAMPERING[what]
    assert await house.services.writer.write(lambda db: db.exec_driver_sql(statement).rowcount)
    assert named in "\n".join(audited(settings).differences)
