"""Players, tables, the event log and the ledger."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("nic_key", sa.Text, unique=True),
        sa.Column("nic", sa.Text),
        sa.Column("address", sa.Text),
        sa.Column("password_hash", sa.Text),
        sa.Column("wallet_cents", sa.BigInteger, nullable=False),
        sa.Column("funded_cents", sa.BigInteger, nullable=False),
        sa.Column("golden_ticket", sa.Boolean, nullable=False),
        sa.Column("banned", sa.Boolean, nullable=False),
        sa.Column("own_limits", sa.Text),
        sa.Column("created_ms", sa.BigInteger, nullable=False),
        sa.CheckConstraint("wallet_cents >= 0", name="wallet_not_negative"),
    )
    op.create_table(
        "logins",
        sa.Column("token_hash", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Integer, sa.ForeignKey("players.id"), nullable=False, index=True),
        sa.Column("created_ms", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "tables",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("secret_key", sa.LargeBinary, nullable=False),
        sa.Column("invite", sa.Text, unique=True),
        sa.Column("public", sa.Boolean, nullable=False),
        sa.Column("host_id", sa.Integer, sa.ForeignKey("players.id"), index=True),
        sa.Column("open", sa.Boolean, nullable=False),
        sa.Column("quick_join", sa.Text),
        sa.Column("snapshot", sa.Text, nullable=False),
        sa.Column("snapshot_seq", sa.BigInteger, nullable=False),
        sa.Index("ix_tables_open", "open", "id"),
        sa.Index("ix_tables_quick_join", "quick_join", "id"),
    )
    op.create_table(
        "seats",
        sa.Column(
            "player_id", sa.Integer, sa.ForeignKey("players.id"), primary_key=True, autoincrement=False
        ),
        sa.Column("table_id", sa.Integer, sa.ForeignKey("tables.id"), nullable=False),
    )
    op.create_table(
        "visitors",
        sa.Column("table_id", sa.Integer, sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("player_id", sa.Integer, sa.ForeignKey("players.id"), primary_key=True),
    )
    settled = sa.text("settled_round IS NOT NULL")
    op.create_table(
        "events",
        sa.Column("table_id", sa.Integer, primary_key=True),
        sa.Column("seq", sa.BigInteger, primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("sender_id", sa.Integer),
        sa.Column("sent_cents", sa.BigInteger),
        sa.Column("settled_round", sa.Integer),
        sa.Index(
            "ix_events_settled_round",
            "table_id",
            "settled_round",
            sqlite_where=settled,
            postgresql_where=settled,
        ),
    )
    op.create_table(
        "ledger",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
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
    op.create_table(
        "payouts",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("player_id", sa.Integer, sa.ForeignKey("players.id"), nullable=False, index=True),
        sa.Column("method", sa.Text, nullable=False),
        sa.Column("account", sa.Text),
        sa.Column("gross_cents", sa.BigInteger, nullable=False),
        sa.Column("tax_cents", sa.BigInteger, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("created_ms", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "requests",
        sa.Column("key_hash", sa.Text, primary_key=True),
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("at_ms", sa.BigInteger, nullable=False, index=True),
    )
