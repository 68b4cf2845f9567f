"""Secrets that the house hands out. None of them derives from the seed."""

import hashlib
import secrets

from gamehouse.protocol.fields import plain_code

_READABLE = "abcdefghjkmnpqrstuvwxyz23456789"  # nothing that looks like another: no i, l, o, 0 or 1


def new_token() -> str:
    return secrets.token_urlsafe(32)


def token_hash(token: str) -> str:
    """A token is too random to guess, so a fast hash is enough."""
    return hashlib.sha256(token.encode()).hexdigest()


def readable_code() -> str:
    """Some 59 bits that can be read out across a room: `k7mq-2xdp-9wfe`."""
    return "-".join("".join(secrets.choice(_READABLE) for _ in range(4)) for _ in range(3))


def invite_key(invite: str | None) -> str | None:
    """An invite as it is stored and compared: without case, spaces or dashes."""
    return token_hash(plain_code(invite)) if invite else None
