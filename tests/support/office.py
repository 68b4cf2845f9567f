"""The operator, as a caller of the admin API."""

from tests.support.callers import Caller


def operator_of(callers):
    return Caller(callers, (callers.house.data_dir / "admin-token").read_text().strip())
