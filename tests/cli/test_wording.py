import pytest

from gamehouse import Client, Invalid
from gamehouse.cli.amounts import cents_between
from gamehouse.cli.answers import AskAgain
from gamehouse.cli.refusals import in_words
from gamehouse.cli.text import wrapped


@pytest.mark.parametrize(
    ("account", "words"),
    [
        ("12", "The bank account must be an IBAN"),
        ("1" * 99, "The bank account should have at most 64"),
        ("GB83 WEST 1234 5698 7654 32", "This IBAN's check digits"),
    ],
)
async def test_a_refusal_names_no_field_of_the_api(house, logged_in, account, words):
    async with Client(house.url, logged_in.token) as client:
        with pytest.raises(Invalid) as refused:
            await client.cash_out("bank_transfer", account=account)
    assert in_words(refused.value).startswith(words)


def test_a_negative_amount_is_called_that():
    with pytest.raises(AskAgain, match="cannot be negative"):
        cents_between("-5", least_cents=0)


def test_a_long_line_breaks_between_words_but_not_in_a_command_or_a_table():
    assert wrapped("Then type `gamehouse play` to go back", 20) == "Then type\n`gamehouse play` to\ngo back"
    assert wrapped("1  dice  Ali, Sana", 10) == "1  dice  Ali, Sana"
