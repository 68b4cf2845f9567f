"""Accounts and logins."""

from pydantic import Field

from gamehouse.protocol.fields import Address, Answer, Cents, Name, Nic, Password, PositiveCents, Request
from gamehouse.protocol.tables import Place

IDEMPOTENCY_HEADER = "Idempotency-Key"
MIN_SIGN_UP_KEY_CHARS = 32  # repeating a sign-up gives a token, so its key must be as hard to guess


class Player(Answer):
    """The caller's own account."""

    id: int
    name: str
    guest: bool
    wallet_cents: int
    balance_cents: int = Field(description="The wallet plus the seat.")
    golden_ticket: bool
    place: Place | None


class Login(Answer):
    """Send `token` as `Authorization: Bearer TOKEN`."""

    token: str = Field(repr=False)
    player: Player


class NewGuest(Request):
    """A guest may play the single-player games, and cannot cash out."""

    initial_balance_cents: Cents | None = Field(
        default=None, description="Required, unless the house fixes a starting balance, which then applies."
    )


class SignUp(NewGuest):
    """One account per NIC. An account with no password works by its token alone."""

    name: Name
    nic: Nic = Field(repr=False)
    address: Address = Field(repr=False)
    password: Password | None = Field(default=None, repr=False)


class LogIn(Request):
    nic: Nic = Field(repr=False)
    password: Password = Field(repr=False)


class SetPassword(Request):
    """`old_password` is required once the account has one."""

    password: Password = Field(repr=False)
    old_password: Password | None = Field(default=None, repr=False)


class Deposit(Request):
    amount_cents: PositiveCents
