"""Where the command keeps its logins and its own house."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    named = os.environ.get("GAMEHOUSE_HOME")
    return Path(named).expanduser().absolute() if named else user_data_path("gamehouse", appauthor=False)
