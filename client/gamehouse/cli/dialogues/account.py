"""Signing up, logging in, and passwords."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import TypeAdapter, ValidationError

from gamehouse.cli.amounts import cents_between
from gamehouse.cli.answers import AskAgain, yes_or_no
from gamehouse.cli.console import Console, Value
from gamehouse.cli.failure import Failure
from gamehouse.cli.logins import LOCAL_HOUSE
from gamehouse.cli.refusals import in_words
from gamehouse.cli.visit import Visit, undisturbed
from gamehouse.protocol.fields import Address, Name, Nic, Password
from gamehouse.sdk import Forbidden, NicTaken, Player, Refusal, Unauthenticated


async def enter(visit: Visit) -> Player:
    """Asks who is there, until the house lets them in."""
    visit.logins.last_nic()  # a file that cannot be read must stop us before there is a token to lose
    while True:
        try:
            if not await visit.console.ask("New to the House[Y/N]? ", yes_or_no):
                if player := await _come_back(visit, await visit.console.ask("NIC: ", _read_nic)):
                    return player
            elif visit.house.sign_ups_open:
                return await _sign_up(visit)
            else:
                visit.console.say("The House is not taking new players now...", "notice")
        except Forbidden:  # no other answer would change a ban
            visit.client.token = None
            raise
        except Refusal as refusal:
            visit.console.say(in_words(refusal), "notice")


async def identify(visit: Visit, nic: str | None) -> Player:
    """For a command that should ask nothing when a login is saved."""
    nic = nic or visit.logins.last_nic()
    return (await _log_in(visit, nic) if nic else None) or await enter(visit)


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
        present = await _password_for(visit, nic, "Present password")
        if present is None:
            raise Failure("Nothing was changed.")
        player = await visit.client.log_in(nic, present)
        _remember(visit, nic)
    elif not present:
        prompt = "Present password (Enter if you have none): "
        present = await console.ask(prompt, _read_password_if_any, secret=True)
    password = await _ask_twice(console, "New password", _read_password)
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
    if console.live and not password and not visit.venue.throwaway:
        use = "if your saved login is lost" if visit.venue.local else "from another machine"
        console.say(f"A password lets you log in {use}. Enter goes without.", "aside")
        password = await _ask_twice(console, "Password", _read_password_if_any)

    async def register(nic: str) -> Player:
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

    while True:
        try:
            return await undisturbed(register(nic))
        except NicTaken:
            console.say("That NIC already has an account.", "notice")
        if await console.ask("Log in to it[Y/N]? ", yes_or_no) and (player := await _come_back(visit, nic)):
            return player
        nic = await console.ask("NIC: ", _read_nic)


async def _come_back(visit: Visit, nic: str) -> Player | None:
    try:
        player = await _log_in(visit, nic)
    except Unauthenticated as refusal:
        visit.console.say(refusal.detail, "notice")
        return None
    if player:
        visit.console.say(f"Welcome back, {player.name}...")
    return player


async def _log_in(visit: Visit, nic: str) -> Player | None:
    """None if the player has no password to give."""
    player = await resume(visit, nic)
    if player is None:
        password = await _password_for(visit, nic, "Password")
        if password is None:
            return None
        player = await visit.client.log_in(nic, password)
    _remember(visit, nic)
    return player


async def _password_for(visit: Visit, nic: str, label: str) -> str | None:
    """A token is never tried at an address other than its own, which may be somebody else's house."""
    if password := os.environ.get("GAMEHOUSE_PASSWORD"):
        return password
    for server in visit.logins.other_servers(nic):
        if server == LOCAL_HOUSE:
            hint = "for your own house. To play there, name no server"
        else:
            hint = f"under another address. If that is the house you want, use `--server {server}`"
        visit.console.say(f"A login for this NIC is saved {hint}.", "notice")
    if visit.console.live:
        visit.console.say("Enter goes back.", "aside")
    return await visit.console.ask(f"{label}: ", _read_password_if_any, secret=True)


async def _ask_twice(console: Console, label: str, reader: Callable[[str], Value]) -> Value:
    """A slip in a password that nobody saw would lock its owner out."""
    while True:
        password = await console.ask(f"{label}: ", reader, secret=True)
        if not password or password == await console.ask(f"{label} again: ", reader, secret=True):
            return password
        console.say("Those two differ.", "notice")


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
