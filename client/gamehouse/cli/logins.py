"""Saved logins, by server and NIC, in a file that only its owner can read."""

import os
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Literal

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from gamehouse.cli.failure import Failure
from gamehouse.protocol.fields import plain_code

LOCAL_HOUSE = "local"  # its port changes from run to run


class _Stored(BaseModel):
    """Every later release must read this. Each server's tokens are by NIC, the last used coming last."""

    version: Literal[1]
    servers: dict[str, dict[str, str]]


class Logins:
    """One server's logins. With no `folder`, nothing is found and nothing is saved."""

    def __init__(self, folder: Path | None, server: str) -> None:
        self._file = folder / "logins.json" if folder else None
        self._server = server

    def token(self, nic: str) -> str | None:
        return self._read().servers.get(self._server, {}).get(plain_code(nic))

    def last_nic(self) -> str | None:
        return next(reversed(self._read().servers.get(self._server, {})), None)

    def other_servers(self, nic: str) -> list[str]:
        """Where else this NIC has a login. One may be this house, under another spelling of its address."""
        servers = self._read().servers
        return [server for server in servers if server != self._server and plain_code(nic) in servers[server]]

    def save(self, nic: str, token: str) -> None:
        if self._file is None:
            return
        try:
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self._file.with_suffix(".lock")):
                stored = self._read()
                tokens = stored.servers.setdefault(self._server, {})
                tokens.pop(plain_code(nic), None)
                tokens[plain_code(nic)] = token
                with NamedTemporaryFile(dir=self._file.parent, delete=False) as draft:  # made as 0600
                    draft.write(stored.model_dump_json(indent=2).encode())
                    draft.flush()
                    os.fsync(draft.fileno())  # a token may be the only key to its account
                Path(draft.name).replace(self._file)
        except OSError as error:
            raise Failure(f"Cannot save your login in {self._file}: {error.strerror}.") from error

    def _read(self) -> _Stored:
        if self._file is None:
            return _Stored(version=1, servers={})
        try:
            return _Stored.model_validate_json(self._file.read_bytes())
        except FileNotFoundError:
            return _Stored(version=1, servers={})
        except OSError as error:
            raise Failure(f"Cannot read your logins in {self._file}: {error.strerror}.") from error
        except ValidationError as error:
            reason = "is damaged, or is from a newer gamehouse. Upgrade, or move it aside"
            raise Failure(f"{self._file} {reason}.") from error
