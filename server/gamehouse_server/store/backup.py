"""Copying a live SQLite house to a file, and making a house of such a file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from gamehouse_server.errors import OperatorError
from gamehouse_server.rules.chance import Chance
from gamehouse_server.rules.dealer import Dealer
from gamehouse_server.store import tables
from gamehouse_server.store.audit import audit
from gamehouse_server.store.database import explained, open_for_reading, writing_engine
from gamehouse_server.store.migrate import migrate, stored_revision
from gamehouse_server.store.work import record, work_of


class Restored(NamedTuple):
    tables_closed: int
    set_aside: Path | None  # the house that was there before


def back_up(house: Path, file: Path) -> None:
    """The file appears whole or not at all, and holds the house as it stood at one moment."""
    if file.exists():
        raise OperatorError(f"{file} already exists. Name a new file.")
    with open_for_reading(house) as engine, engine.begin() as db, _draft_beside(file) as draft:
        _copy(db.connection.driver_connection, draft)
        draft.replace(file)


def restore(file: Path, house: Path, now: datetime) -> Restored:
    """The folder's lock must be held. Nothing in it changes unless the backup passes an audit."""
    if not file.is_file():
        raise OperatorError(f"There is no file {file}.")
    with _draft_beside(house) as draft:
        try:
            with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as source:
                _copy(source, draft)
        except sqlite3.Error as error:
            raise OperatorError(f"{file} cannot be restored: {error}.") from error
        with explained(file):
            tables_closed = _make_safe(draft, file, now)
        set_aside = _set_aside(house, now)
        draft.replace(house)
    return Restored(tables_closed, set_aside)


def _make_safe(draft: Path, file: Path, now: datetime) -> int:
    """Closes the open tables unrolled: their next secrets may have been shown since the backup was made."""
    engine = writing_engine(draft)
    try:
        with engine.begin() as db:
            if stored_revision(db) is None:
                raise OperatorError(f"{file} is not a backup of a house.")
        migrate(engine)
        if differences := audit(engine).differences:
            raise OperatorError(f"{file} fails the audit, so it was not restored. {differences[0]}")
        with engine.begin() as db:
            open_ids = tables.open_ids(db)
            for table_id in open_ids:
                stored = tables.load(db, table_id)
                dealer = Dealer(stored.state, Chance(stored.secret_key, table_id), 0, now)
                dealer.close(draw_is_secret=False)
                record(db, [work_of(dealer.table, dealer.take_changes())], now)
        return len(open_ids)
    finally:
        engine.dispose()  # which folds the write-ahead log into the file


def _set_aside(house: Path, now: datetime) -> Path | None:
    """Its write-ahead log goes with it: that may hold commits, and would corrupt the file that follows."""
    aside = house.with_name(f"before-restore-{now:%Y%m%d-%H%M%S-%f}.db")
    for suffix in ("-wal", "-shm", ""):
        if (part := house.with_name(house.name + suffix)).exists():
            part.rename(aside.with_name(aside.name + suffix))
    return aside if aside.exists() else None


def _copy(source: Any, target: Path) -> None:
    target.touch(mode=0o600)
    with closing(sqlite3.connect(target)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # one file, readable wherever it is put


@contextmanager
def _draft_beside(file: Path) -> Iterator[Path]:
    try:
        with TemporaryDirectory(dir=file.parent, prefix=".draft-") as folder:
            yield Path(folder) / file.name
    except (OSError, sqlite3.Error) as error:
        raise OperatorError(f"Cannot write {file}: {getattr(error, 'strerror', error)}.") from error
