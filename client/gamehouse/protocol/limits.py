"""The limits that players set on themselves."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, AwareDatetime, BeforeValidator, Field

from gamehouse.protocol.fields import Answer, Cents, Request

LAST_YEAR = 2999  # a later time cannot be converted between all zones


def _written_out(time: object) -> object:
    if not isinstance(time, str | datetime):
        raise ValueError("must be a time such as 2030-01-31T00:00:00Z")
    return time


def _in_utc(time: datetime) -> datetime:
    if not 1970 <= time.year <= LAST_YEAR:
        raise ValueError(f"must be between the years 1970 and {LAST_YEAR}")
    return time.astimezone(UTC)


class SetLimits(Request):
    """A field left out stays, and null lifts it. Tightening applies at once, loosening in 24 hours."""

    daily_loss_cents: Cents | None = None
    shut_out_until: (
        Annotated[AwareDatetime, BeforeValidator(_written_out), AfterValidator(_in_utc)] | None
    ) = None


class Limits(Answer):
    daily_loss_cents: int | None = Field(description="The most that may be lost, net, in a day (UTC).")
    lost_today_cents: int = Field(description="Negative for a player who is ahead.")
    next_daily_loss_cents: int | None = Field(description="The looser limit that applies from `next_from`.")
    next_from: datetime | None = Field(description="Null when no loosening is waiting.")
    shut_out_until: datetime | None
