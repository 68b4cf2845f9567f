import pytest

from tests.support.callers import answer, invalid, refusal


def try_cash_out(player, method="cheque", **request):
    return player.post("/v1/payouts", {"method": method} | request)


@pytest.mark.parametrize(
    ("gross_cents", "tax_cents"),
    [(1900_00, 95_00), (1750_00, 87_50), (1_00, 5), (1_09, 5), (1_10, 6), (1_30, 7)],
)
def test_tax_is_five_percent_with_half_a_cent_rounding_up(callers, gross_cents, tax_cents):
    player = callers.player(gross_cents)
    payout = answer(try_cash_out(player), 201)
    expected = {"gross_cents": gross_cents, "tax_cents": tax_cents, "net_cents": gross_cents - tax_cents}
    assert (expected | {"status": "pending"}).items() <= payout.items()
    assert player.me()["wallet_cents"] == 0


def test_the_tax_is_a_setting(own_house):
    assert answer(try_cash_out(own_house(tax_percent=12.5).player(100_00)), 201)["tax_cents"] == 12_50


def test_any_part_of_the_wallet_from_a_dollar_up_can_be_cashed_out(callers):
    player = callers.seated("dice", 100_00, buy_in_cents=60_00)
    invalid(try_cash_out(player, amount_cents=99), "amount_cents")
    refusal(try_cash_out(player, amount_cents=40_01), 409, "insufficient_funds")
    assert answer(try_cash_out(player, amount_cents=15_00), 201)["net_cents"] == 14_25
    assert (player.me()["wallet_cents"], player.me()["balance_cents"]) == (25_00, 85_00)


def test_an_empty_wallet_has_nothing_to_cash_out(callers):
    refusal(try_cash_out(callers.player(0)), 409, "insufficient_funds")


@pytest.mark.parametrize(
    "account", ["GB82WEST12345698765432", "gb82 west-1234 5698 7654 32", "0012-3456", "1" * 34]
)
def test_a_transfer_goes_to_an_iban_or_a_plain_account_number(callers, account):
    assert (
        answer(try_cash_out(callers.player(20_00), "bank_transfer", account=account), 201)["net_cents"]
        == 19_00
    )


@pytest.mark.parametrize("account", [None, "GB83WEST12345698765432", "123", "1" * 35, "1234/5678"])
def test_a_transfer_to_no_real_account_costs_nothing(callers, account):
    player = callers.player(20_00)
    invalid(try_cash_out(player, "bank_transfer", account=account), "account")
    assert player.me()["wallet_cents"] == 20_00


def test_a_payout_is_seen_by_its_owner_alone(callers):
    player = callers.player()
    payout = answer(try_cash_out(player), 201)
    assert answer(player.get(f"/v1/payouts/{payout['id']}")) == payout
    refusal(callers.player().get(f"/v1/payouts/{payout['id']}"), 404, "not_found")
