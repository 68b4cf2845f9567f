"""The only code that moves money."""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from gamehouse_server.rules.refusal import Refusal
from gamehouse_server.rules.transfers import PAID_IN, PAID_OUT, Transfer, change_in_balance
from gamehouse_server.store import bulk
from gamehouse_server.store.schema import ledger, players, to_ms

_COLUMNS = (*Transfer._fields, "at_ms")
_WALLET_SIGN = {"buy_in": -1, "seat_returned": 1} | dict.fromkeys(PAID_IN, 1) | dict.fromkeys(PAID_OUT, -1)
_MOVE_WALLET = (
    sa.update(players)
    .where(players.c.id == sa.bindparam("player"), players.c.wallet_cents + sa.bindparam("cents") >= 0)
    .values(
        wallet_cents=players.c.wallet_cents + sa.bindparam("cents"),
        funded_cents=players.c.funded_cents + sa.bindparam("funded"),
    )
)


def post(db: sa.Connection, transfers: Sequence[Transfer], now: datetime) -> None:
    """Appends the entries, and moves the wallets that they name. A wallet cannot go below zero."""
    for kind, _, _, cents, player_id, *_ in [entry for entry in transfers if entry.kind in _WALLET_SIGN]:
        if player_id is not None:
            funded_cents = change_in_balance(kind, cents)
            move = {"player": player_id, "cents": _WALLET_SIGN[kind] * cents, "funded": funded_cents}
            if not db.execute(_MOVE_WALLET, move).rowcount:
                raise Refusal("insufficient_funds", "Your wallet no longer holds that much.")
    at = (to_ms(now),)
    bulk.append(db, ledger, _COLUMNS, [entry + at for entry in transfers])
