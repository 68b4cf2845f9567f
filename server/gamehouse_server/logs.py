"""Logs as one JSON object a line, on standard error. JSON's escapes keep text from forging a line."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "color_message"}


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _message(record),
            **{name: value for name, value in vars(record).items() if name not in _STANDARD},
        }
        if record.exc_info and record.exc_info[1]:
            line["traceback"] = _traceback(record.exc_info[1])
        return json.dumps(line, default=str)


def _message(record: logging.LogRecord) -> str:
    """A library's further lines and brackets may show a peer, a call's arguments or an exception's text."""
    message = record.getMessage().strip()
    return message if record.name.startswith("gamehouse") else re.split(r"[\n(<]", message)[0].strip()


def _traceback(last: BaseException) -> str:
    """Where and what kind, but never an exception's text: any may quote a value, and PostgreSQL's do."""
    chain = [last]
    while (earlier := chain[-1].__cause__ or chain[-1].__context__) and earlier not in chain:
        chain.append(earlier)
    return "\nwhich led to\n".join(
        "".join(traceback.format_tb(error.__traceback__)) + _kind(error) for error in reversed(chain)
    )


def _kind(error: BaseException) -> str:
    kind = f"{type(error).__module__}.{type(error).__qualname__}"
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "errno", None)
    return f"{kind} {code}" if code else kind


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    handler.setLevel(level.upper())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])  # libraries say too much below this
    logging.getLogger("gamehouse").setLevel(level.upper())
