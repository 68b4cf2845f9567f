"""Appends many rows at once, below SQLAlchemy.

Every bet appends to two tables. Core's handling of each row's parameters costs more than storing the row, and
`executemany` gives up the interpreter lock at each one, which a busy event loop is slow to hand back. So
SQLite gets a few statements of many rows, and PostgreSQL gets a COPY.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any

import sqlalchemy as sa

_MAX_ROWS = 512  # a statement's; 32,766 parameters are the most that SQLite takes


def append(
    db: sa.Connection, table: sa.Table, columns: tuple[str, ...], rows: Sequence[tuple[Any, ...]]
) -> None:
    if not rows:
        return
    driver: Any = db.connection.driver_connection
    if db.dialect.name == "postgresql":
        with (
            driver.cursor() as cursor,
            cursor.copy(f"COPY {table.name} ({','.join(columns)}) FROM STDIN") as copy,
        ):
            for row in rows:
                copy.write_row(row)
        return
    start = 0
    while left := len(rows) - start:
        count = min(_MAX_ROWS, 1 << (left.bit_length() - 1))  # few sizes, so that each is compiled once
        driver.execute(
            _insert(table.name, columns, count), [*chain.from_iterable(rows[start : start + count])]
        )
        start += count


@cache
def _insert(table: str, columns: tuple[str, ...], count: int) -> str:
    row = f"({','.join('?' * len(columns))})"
    return f"INSERT INTO {table} ({','.join(columns)}) VALUES {','.join([row] * count)}"
