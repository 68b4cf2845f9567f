"""The house's refusals as sentences for a player, who has never seen the API's field names."""

import re

from gamehouse.cli.failure import Failure
from gamehouse.sdk import GameHouseError, Invalid

_LABELS = {"account": "bank account", "nic": "NIC", "shut_out_until": "end of the shut-out"}
_ABOUT_THE_FIELD = re.compile(r"(?:(?:String|Input|Value) )?((?:must|should|cannot|is|has) .*)")


def in_words(error: GameHouseError) -> str:
    field = error.field if isinstance(error, Invalid) else None
    if not (field and str(error).startswith(f"{field}: ")):
        return str(error)
    problem = str(error).removeprefix(f"{field}: ").rstrip(".")
    if about := _ABOUT_THE_FIELD.fullmatch(problem):
        label = _LABELS.get(field) or re.sub("_(cents|id)$", "", field).replace("_", " ")
        return f"The {label} {about[1]}."
    return f"{problem[:1].upper()}{problem[1:]}."


def unseen_table(table_id: int) -> Failure:
    """The house answers alike for a private table and for none."""
    return Failure(
        f"There is no table {table_id} that you can see. "
        "A private one needs --invite, or the saved login of someone who sat there."
    )
