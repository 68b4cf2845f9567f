from datetime import date

import pytest

from gamehouse.cli.answers import AskAgain
from gamehouse.cli.dates import day_to_come

TODAY = date(2029, 12, 31)  # a Monday


@pytest.mark.parametrize(
    "typed",
    [
        *("2030-01-31", " 2030/1/31 ", "31/01/2030", "1-31-2030", "31.1.2030", "۲۰۳۰-۰۱-۳۱", "31 Jan 2030"),
        *("January 31st, 2030", "the 31st of january", "31jan", "JAN. 31", "31 days", "in a month"),
    ],
)
def test_a_day_is_read_however_it_is_written(typed):
    assert day_to_come(typed, TODAY) == date(2030, 1, 31)


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("tomorrow", "2030-01-01"),
        ("Monday", "2030-01-07"),
        ("2 weeks", "2030-01-14"),
        ("2 months", "2030-02-28"),
        ("1 year", "2030-12-31"),
        ("31 Dec", "2030-12-31"),
        ("3/3/2030", "2030-03-03"),
        ("2030-03-04", "2030-03-04"),
    ],
)
def test_a_day_is_always_one_to_come(typed, day):
    assert day_to_come(typed, TODAY).isoformat() == day


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("3/4/2030", "3 April 2030 or 4 March 2030"),
        *((typed, "not a clear date") for typed in ("", "3/4", "31/1/30", "next friday", "7", "1 ju 2030")),
        *((typed, "no such day") for typed in ("30 Feb 2030", "2030-13-01", "0/5/2030", "9999 years")),
        *((typed, "not in the future") for typed in ("2029-12-31", "0 days")),
    ],
)
def test_an_unclear_day_is_never_guessed(typed, reason):
    with pytest.raises(AskAgain, match=reason):
        day_to_come(typed, TODAY)
