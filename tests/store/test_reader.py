"""Shared reads: what they share, and what they must not."""

import asyncio
import threading
from contextlib import contextmanager

import pytest
import sqlalchemy as sa

from gamehouse_server.rules.refusal import Refusal
from gamehouse_server.store import players, reader
from gamehouse_server.store.database import READERS
from tests.support.regulars import sign_up
from tests.support.waiting import PATIENCE_SECONDS, UNIT_SECONDS


@contextmanager
def slow_query():
    """A query that fixes its moment, sets the event, and lasts until the block ends."""
    loop, begun, over = asyncio.get_running_loop(), asyncio.Event(), threading.Event()

    def query(db):
        db.scalar(sa.text("SELECT count(*) FROM players"))
        loop.call_soon_threadsafe(begun.set)
        return over.wait(PATIENCE_SECONDS)

    try:
        yield query, begun
    finally:
        over.set()


async def test_waiting_lookups_share_one_transaction(house):
    def transaction(db):
        db.scalar(sa.select(1))
        return db.get_transaction()

    assert len(set(await asyncio.gather(*(house.read(transaction) for _ in range(20))))) == 1


async def test_a_lookup_that_is_refused_or_broken_fails_alone(house):
    player = await sign_up(house)
    faulty = sa.text("SELECT 1 / 0; SELECT 1")  # PostgreSQL minds the division, and SQLite the semicolon
    refused, broken, found = await asyncio.gather(
        house.read(players.by_id, player + 1),
        house.read(lambda db: db.scalar(faulty)),
        house.read(players.by_id, player),
        return_exceptions=True,
    )
    assert (refused.code, found.id) == ("not_found", player)
    assert isinstance(broken, sa.exc.DBAPIError)


async def test_a_lookup_sees_all_that_was_stored_before_it_was_asked_for(house):
    with slow_query() as (query, begun):
        earlier = asyncio.create_task(house.read(query))
        await begun.wait()
        player = await sign_up(house)
        later = asyncio.create_task(house.read(players.by_id, player))
        await asyncio.sleep(0)
    assert (await earlier, (await later).id) == (True, player)


async def test_slow_listings_hold_up_no_lookup_and_further_ones_are_turned_away(house, monkeypatch):
    monkeypatch.setattr(reader, "MAX_BEHIND_SECONDS", UNIT_SECONDS)
    player = await sign_up(house)
    with slow_query() as (query, begun):
        listings = asyncio.gather(*(house.read.at_length(query) for _ in range(READERS - 1)))
        await begun.wait()
        with pytest.raises(Refusal, match="too busy"):
            await house.read.at_length(query)
        assert (await house.read(players.by_id, player)).id == player
    assert await listings == [True] * (READERS - 1)
    assert await house.read.at_length(query)
