"""Answers kept under an Idempotency-Key. Each is stored in the transaction that it reports."""

from datetime import datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa
from pydantic import BaseModel

from gamehouse_server.rules.refusal import Refusal
from gamehouse_server.store.schema import requests, to_ms

KEPT_FOR = timedelta(hours=24)

_STALE = requests.c.at_ms <= sa.bindparam("stale_ms")
_RECALL = sa.select(requests).where(requests.c.key_hash == sa.bindparam("key_hash"), ~_STALE)
_FORGET = sa.delete(requests).where(_STALE)


class Once(NamedTuple):
    """A keyed request. Both parts are hashes, since a sign-up's key and body are secrets."""

    key_hash: str
    fingerprint: str


def recall(db: sa.Connection, once: Once, now: datetime) -> str | None:
    row = db.execute(_RECALL, {"key_hash": once.key_hash, "stale_ms": to_ms(now - KEPT_FOR)}).first()
    if row and row.fingerprint != once.fingerprint:
        raise _mismatch()
    return str(row.answer) if row else None


def remember(db: sa.Connection, once: Once | None, answer: BaseModel, now: datetime) -> None:
    """Refuses if another request got there first with this key, which undoes the caller's work."""
    if once is None:
        return
    db.execute(_FORGET, {"stale_ms": to_ms(now - KEPT_FOR)})
    try:
        db.execute(
            sa.insert(requests), {**once._asdict(), "answer": answer.model_dump_json(), "at_ms": to_ms(now)}
        )
    except sa.exc.IntegrityError:
        raise _mismatch() from None


def _mismatch() -> Refusal:
    return Refusal("idempotency_mismatch", "That Idempotency-Key was already used for a different request.")
