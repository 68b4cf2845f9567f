"""The Python SDK for Game House: `from gamehouse import Client`.

The names load on first use, so that the server and the command start without the libraries behind them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gamehouse.sdk import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        # `from gamehouse import protocol` asks here first, and must not pay for the SDK.
        if name != "__all__" and not name[:1].isupper():
            raise AttributeError(f"module 'gamehouse' has no attribute {name!r}")
        return getattr(import_module("gamehouse.sdk"), name)

    def __dir__() -> list[str]:
        return list(import_module("gamehouse.sdk").__all__)
