"""The house's books, added up from the ledger."""

from collections import Counter

import sqlalchemy as sa

from gamehouse.protocol.admin import GameResult, Report
from gamehouse_server.rules.games import GAMES
from gamehouse_server.rules.transfers import GAINS, LOSSES, change_in_balance
from gamehouse_server.store.schema import ledger, tables


def report(db: sa.Connection) -> Report:
    """Bots play with the house's money, so their bets are left out."""
    totals = (
        sa.select(ledger.c.kind, tables.c.game, sa.func.count(), sa.func.sum(ledger.c.amount_cents))
        .outerjoin(tables, tables.c.id == ledger.c.table_id)
        .where(ledger.c.player_id.is_not(None) | ledger.c.payout_id.is_not(None))
        .group_by(ledger.c.kind, tables.c.game)
    )
    moved: Counter[str] = Counter()
    held_cents = 0
    games = {name: GameResult(game=name, bets=0, staked_cents=0, house_cents=0) for name in GAMES}
    for kind, game, count, total in db.execute(totals):
        moved[kind] += (cents := int(total))
        held_cents += change_in_balance(kind, cents)
        if kind in GAINS + LOSSES:
            games[game].house_cents -= change_in_balance(kind, cents)
        if kind == "stake":
            games[game].bets, games[game].staked_cents = count, cents
    return Report(
        money_in_cents=moved["opening"] + moved["deposit"] + moved["credit"],
        money_out_cents=moved["payout_paid"],
        payouts_pending_cents=moved["payout"] - moved["payout_returned"] - moved["payout_paid"],
        tax_cents=moved["tax"] - moved["tax_returned"],
        players_hold_cents=held_cents,
        house_cents=sum(result.house_cents for result in games.values()),
        games=list(games.values()),
    )
