"""Which house a command goes to: a named server, the local house, or a seeded throwaway."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from gamehouse.cli.failure import Failure
from gamehouse.cli.home import home


@dataclass(frozen=True)
class Venue:
    wait_for_url: Callable[[], str]
    local: bool = False
    throwaway: bool = False


@contextmanager
def open_venue(server: str | None, seed: int | None = None) -> Iterator[Venue]:
    if server:
        if seed is not None:
            raise Failure("--seed opens a house of its own. Leave out --server, and unset GAMEHOUSE_SERVER.")
        yield Venue(lambda: server)
        return

    from gamehouse.cli.local_house import LocalHouse

    with ExitStack() as until_exit:
        try:
            if seed is None:
                house = LocalHouse(home() / "house", seed)
            else:
                house = LocalHouse(Path(until_exit.enter_context(TemporaryDirectory("-gamehouse"))), seed)
                until_exit.callback(house.demolish)
            house.arrive(until_exit)
        except OSError as error:
            raise Failure(f"Your local house cannot use {error.filename}: {error.strerror}.") from error
        yield Venue(house.wait_for_url, local=True, throwaway=seed is not None)
