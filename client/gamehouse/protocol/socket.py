"""What travels over a table's WebSocket, besides its events."""

from enum import IntEnum
from typing import Annotated, Literal

from pydantic import Field

from gamehouse.protocol.events import AnyEvent
from gamehouse.protocol.fields import Answer, Code, Request
from gamehouse.protocol.problems import Refused, is_absent
from gamehouse.protocol.tables import PlaceBet, Table

MessageId = (
    Annotated[str, Field(min_length=1, max_length=64)]
    | Annotated[int, Field(strict=True, ge=0, le=2**53 - 1)]
)


class CloseCode(IntEnum):
    TABLE_CLOSED = 1000
    TOO_MANY_REFUSALS = 1008
    FRAME_TOO_LARGE = 1009
    RESTART = 1012
    SLOW_READER = 1013
    UNAUTHENTICATED = 4401
    NOT_FOUND = 4404


class AuthMessage(Request):
    """Credentials, for a browser, which cannot send them as headers."""

    type: Literal["auth"] = "auth"
    token: Annotated[str, Field(max_length=200)] | None = None
    invite: Code | None = None


class BetMessage(PlaceBet):
    """A bet. Its `bet_placed` is the receipt; with an `id` the sender also gets an `ack`."""

    type: Literal["bet"] = "bet"
    id: MessageId | None = None


class Authenticated(Answer):
    """The answer to `auth`."""

    type: Literal["authenticated"] = "authenticated"


class Snapshot(Answer):
    """The first message on a socket opened without `after`."""

    type: Literal["snapshot"] = "snapshot"
    seq: int
    table: Table


class Ack(Answer):
    """The bet sent with this `id` is stored as event `seq`."""

    type: Literal["ack"] = "ack"
    id: MessageId
    seq: int


class ErrorMessage(Refused):
    """A refusal, sent to the sender alone. The socket stays open."""

    type: Literal["error"] = "error"
    id: MessageId | None = Field(default=None, exclude_if=is_absent)


ClientMessage = Annotated[BetMessage | AuthMessage, Field(discriminator="type")]
ServerMessage = Annotated[
    AnyEvent | Authenticated | Snapshot | Ack | ErrorMessage, Field(discriminator="type")
]
