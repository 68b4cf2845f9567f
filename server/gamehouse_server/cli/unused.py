"""Lets a player's own local house stop by itself.

Each command that uses it holds a lock on a file in `users`, which ends even if that command is killed.
"""

import asyncio
from pathlib import Path

from filelock import FileLock, Timeout

from gamehouse_server.folder import is_locked

_LOOK_EVERY_SECONDS = 0.5
_UNUSED_LOOKS = 6
_held_until_exit: list[FileLock] = []


async def wait_until_unused(folder: Path) -> None:
    """Returns holding the door's lock, so that a newcomer waits for this process, then starts another."""
    door, unused_looks = FileLock(folder / "door.lock", timeout=0), 0
    while folder.exists():
        unused_looks = 0 if any(map(is_locked, folder.glob("users/*.lock"))) else unused_looks + 1
        if unused_looks >= _UNUSED_LOOKS and _shut(door, folder):
            return
        await asyncio.sleep(_LOOK_EVERY_SECONDS)


def _shut(door: FileLock, folder: Path) -> bool:
    try:
        door.acquire()
    except Timeout:
        return False
    users = list(folder.glob("users/*.lock"))
    if any(map(is_locked, users)):
        door.release()
        return False
    for user in users:
        user.unlink(missing_ok=True)
    _held_until_exit.append(door)
    return True
