"""Tax, and the accounts that a transfer may name."""

import pytest

from gamehouse.protocol.cashier import tax_on
from gamehouse_server.rules.payouts import bank_account, masked
from tests.support.felt import refused


@pytest.mark.parametrize(
    ("gross", "percent", "tax"),
    [(1900_00, 5, 95_00), (1_10, 5, 6), (1_09, 5, 5), (1_00, 0, 0), (5_00, 2.3, 12)],
)
def test_half_a_cent_of_tax_rounds_up(gross, percent, tax):
    assert tax_on(gross, percent) == tax


@pytest.mark.parametrize(
    "typed", ["GB82WEST12345698765432", "gb82 west 1234 5698 7654 32", "IBAN GB82-WEST-1234-5698-7654-32"]
)
def test_an_iban_may_be_typed_as_it_is_printed(typed):
    assert bank_account(typed) == "GB82WEST12345698765432"


@pytest.mark.parametrize(
    "typed", ["GB83WEST12345698765432", "GB82WEST1234569876543", "123", "1" * 35, "12_34", "хата1"]
)
def test_a_slip_in_an_iban_or_a_malformed_number_is_refused(typed):
    assert refused("invalid", bank_account, typed).field == "account"


@pytest.mark.parametrize(
    ("typed", "account"),
    [
        ("00-12 34", "001234"),
        ("ab12", "AB12"),
        ("۱۲۳۴", "1234"),
        ("zz12345678901234567", "ZZ12345678901234567"),
    ],
)
def test_anything_else_is_a_plain_account_number(typed, account):
    assert bank_account(typed) == account


def test_a_mask_never_shows_more_than_half():
    assert [masked("1234"), masked("GB82WEST12345698765432")] == ["****34", "****5432"]
