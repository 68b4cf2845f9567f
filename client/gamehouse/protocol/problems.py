"""Refusals: their stable codes, their statuses and their shape on the wire."""

from pydantic import Field

from gamehouse.protocol.fields import Answer

STATUS_BY_CODE = {
    "unauthenticated": 401,
    "no_golden_ticket": 403,
    "guest_not_allowed": 403,
    "not_seated": 403,
    "forbidden": 403,
    "shut_out": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "nic_taken": 409,
    "already_seated": 409,
    "table_full": 409,
    "table_closed": 409,
    "wrong_round": 409,
    "already_bet": 409,
    "insufficient_funds": 409,
    "golden_lock": 409,
    "loss_limit": 409,
    "payout_decided": 409,
    "too_large": 413,
    "invalid": 422,
    "idempotency_mismatch": 422,
    "rate_limited": 429,
    "unavailable": 503,
}


def is_absent(value: object) -> bool:
    return value is None


class Refused(Answer):
    """Why the house said no."""

    code: str = Field(description="Stable, for programs.")
    detail: str = Field(description="Readable, for people.")
    field: str | None = Field(default=None, exclude_if=is_absent, description="With `invalid`: the field.")
    round: int | None = Field(
        default=None, exclude_if=is_absent, description="With `wrong_round`: the next round to bet on."
    )
    rounds_left: int | None = Field(
        default=None, exclude_if=is_absent, description="With `golden_lock`: what remains of the lock."
    )
    retry_after_seconds: int | None = Field(
        default=None, exclude_if=is_absent, description="With `rate_limited` and `unavailable`."
    )


class Problem(Refused):
    """A refusal over HTTP, as `application/problem+json` (RFC 9457)."""

    type: str = "about:blank"
    title: str
    status: int
