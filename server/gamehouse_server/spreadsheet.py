"""CSV in which people's text stays text."""

import csv
import io
from collections.abc import Iterable

from pydantic import BaseModel

_STARTS_A_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def heading(shape: type[BaseModel]) -> str:
    return ",".join(shape.model_fields) + "\r\n"


def lines(items: Iterable[BaseModel]) -> str:
    text = io.StringIO()
    # Quoting all text keeps a name with a semicolon in one cell, where that is a spreadsheet's separator.
    rows = (map(_as_text, item.model_dump(mode="json").values()) for item in items)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.startswith(_STARTS_A_FORMULA) else value
