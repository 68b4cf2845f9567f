"""Shared commits: what stands or falls together, and what does not."""

import asyncio

import pytest
import sqlalchemy as sa

from gamehouse.protocol.cashier import CashOut
from gamehouse_server.house.commands import Sit
from gamehouse_server.rules.refusal import Refusal
from gamehouse_server.store import event_log, players, tables
from gamehouse_server.store.work import SNAPSHOT, SNAPSHOT_EVERY_EVENTS
from gamehouse_server.store.writer import Writer
from tests.support.regulars import bet, sign_up, sit
from tests.support.waiting import PATIENCE_SECONDS


def commits_of(house):
    return house.services.metrics.registry.get_sample_value("gamehouse_commit_seconds_count")


async def test_all_that_is_waiting_shares_one_commit_and_a_refusal_fails_alone(house):
    rich, poor = await sign_up(house, 10_00), await sign_up(house, 1_00)
    before, request = commits_of(house), CashOut(method="cheque", amount_cents=5_00)
    answers = await asyncio.gather(
        *(house.cashier.cash_out(player, request, None) for player in (rich, poor, rich, rich)),
        return_exceptions=True,
    )
    assert [getattr(answer, "code", "paid") for answer in answers] == ["paid", "insufficient_funds"] * 2
    assert commits_of(house) == before + 1


async def test_a_job_that_fails_halfway_leaves_nothing(house):
    player = await sign_up(house)

    def job(db):
        players.update(db, player, name="Changed")
        players.update(db, player, wallet_cents=-1)

    with pytest.raises(sa.exc.IntegrityError):
        await house.services.writer.write(job)
    assert (await house.read(players.by_id, player)).name == "Regular"


async def test_a_sit_that_the_wallet_refuses_leaves_no_trace_at_the_table(house):
    first, second = await sign_up(house), await sign_up(house, 5_00)
    table_id = (await sit(house, first, game="dice")).table_id
    before = await house.read(event_log.after, table_id, 0)
    with pytest.raises(Refusal, match="wallet"):
        await house.floor.ask(table_id, Sit(second, "Regular", 6_00, None))
    assert await house.read(event_log.after, table_id, 0) == before
    assert (await bet(house, first)).seq == len(before) + 1


async def test_watchers_hear_of_a_closing_that_was_stored_although_its_commit_seemed_to_fail(
    house, monkeypatch
):
    place, closed = await sit(house, await sign_up(house), game="dice"), asyncio.Event()
    house.feed.listen(place.table_id, lambda news: news.closed and closed.set())
    transact = Writer._transact

    def losing_its_answer(*given):
        transact(*given)
        raise ConnectionResetError

    with monkeypatch.context() as patch, pytest.raises(Refusal, match="could not store"):
        patch.setattr(Writer, "_transact", losing_its_answer)
        await house.doorman.close_tables()
    assert await house.read(tables.open_ids) == []
    assert await asyncio.wait_for(closed.wait(), PATIENCE_SECONDS)


async def test_a_failed_commit_is_unavailable_and_the_table_plays_on_from_the_store(house, monkeypatch):
    player = await sign_up(house)
    place = await sit(house, player, game="dice")
    with monkeypatch.context() as patch, pytest.raises(Refusal) as refusal:
        patch.setattr("gamehouse_server.store.ledger.ledger", sa.table("missing"))  # after its events are in
        await bet(house, player)
    assert refusal.value.code == "unavailable"
    assert (await bet(house, player)).seq == place.seq + 1


async def test_a_table_reloads_from_a_snapshot_and_a_short_tail(house):
    player = await sign_up(house)
    table_id = (await sit(house, player, game="dice")).table_id
    for _ in range(40):
        await bet(house, player)
    row = await house.read(tables.require_visible, table_id, tables.Viewer())
    table = (await house.read(tables.load, table_id)).state
    assert table.round == 41
    assert table.seq - SNAPSHOT_EVERY_EVENTS < SNAPSHOT.validate_json(row.snapshot).seq <= table.seq
