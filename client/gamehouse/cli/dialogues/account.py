"""Signing up, logging in, and passwords."""

import os
from functools import partial
from typing import Any

from pydantic import TypeAdapter, ValidationError

from gamehouse.cli.amounts import cents_between
from gamehouse.cli.answers import AskAgain, yes_or_no
from gamehouse.cli.failure import Failure
from gamehouse.cli.visit import Visit, undisturbed
from gamehouse.protocol.fields import Address, Name, Nic, Password
from gamehouse.sdk import Forbidden, Player, Refusal, Unauthenticated


async def enter(visit: Visit) -> Player:
    """Asks who is there, until the house lets them in."""
    visit.logins.last_nic()  # a file that cannot be read must stop us before there is a token to lose
    while True:
        try:
            if not await visit.console.ask("New to the House[Y/N]? ", yes_or_no):
                player = await _log_in(visit, await visit.console.ask("NIC: ", _read_nic))
                visit.console.say(f"Welcome back, {player.name}...")
                return player
            if visit.house.sign_ups_open:
                return await _sign_up(visit)
            visit.console.say("The House is not taking new players now...", "notice")
        except Forbidden:  # no other answer would change a ban
            visit.client.token = None
            raise
        except Refusal as refusal:
            visit.console.say(refusal.detail, "notice")


async def identify(visit: Visit, nic: str | None) -> Player:
    """For a command that should ask nothing when a login is saved."""
    nic = nic or visit.logins.last_nic()
    return await (_log_in(visit, nic) if nic else enter(visit))


async def resume(visit: Visit, nic: str | None) -> Player | None:
    """Uses a saved login, if there is one that the house still honours."""
    visit.client.token = visit.logins.token(nic) if nic else None
    if visit.client.token:
        try:
            return await visit.client.me()
        except Unauthenticated:
            visit.client.token = None
    return None


async def look_on(visit: Visit, nic: str | None = None) -> None:
    """A saved login opens the private tables that its player knows. Without one, the rest can be seen."""
    try:
        await resume(visit, nic or visit.logins.last_nic())
    except Forbidden:
        visit.client.token = None


async def change_password(visit: Visit, nic: str | None) -> None:
    console = visit.console
    nic = nic or visit.logins.last_nic() or await console.ask("NIC: ", _read_nic)
    player, present = await resume(visit, nic), os.environ.get("GAMEHOUSE_PASSWORD")
    if player is None:
        present = present or await console.ask("Present password: ", _read_password, secret=True)
        player = await visit.client.log_in(nic, present)
        _remember(visit, nic)
    elif not present:
        prompt = "Present password (Enter if you have none): "
        present = await console.ask(prompt, _read_password_if_any, secret=True)
    while True:
        password = await console.ask("New password: ", _read_password, secret=True)
        if password == await console.ask("New password again: ", _read_password, secret=True):
            break
        console.say("Those two differ.", "notice")
    try:
        await undisturbed(visit.client.set_password(password, old_password=present))
    except Forbidden as refusal:
        reason = refusal.detail if present else "This account has a password."
        raise Failure(f"{reason} If you have forgotten it, ask the host to reset it.") from None
    console.say(f"{player.name}, your password is changed. Your logins on other machines have ended.", "win")


async def _sign_up(visit: Visit) -> Player:
    console = visit.console
    console.say("You need to sign up first...")
    name = await console.ask("Enter Name: ", partial(_read_field, "name", Name))
    nic = await console.ask("NIC: ", _read_nic)
    address = await console.ask("Address: ", partial(_read_field, "address", Address))
    balance_cents = None
    if visit.house.starting_balance_cents is None:
        balance_cents = await console.ask("Initial Balance: ", partial(cents_between, least_cents=0))
    password = os.environ.get("GAMEHOUSE_PASSWORD") or None
    if console.live and not password:
        console.say("A password lets you log in from another machine. Enter goes without.", "aside")
        password = await console.ask("Password: ", _read_password_if_any, secret=True)

    async def register() -> Player:
        player = await visit.client.sign_up(
            name=name,
            nic=nic,
            address=address,
            initial_balance_cents=balance_cents,
            password=password,
        )
        console.say("Sign up successful...")
        _remember(visit, nic)
        return player

    return await undisturbed(register())


async def _log_in(visit: Visit, nic: str) -> Player:
    player = await resume(visit, nic)
    if player is None:
        password = os.environ.get("GAMEHOUSE_PASSWORD")
        password = password or await visit.console.ask("Password: ", _read_password, secret=True)
        player = await visit.client.log_in(nic, password)
    _remember(visit, nic)
    return player


def _remember(visit: Visit, nic: str) -> None:
    try:
        if visit.client.token:
            visit.logins.save(nic, visit.client.token)
    except Failure as failure:  # the player is in, and can still play and cash out
        visit.console.say(str(failure), "notice")


def _read_field(label: str, field: Any, typed: str) -> str:
    try:
        text: str = TypeAdapter(field).validate_python(typed)
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "string_too_long":
            raise AskAgain(f"The {label} can have {first['ctx']['max_length']} characters at most.") from None
        raise AskAgain(f"The {label} {first.get('ctx', {}).get('error', 'must not be blank')}.") from None
    return text


def _read_password_if_any(typed: str) -> str | None:
    return _read_password(typed) if typed else None


_read_nic = partial(_read_field, "NIC", Nic)
_read_password = partial(_read_field, "password", Password)
