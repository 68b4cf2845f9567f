from datetime import UTC, datetime

import pytest

from gamehouse import Client, Invalid, ShutOut


@pytest.fixture
async def client(house, request):
    async with Client(house.url) as client:
        await client.sign_up(
            name="Ali", nic=request.node.name[:64], address="A", initial_balance_cents=500_00
        )
        yield client


async def test_the_records_are_read_whole_across_pages(client, monkeypatch):
    for module in ("_line", "_history"):
        monkeypatch.setattr(f"gamehouse.sdk.{module}.MAX_PAGE_ITEMS", 2)
    place = await client.sit("simple")
    await client.bet(place.table_id, round=1, number=-100, amount_cents=100_00)
    payouts = [await client.cash_out("cheque", amount_cents=100_00) for _ in range(3)]

    statement = [movement async for movement in client.statement()]
    assert (len(statement), statement[-1].balance_cents) == (9, 100_00)
    assert [movement async for movement in client.statement(newest_first=True)] == statement[::-1]
    assert await client.payouts() == payouts
    assert (await client.standings())[-1].net_cents == -100_00
    found = await client.verify(place.table_id)
    assert (found.rounds, found.fault, found.void_round) == (1, None, None)


async def test_one_limit_is_changed_without_touching_the_other(client):
    until = datetime(2100, 1, 1, tzinfo=UTC)
    await client.limit_daily_loss(5_00)
    assert (await client.shut_out(until)).next_from is None
    lifting = await client.limit_daily_loss(None)
    assert lifting.next_from and lifting.shut_out_until == until
    with pytest.raises(ShutOut):
        await client.sit("dice")
    with pytest.raises(Invalid, match="shut_out_until"):
        await client.shut_out(until.replace(tzinfo=None))
