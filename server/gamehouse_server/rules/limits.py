"""The limits that players set on themselves. Tightening applies at once; loosening waits a day."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from gamehouse.protocol.money import dollars
from gamehouse_server.rules.refusal import Refusal

LOOSENING_WAIT = timedelta(hours=24)


@dataclass(frozen=True, slots=True)
class OwnLimits:
    """Stored by field name with the player, so a change here needs a migration."""

    daily_loss_cents: int | None = None
    next_daily_loss_cents: int | None = None  # takes over at `next_from`, where that is set
    next_from: datetime | None = None
    shut_out_until: datetime | None = None

    def at(self, now: datetime) -> "OwnLimits":
        """The same limits, less whatever has run its course."""
        limits = self
        if self.next_from and now >= self.next_from:
            limits = OwnLimits(self.next_daily_loss_cents, shut_out_until=self.shut_out_until)
        if self.shut_out_until and now >= self.shut_out_until:
            limits = replace(limits, shut_out_until=None)
        return limits

    def with_daily_loss(self, cents: int | None, now: datetime) -> "OwnLimits":
        limits = self.at(now)
        present = limits.daily_loss_cents
        if present is None or (cents is not None and cents <= present):
            return OwnLimits(cents, shut_out_until=limits.shut_out_until)
        if limits.next_from and limits.next_daily_loss_cents == cents:
            return limits  # asking again does not start the wait again
        return replace(limits, next_daily_loss_cents=cents, next_from=now + LOOSENING_WAIT)

    def with_shut_out(self, until: datetime | None, now: datetime) -> "OwnLimits":
        limits = self.at(now)
        if limits.shut_out_until:
            soonest = min(limits.shut_out_until, now + LOOSENING_WAIT)
            until = max(until or soonest, soonest)
        return replace(limits, shut_out_until=until).at(now)


@dataclass(slots=True)
class Guard:
    """A player's limits, with their net loss on one day (UTC)."""

    limits: OwnLimits
    day: date
    lost_cents: int

    def count(self, change_cents: int, now: datetime) -> None:
        if now.date() != self.day:
            self.day, self.lost_cents = now.date(), 0
        self.lost_cents -= change_cents

    def permit(self, at_risk_cents: int, now: datetime) -> None:
        """Refuses play that could take the day's loss past the limit."""
        limits = self.limits.at(now)
        if limits.shut_out_until:
            until = f"{limits.shut_out_until:%Y-%m-%d %H:%M} UTC"
            raise Refusal("shut_out", f"You have shut yourself out until {until}. You can still cash out.")
        self.count(0, now)
        if limits.daily_loss_cents is not None and self.lost_cents + at_risk_cents > limits.daily_loss_cents:
            left_cents = max(0, limits.daily_loss_cents - self.lost_cents)
            detail = (
                f"That could lose {dollars(at_risk_cents)}, and your daily loss limit of "
                f"{dollars(limits.daily_loss_cents)} leaves {dollars(left_cents)} today."
            )
            raise Refusal("loss_limit", detail)
