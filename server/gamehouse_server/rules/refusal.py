"""The one way in which the house says no."""

from gamehouse.protocol.problems import Refused


class Refusal(Exception):
    """A request that changed nothing, unless its code is `unavailable`: then the outcome is unknown."""

    def __init__(self, code: str, detail: str, **facts: int | str | None) -> None:
        super().__init__(detail)
        self.code = code
        self.body = Refused.model_validate({"code": code, "detail": detail, **facts})


def invalid(field: str, problem: str) -> Refusal:
    return Refusal("invalid", f"{field}: {problem}", field=field)


def unavailable(cause: str, retry_after_seconds: int = 1) -> Refusal:
    return Refusal(
        "unavailable", f"{cause} Send the same request again.", retry_after_seconds=retry_after_seconds
    )


class Moved(Refusal):
    """The command did not reach its table's owner, so nothing was stored and another node may be tried."""

    def __init__(self, cause: str = "This table is between nodes.") -> None:
        super().__init__("unavailable", f"{cause} Send the same request again.", retry_after_seconds=1)


def not_found(what: str) -> Refusal:
    return Refusal("not_found", f"There is no such {what}.")
