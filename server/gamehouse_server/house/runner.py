"""The one owner of a table: it decides commands in order, and answers once they are on disk.

It has no task of its own. The writer calls `prepare` just before each commit and `committed` just after,
and never has two commits under way, so `prepare` always starts from stored state.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

import sqlalchemy as sa

from gamehouse.protocol.tables import Place
from gamehouse_server.house.commands import Answered, AnyCommand, Hold, RereadLimits, Sit
from gamehouse_server.house.feed import News
from gamehouse_server.house.services import Services
from gamehouse_server.rules.dealer import Dealer
from gamehouse_server.rules.games import GAMES
from gamehouse_server.rules.limits import Guard
from gamehouse_server.rules.refusal import Moved, Refusal, unavailable
from gamehouse_server.store import guards, players, requests, tables
from gamehouse_server.store.leases import Lease
from gamehouse_server.store.work import Work, record, work_of
from gamehouse_server.store.writer import Job

log = logging.getLogger("gamehouse.table")

MAX_WAITING_COMMANDS = 256


class Runner:
    def __init__(
        self,
        services: Services,
        table_id: int,
        publish: Callable[[News], None],
        retired: Callable[[int, bool], None],
    ) -> None:
        self.lease: Lease | None = None  # in a cluster
        self._services = services
        self._table_id = table_id
        self._publish = publish
        self._retired = retired  # told whether the table may still be open
        self._dealer: Dealer | None = None
        self._public = False
        self._mailbox: deque[tuple[AnyCommand, Answered]] = deque()
        self._enlisted = False
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at: datetime | None = None
        # What the commit under way carries.
        self._work: Work | None = None
        self._replies: list[tuple[Answered, Any]] = []
        self._alone: tuple[int, Dealer] | None = None  # its player, and the dealer to go back to
        self._loading = asyncio.create_task(self._load())

    def tell(self, command: AnyCommand, answered: Answered) -> None:
        if isinstance(command, Hold) and self._dealer:
            self._dealer.now = self._services.clock()
            refusal = _attempt(command, self._dealer)
            if not (refusal and command.refusal_is_shown):
                answered(refusal)
                return
        if len(self._mailbox) >= MAX_WAITING_COMMANDS:
            answered(unavailable("This table is too busy."))
            return
        self._mailbox.append((command, answered))
        self._enlist()

    @property
    def busy(self) -> bool:
        return bool(self._dealer is None or self._enlisted or self._work or self._replies)

    def stop(self) -> None:
        """For a runner with no commit under way."""
        self._loading.cancel()
        self.failed(Moved("The house is shutting down."))

    def prepare(self, now: datetime) -> Work | Job | None:
        self._enlisted = False
        dealer = self._dealer
        if dealer is None:
            return None
        dealer.now = now
        try:
            share = self._decide(dealer)
        except Exception:
            log.exception("a table failed, and will be reloaded", extra={"table_id": self._table_id})
            self.failed(unavailable("This table had to be reloaded."))
            return None
        if share is None:
            self.committed(None)
        return share

    def committed(self, result: Guard | Exception | None) -> None:
        dealer, work, replies, alone = self._dealer, self._work, self._replies, self._alone
        self._work, self._replies, self._alone = None, [], None
        if dealer is None:
            return
        if alone:
            player_id, before = alone
            if isinstance(result, Exception):
                dealer = self._dealer = before
                work, replies[-1] = None, (replies[-1][0], result)
            elif result and dealer.table.seat_of(player_id):
                dealer.guards[player_id] = result
            else:
                dealer.guards.pop(player_id, None)
        if work:
            self._publish(News.of(dealer.table, work.bodies))
        for answered, reply in replies:
            answered(reply)
        table = dealer.table
        seats_changed = work is None or work.changes.needs_snapshot
        if seats_changed or self._timer_at is None or (table.deadline and table.deadline < self._timer_at):
            self._set_timer(dealer)
        if self._mailbox:
            self._enlist()
        elif table.phase == "closed":
            self._retire(may_be_open=False)

    def failed(self, refusal: Refusal) -> None:
        """Drops its memory, which may be ahead of the store. The next runner starts from what is stored."""
        waiting = [answered for answered, _ in self._replies] + [answered for _, answered in self._mailbox]
        self._replies, self._mailbox = [], deque()
        self._retire(may_be_open=refusal.code != "not_found")
        for answered in waiting:
            answered(refusal)

    async def _load(self) -> None:
        services = self._services
        try:
            stored, seated_guards = await services.read(_table_and_guards, self._table_id, services.clock())
        except Refusal as refusal:
            self.failed(refusal)
            return
        except Exception:
            log.exception("a table cannot be loaded", extra={"table_id": self._table_id})
            self.failed(unavailable("This table cannot be loaded."))
            return
        table, self._public = stored.state, stored.public
        if services.node and table.phase != "closed":
            if stored.owner != services.node:
                self.failed(Moved())
                return
            self.lease = Lease(table.id, stored.epoch)
        self._publish(News.of(table, []))  # a commit that seemed to fail may have been stored after all
        idle_seconds = services.settings.idle_seconds_at(GAMES[table.setup.game])
        self._dealer = Dealer(
            table, services.chance(stored.secret_key, table.id), idle_seconds, services.clock()
        )
        self._dealer.guards = seated_guards
        self._enlist()

    def _decide(self, dealer: Dealer) -> Work | Job | None:
        mailbox = self._mailbox
        while mailbox and not (mailbox[0][0].commits_alone and dealer.changes):
            command, answered = mailbox[0]
            before = dealer.fork() if command.commits_alone else None
            reply = _attempt(command, dealer)
            mailbox.popleft()
            self._replies.append((answered, reply))
            if before and isinstance(command, Sit | RereadLimits) and not isinstance(reply, Refusal):
                self._alone = command.player_id, before
                if isinstance(command, RereadLimits):
                    return partial(guards.guard_of, player_id=command.player_id, now=dealer.now)
                self._work = work_of(dealer.table, dealer.take_changes())
                return self._seating_job(dealer, command, reply, self._work)
        if self._timer_at is None or dealer.now >= self._timer_at:
            dealer.advance()
        # Under a lease even a refusal goes through the fence, since it may come from a stale memory.
        if dealer.changes or (self.lease and self._replies):
            self._work = work_of(dealer.table, dealer.take_changes())
        return self._work

    def _seating_job(self, dealer: Dealer, sit: Sit, place: Place, work: Work) -> Job:
        now, game = dealer.now, dealer.game

        def job(db: sa.Connection) -> Guard | None:
            players.require_welcome(players.locked(db, sit.player_id))
            if guard := guards.guard_of(db, sit.player_id, now):
                guard.permit(game.least_at_risk_cents(place.min_bet_cents), now)
            tables.claim_seat(db, sit.player_id, place.table_id, self._public, game.spends_ticket)
            record(db, [work], now)
            requests.remember(db, sit.once, place, now)
            return guard

        return job

    def _enlist(self) -> None:
        if self._dealer and not self._enlisted:
            self._enlisted = True
            self._services.writer.enlist(self)

    def _set_timer(self, dealer: Dealer) -> None:
        """An early timer is left alone: waking for nothing costs less than moving it each round."""
        at = dealer.next_wake()
        if at is None or (self._timer_at and self._timer_at <= at):
            return
        if self._timer:
            self._timer.cancel()
        seconds = (at - self._services.clock()).total_seconds()
        self._timer, self._timer_at = asyncio.get_running_loop().call_later(seconds, self._wake), at

    def _wake(self) -> None:
        self._timer = self._timer_at = None
        self._enlist()

    def _retire(self, may_be_open: bool) -> None:
        self._dealer = None
        if self._timer:
            self._timer.cancel()
        self._retired(self._table_id, may_be_open)


def _attempt(command: AnyCommand, dealer: Dealer) -> Any:
    try:
        return command.decide(dealer)
    except Refusal as refusal:
        return refusal


def _table_and_guards(
    db: sa.Connection, table_id: int, now: datetime
) -> tuple[tables.StoredTable, dict[int | None, Guard]]:
    stored = tables.load(db, table_id)
    seated = [seat.player_id for seat in stored.state.seats.values() if seat.player_id]
    return stored, {
        player_id: guard for player_id in seated if (guard := guards.guard_of(db, player_id, now))
    }
