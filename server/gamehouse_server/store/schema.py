"""The tables as the newest migration leaves them. A test holds the two together."""

from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

metadata = sa.MetaData()

_BIG_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")  # only INTEGER counts by itself on SQLite
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


def to_ms(time: datetime) -> int:
    """Times are stored as milliseconds since 1970, because SQLite would drop a time zone."""
    return (time - _EPOCH) // _MILLISECOND


def from_ms(ms: int) -> datetime:
    return _EPOCH + ms * _MILLISECOND


players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("nic_key", sa.Text, unique=True),  # the NIC as it compares; null for a guest
    sa.Column("nic", sa.Text),
    sa.Column("address", sa.Text),
    sa.Column("password_hash", sa.Text),
    sa.Column("wallet_cents", sa.BigInteger, nullable=False),
    sa.Column("funded_cents", sa.BigInteger, nullable=False),  # paid in less paid out; the rest was won
    sa.Column("golden_ticket", sa.Boolean, nullable=False),
    sa.Column("banned", sa.Boolean, nullable=False),
    sa.Column("own_limits", sa.Text),
    sa.Column("created_ms", sa.BigInteger, nullable=False),
    sa.CheckConstraint("wallet_cents >= 0", name="wallet_not_negative"),
)

logins = sa.Table(
    "logins",
    metadata,
    sa.Column("token_hash", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Integer, sa.ForeignKey("players.id"), nullable=False, index=True),
    sa.Column("created_ms", sa.BigInteger, nullable=False),
)

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("secret_key", sa.LargeBinary, nullable=False),
    sa.Column("invite", sa.Text, unique=True),
    sa.Column("public", sa.Boolean, nullable=False),
    sa.Column("host_id", sa.Integer, sa.ForeignKey("players.id"), index=True),
    sa.Column("open", sa.Boolean, nullable=False),
    sa.Column("quick_join", sa.Text),  # its game, while quick-join may seat someone here
    sa.Column("snapshot", sa.Text, nullable=False),
    sa.Column("snapshot_seq", sa.BigInteger, nullable=False),
    sa.Column("owner", sa.Text),  # with `epoch`, its lease in a cluster
    sa.Column("epoch", sa.Integer, nullable=False, server_default="0"),
    sa.Index("ix_tables_open", "open", "id"),
    sa.Index("ix_tables_quick_join", "quick_join", "id"),
)

nodes = sa.Table(
    "nodes",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("expires_ms", sa.BigInteger, nullable=False),
)

seats = sa.Table(  # its key is what holds a player to one seat
    "seats",
    metadata,
    sa.Column("player_id", sa.Integer, sa.ForeignKey("players.id"), primary_key=True, autoincrement=False),
    sa.Column("table_id", sa.Integer, sa.ForeignKey("tables.id"), nullable=False),
)

visitors = sa.Table(  # who has sat at a table that is not public, and so may read it
    "visitors",
    metadata,
    sa.Column("table_id", sa.Integer, sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("player_id", sa.Integer, sa.ForeignKey("players.id"), primary_key=True),
)

# The two tables that every bet appends to have no foreign keys, which cost a lookup a row. The audit checks.
events = sa.Table(
    "events",
    metadata,
    sa.Column("table_id", sa.Integer, primary_key=True),
    sa.Column("seq", sa.BigInteger, primary_key=True),
    sa.Column("body", sa.Text, nullable=False),  # the JSON that every reader is sent
    sa.Column("sender_id", sa.Integer),  # with `sent_cents`, what a repeated bet is known by
    sa.Column("sent_cents", sa.BigInteger),
    sa.Column("settled_round", sa.Integer),
    sa.Index(
        "ix_events_settled_round",
        "table_id",
        "settled_round",
        sqlite_where=sa.text("settled_round IS NOT NULL"),
        postgresql_where=sa.text("settled_round IS NOT NULL"),
    ),
)

ledger = sa.Table(  # a row is one entry's two postings: minus at `source`, plus at `target`
    "ledger",
    metadata,
    sa.Column("id", _BIG_ID, primary_key=True),
    sa.Column("at_ms", sa.BigInteger, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("source", sa.Text, nullable=False),
    sa.Column("target", sa.Text, nullable=False),
    sa.Column("amount_cents", sa.BigInteger, nullable=False),
    sa.Column("player_id", sa.Integer),
    sa.Column("table_id", sa.Integer),
    sa.Column("round", sa.Integer),
    sa.Column("seat_cents", sa.BigInteger),
    sa.Column("payout_id", sa.Integer),
    sa.CheckConstraint("amount_cents > 0", name="amount_positive"),
    sa.Index("ix_ledger_player_id", "player_id", "id"),
)

payouts = sa.Table(
    "payouts",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("player_id", sa.Integer, sa.ForeignKey("players.id"), nullable=False, index=True),
    sa.Column("method", sa.Text, nullable=False),
    sa.Column("account", sa.Text),
    sa.Column("gross_cents", sa.BigInteger, nullable=False),
    sa.Column("tax_cents", sa.BigInteger, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("created_ms", sa.BigInteger, nullable=False),
)

requests = sa.Table(  # answers kept for a repeated Idempotency-Key
    "requests",
    metadata,
    sa.Column("key_hash", sa.Text, primary_key=True),
    sa.Column("fingerprint", sa.Text, nullable=False),
    sa.Column("answer", sa.Text, nullable=False),
    sa.Column("at_ms", sa.BigInteger, nullable=False, index=True),
)
