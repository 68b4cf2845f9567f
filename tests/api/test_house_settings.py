from tests.support.callers import answer, invalid, refusal, sign_up_form


def test_the_house_shows_its_settings_and_keeps_to_them(own_house):
    callers = own_house(
        house_name="Chez Nous",
        games="dice, golden",
        tax_percent="7.5%",
        dice_min_bet_cents=5_00,
        golden_min_bet_cents=80_00,
        starting_balance_cents=500_00,
    )
    house = answer(callers.stranger.get("/v1/house"))
    assert (house["name"], house["tax_percent"], house["starting_balance_cents"]) == (
        "Chez Nous",
        7.5,
        500_00,
    )
    assert {game["name"]: game["min_bet_cents"] for game in house["games"]} == {"dice": 5_00, "golden": 80_00}

    player = callers.player(9999_00)
    assert player.me()["wallet_cents"] == callers.guest(9999_00).me()["wallet_cents"] == 500_00
    refusal(player.post("/v1/me/deposits", {"amount_cents": 1}), 403, "forbidden")
    refusal(player.try_sit(game="lottery"), 403, "forbidden")
    player.sit(game="dice")
    invalid(player.try_bet(1, 1, 4_99), "amount_cents")


def test_closing_sign_ups_keeps_newcomers_out_and_lets_members_in(own_house):
    callers = own_house()
    member = callers.player()
    callers.house.restart(sign_ups_open=False)
    assert answer(callers.stranger.get("/v1/house"))["sign_ups_open"] is False
    refusal(callers.stranger.post("/v1/players", sign_up_form()), 403, "forbidden")
    member.sit(game="dice")


def test_each_games_odds_are_exact(callers):
    games = answer(callers.stranger.get("/v1/house"))["games"]
    odds = {game["name"]: [one["exact"] for one in game["odds"]] for game in games}
    assert (odds["dice"], odds["golden"], odds["lottery"]) == (["1/2"], ["5/6"], ["12/5", "7/5"])
    # Guessing 5 is a total of 25 away from the ten draws, and guessing 1 is 45: 1 + (1 - 25/5) / 10.
    assert (odds["simple"][0], odds["simple"][-1]) == ("3/5", "1/5")
