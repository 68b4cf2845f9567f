"""What nodes say to each other, as bytes. Nodes of two releases meet in a rolling upgrade, so only add."""

from collections.abc import Iterator
from typing import Any, get_args

from pydantic import TypeAdapter

from gamehouse.protocol.problems import Refused
from gamehouse_server.house.commands import AnyCommand, Command
from gamehouse_server.house.feed import News
from gamehouse_server.rules.refusal import Moved, Refusal

_COMMANDS = {kind.__name__.encode(): TypeAdapter(kind) for kind in Command.__subclasses__()}
_REPLIES: dict[type, TypeAdapter[Any]] = {
    kind: TypeAdapter(get_args(kind.__orig_bases__[0])[0])  # type: ignore[attr-defined]
    for kind in Command.__subclasses__()
}


def write_command(table_id: int, command: AnyCommand) -> bytes:
    name = type(command).__name__.encode()
    return b"%d %s %s" % (table_id, name, _COMMANDS[name].dump_json(command))


def read_command(message: bytes) -> tuple[int, AnyCommand]:
    table_id, name, fields = message.split(b" ", 2)
    return int(table_id), _COMMANDS[name].validate_json(fields)


def write_reply(command: AnyCommand, reply: Any) -> bytes:
    if isinstance(reply, Moved):
        return b"moved"
    if isinstance(reply, Refusal):
        return b"refused " + reply.body.model_dump_json().encode()
    if isinstance(reply, Exception):
        return write_reply(command, Refusal("unavailable", "The table's node failed.", retry_after_seconds=1))
    return b"done " + _REPLIES[type(command)].dump_json(reply)


def read_reply(command: AnyCommand, message: bytes) -> Any:
    """The reply, or a refusal."""
    outcome, _, body = message.partition(b" ")
    if outcome == b"moved":
        return Moved()
    if outcome == b"refused":
        return Refusal(**Refused.model_validate_json(body).model_dump())
    return _REPLIES[type(command)].validate_json(body)


def write_news(news: News) -> bytes:
    """One line. Its events pass through as they were stored, and are never parsed on the way."""
    figures = news.table_id, news.after_seq, news.seq, news.settled_round, news.closed
    return b"%d %d %d %d %d %s\n" % (*figures, news.events)


def read_news(message: bytes) -> Iterator[News]:
    for line in message.splitlines():
        table_id, after_seq, seq, settled_round, closed, events = line.split(b" ", 5)
        yield News(int(table_id), int(after_seq), int(seq), int(settled_round), closed == b"1", events)
