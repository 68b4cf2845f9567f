"""Signing up, logging in and out, and passwords."""

from typing import NamedTuple

import sqlalchemy as sa

from gamehouse.protocol.players import LogIn, Login, NewGuest, Player, SetPassword, SignUp
from gamehouse_server.house.codes import new_token, readable_code, token_hash
from gamehouse_server.house.passwords import Passwords
from gamehouse_server.house.presence import Eviction, Presence
from gamehouse_server.house.services import Services
from gamehouse_server.rules.refusal import Refusal, invalid
from gamehouse_server.rules.transfers import OUTSIDE, Transfer, wallet_account
from gamehouse_server.store import ledger, players, requests
from gamehouse_server.store.players import Account
from gamehouse_server.store.requests import Once


class Caller(NamedTuple):
    """A player, as they stood when their token was checked."""

    account: Account
    token_hash: str


def require_signed_up(account: Account, to: str) -> None:
    if account.guest:
        raise Refusal("guest_not_allowed", f"A guest cannot {to}. Sign up first.")


class Accounts:
    def __init__(self, services: Services, presence: Presence) -> None:
        self._services = services
        self._presence = presence
        self.passwords = Passwords()

    async def identify(self, token: str) -> Caller:
        hashed = token_hash(token)
        account = await self._services.read(players.by_token, hashed)
        if account is None:
            raise Refusal("unauthenticated", "That token is not logged in. Log in again.")
        return Caller(players.require_welcome(account), hashed)

    async def admit(self, request: NewGuest, once: Once | None) -> Login:
        """Signs up a player or a guest. A repeat gets a fresh token, since the first is not kept."""
        token, created = new_token(), False

        async def create() -> Player:
            nonlocal created
            player = await self._create(request, token_hash(token), once)
            created = True
            return player

        player = await self._services.at_most_once(once, Player, create)
        return Login(token=token, player=player) if created else await self._log_in(player.id, None)

    async def log_in(self, request: LogIn) -> Login:
        account = await self._services.read(players.by_nic, request.nic)
        password_hash = account and account.password_hash
        if not (account and password_hash and await self.passwords.matches(password_hash, request.password)):
            raise _wrong_password()
        return await self._log_in(account.id, password_hash)

    async def log_out(self, caller: Caller) -> None:
        await self._services.writer.write(lambda db: players.end_login(db, caller.token_hash))
        self._presence.evict(Eviction(caller.account.id, only=caller.token_hash))

    async def set_password(self, caller: Caller, request: SetPassword) -> None:
        require_signed_up(caller.account, "have a password")
        if present_hash := caller.account.password_hash:
            if request.old_password is None:
                raise Refusal("forbidden", "This account has a password. Give it as old_password.")
            if not await self.passwords.matches(present_hash, request.old_password):
                raise Refusal("forbidden", "The old password is wrong.")
        await self._replace_password(caller.account.id, request.password, keep=caller.token_hash)

    async def reset_password(self, player_id: int) -> str:
        require_signed_up(await self._services.read(players.by_id, player_id), "have a password")
        password = readable_code()
        await self._replace_password(player_id, password, keep="")
        return password

    async def _create(self, request: NewGuest, hashed_token: str, once: Once | None) -> Player:
        services = self._services
        cents = services.settings.starting_balance_cents or request.initial_balance_cents
        if cents is None:
            raise invalid("initial_balance_cents", "is required")
        name, nic, address, password_hash = "Guest", None, None, None
        if isinstance(request, SignUp):
            if not services.settings.sign_ups_open:
                raise Refusal("forbidden", "This house has closed its sign-ups. Ask the host.")
            name, nic, address = request.name, request.nic, request.address
            password_hash = request.password and await self.passwords.hash(request.password)
        now = services.clock()

        def job(db: sa.Connection) -> Player:
            player_id = players.create(db, now, name, nic, address, password_hash)
            if cents:
                ledger.post(
                    db, [Transfer("opening", OUTSIDE, wallet_account(player_id), cents, player_id)], now
                )
            players.add_login(db, player_id, hashed_token, now)
            player = players.view(db, player_id)
            requests.remember(db, once, player, now)
            return player

        return await services.writer.write(job)

    async def _log_in(self, player_id: int, checked_hash: str | None) -> Login:
        token, now = new_token(), self._services.clock()

        def job(db: sa.Connection) -> Player:
            account = players.require_welcome(players.locked(db, player_id))
            if checked_hash not in (None, account.password_hash):  # it was changed during the check
                raise _wrong_password()
            players.add_login(db, player_id, token_hash(token), now)
            return players.view(db, player_id)

        return Login(token=token, player=await self._services.writer.write(job))

    async def _replace_password(self, player_id: int, password: str, keep: str) -> None:
        """Whoever knew the old password is logged out."""
        password_hash = await self.passwords.hash(password)

        def job(db: sa.Connection) -> None:
            players.update(db, player_id, password_hash=password_hash)
            players.end_logins(db, player_id, keep)

        await self._services.writer.write(job)
        self._presence.evict(Eviction(player_id, keep=keep))


def _wrong_password() -> Refusal:
    return Refusal("unauthenticated", "That NIC and password match no account.")
