import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamehouse.cli.amounts import NotAnAmount, cents
from gamehouse.cli.answers import AskAgain, whole_number, yes_or_no
from gamehouse.cli.text import harmless
from gamehouse.protocol.money import dollars, figures, short_figures
from tests.support.typed import AMOUNTS, NOT_NUMBERS, UNCLEAR


@pytest.mark.parametrize(("typed", "expected"), [(typed, c) for c, ways in AMOUNTS.items() for typed in ways])
def test_amounts_are_read_as_people_type_them(typed, expected):
    assert cents(typed) == expected


@pytest.mark.parametrize("typed", UNCLEAR)
def test_a_blank_unclear_or_too_fine_amount_is_asked_again(typed):
    with pytest.raises(AskAgain) as asked:
        cents(typed)
    assert not isinstance(asked.value, NotAnAmount)


@pytest.mark.parametrize("typed", NOT_NUMBERS)
def test_what_is_no_number_at_all_is_told_apart(typed):
    with pytest.raises(NotAnAmount):
        cents(typed)


@settings(derandomize=True, database=None, deadline=None)
@given(st.integers(-(10**12), 10**12))
def test_every_amount_that_we_print_reads_back(amount):
    assert {cents(write(amount)) for write in (dollars, figures, short_figures)} == {amount}


def test_yes_and_no_take_any_case_and_nothing_else():
    assert [yes_or_no(typed) for typed in ("y", " Yes ", "NO", "n.")] == [True, True, False, False]
    for typed in ("", "maybe", "3"):
        with pytest.raises(AskAgain):
            yes_or_no(typed)


def test_a_number_is_whole_and_in_range():
    assert [whole_number(typed, 0, 99) for typed in ("09", " ٧ ", "+3")] == [9, 7, 3]
    for typed in ("", "1.5", "100", "1_0"):
        with pytest.raises(AskAgain):
            whole_number(typed, 0, 99)


def test_text_cannot_steer_the_terminal():
    assert harmless("علی\x1b[2J\n\x9b\u202e") == "علی�[2J���"
