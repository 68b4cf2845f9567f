"""Everything that the SDK raises."""

from pydantic import ValidationError

from gamehouse.protocol.problems import Refused


class GameHouseError(Exception):
    """The root of the tree. Its text is one line, fit to show to a player."""


class Unreachable(GameHouseError):
    """The house did not answer. A request that was already on its way may still have taken effect."""


class UnexpectedAnswer(GameHouseError):
    """Something answered, but not as a Game House does."""


class Refusal(GameHouseError):
    """The house said no. A code that has no class of its own is raised as this one."""

    def __init__(self, refused: Refused) -> None:
        super().__init__(refused)
        self.code = refused.code
        self.detail = refused.detail
        self.field = refused.field
        self.round = refused.round
        self.rounds_left = refused.rounds_left
        self.retry_after_seconds = refused.retry_after_seconds

    def __str__(self) -> str:
        return self.detail


class Unauthenticated(Refusal):
    """The token or the password is missing, wrong or no longer good."""


class Forbidden(Refusal):
    """This house does not allow that."""


class NoGoldenTicket(Refusal):
    """Only a winner at dice may sit at a Golden Table."""


class GuestNotAllowed(Refusal):
    """That needs a signed-up player."""


class NotSeated(Refusal):
    """The caller has no seat at that table."""


class ShutOut(Refusal):
    """The player has shut themselves out."""


class NotFound(Refusal):
    """It does not exist, or it is not the caller's to see."""


class NicTaken(Refusal):
    """That NIC already has an account."""


class AlreadySeated(Refusal):
    """A player holds one seat at most."""


class TableFull(Refusal):
    """People hold every seat."""


class ClosedTable(Refusal):
    """The code `table_closed`; `TableClosed` is the event."""


class WrongRound(Refusal):
    """That round is not open. `round` is the next that the caller can bet on."""


class AlreadyBet(Refusal):
    """The seat has placed a different bet in this round."""


class InsufficientFunds(Refusal):
    """The wallet or the seat cannot cover it."""


class GoldenLock(Refusal):
    """The seat has `rounds_left` to play before it can leave."""


class LossLimit(Refusal):
    """The bet could pass the player's own daily limit."""


class Invalid(Refusal):
    """`field` has a value that no house, or not this one, accepts."""


class RateLimited(Refusal):
    """Too many requests. Try again after `retry_after_seconds`."""


class Unavailable(Refusal):
    """The house could not store the request in time, so its outcome is unknown."""


_CLASS_BY_CODE: dict[str, type[Refusal]] = {
    "unauthenticated": Unauthenticated,
    "forbidden": Forbidden,
    "no_golden_ticket": NoGoldenTicket,
    "guest_not_allowed": GuestNotAllowed,
    "not_seated": NotSeated,
    "shut_out": ShutOut,
    "not_found": NotFound,
    "nic_taken": NicTaken,
    "already_seated": AlreadySeated,
    "table_full": TableFull,
    "table_closed": ClosedTable,
    "wrong_round": WrongRound,
    "already_bet": AlreadyBet,
    "insufficient_funds": InsufficientFunds,
    "golden_lock": GoldenLock,
    "loss_limit": LossLimit,
    "invalid": Invalid,
    "rate_limited": RateLimited,
    "unavailable": Unavailable,
}


def refusal_for(refused: Refused) -> Refusal:
    return _CLASS_BY_CODE.get(refused.code, Refusal)(refused)


def invalid(field: str | None, detail: str) -> Invalid:
    return Invalid(Refused(code="invalid", detail=detail, field=field))


def invalid_request(error: ValidationError) -> Invalid:
    """The refusal that the house would give, without troubling it."""
    first = error.errors()[0]
    reason = first["msg"].removeprefix("Value error, ")
    if not first["loc"]:
        return invalid(None, reason)
    return invalid(str(first["loc"][0]), f"{first['loc'][0]}: {reason}")
