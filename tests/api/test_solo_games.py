import pytest

from tests.support.callers import invalid, refusal


def test_the_simple_game_takes_exactly_100_dollars(callers):
    player = callers.player(250_00)
    invalid(player.try_sit(game="simple", buy_in_cents=150_00), "buy_in_cents")
    assert player.sit(game="simple")["balance_cents"] == 100_00
    assert player.me()["wallet_cents"] == 150_00
    assert [seat["bot"] for seat in player.table()["seats"]] == [False]


@pytest.mark.parametrize("game", ["simple", "lottery"])
def test_a_solo_game_needs_100_dollars(callers, game):
    refusal(callers.player(99_99).try_sit(game=game), 409, "insufficient_funds")


@pytest.mark.parametrize(
    ("guess", "bet_cents", "net_cents"),
    [
        (6, 10_00, 10_00),
        (5, 10_00, -2_00),
        (12, 10_00, -12_00),
        (7, 3, -1),
        (7, 2, 0),
        (-(10**9), 1_00, -100_00),
    ],
)
def test_a_simple_guess_wins_the_bet_or_loses_by_its_distance(callers, guess, bet_cents, net_cents):
    result = callers.seated("simple").play(1, guess, bet_cents)
    expected = {"seat": 1, "won": guess == 6, "net_cents": net_cents, "balance_cents": 100_00 + net_cents}
    assert result == expected


@pytest.mark.parametrize(("asked_cents", "adjusted"), [(-5_00, True), (100_01, True), (100_00, False)])
def test_a_simple_bet_out_of_range_becomes_the_whole_balance(callers, asked_cents, adjusted):
    bet = callers.seated("simple").bet(1, 6, asked_cents)["bet"]
    assert (bet["amount_cents"], bet["adjusted"]) == (100_00, adjusted)


def test_a_simple_guess_stays_within_a_billion(callers):
    invalid(callers.seated("simple").try_bet(1, 10**9 + 1, 1_00), "number")


@pytest.mark.parametrize("game", ["simple", "lottery", "dice"])
def test_an_amount_of_zero_is_invalid_in_every_game(callers, game):
    invalid(callers.seated(game).try_bet(1, 1, 0), "amount_cents")


@pytest.mark.parametrize(
    ("draw", "guess", "match", "prize_cents"),
    [
        (67, 67, "exact", 5000_00),
        (76, 67, "reversed", 2000_00),
        (90, 9, "reversed", 2000_00),
        (71, 67, "digit", 500_00),
        (30, 5, "digit", 500_00),
        (12, 67, "none", 0),
    ],
)
def test_the_lottery_pays_the_first_line_that_applies(callers, draw, guess, match, prize_cents):
    player = callers.seated("lottery", 300_00)
    callers.house.chance.table(player.table_id, draws=draw)
    result = player.play(1, guess)
    assert (result["match"], result["prize_cents"]) == (match, prize_cents)
    assert (result["net_cents"], result["balance_cents"]) == (prize_cents - 100_00, 200_00 + prize_cents)


def test_a_lottery_play_is_a_guess_of_0_to_99_for_100_dollars(callers):
    player = callers.seated("lottery")
    invalid(player.try_bet(1, 100), "number")
    invalid(player.try_bet(1, -1), "number")
    invalid(player.try_bet(1, 0, 50_00), "amount_cents")
    assert player.bet(1, 0, 100_00)["bet"]["amount_cents"] == 100_00


def test_a_seat_that_cannot_cover_the_smallest_bet_is_given_up(callers):
    player = callers.seated("lottery", 400_00, buy_in_cents=150_00)
    player.play(1, 12)
    left, closed = player.events()[-2:]
    assert (left["reason"], left["balance_cents"], closed["type"]) == ("broke", 50_00, "table_closed")
    assert (player.me()["place"], player.me()["wallet_cents"]) == (None, 300_00)


def test_winning_alone_earns_no_ticket(callers):
    player = callers.seated("simple")
    assert player.play(1, 6, 1_00)["won"]
    assert not player.me()["golden_ticket"]


def test_a_one_seat_table_is_its_players_alone_even_after_it_closes(callers):
    player, other = callers.seated("lottery"), callers.player()
    for path in (player.table_path, f"{player.table_path}/events"):
        refusal(other.get(path), 404, "not_found")
        refusal(callers.stranger.get(path), 404, "not_found")
    refusal(other.try_sit(table_id=player.table_id), 404, "not_found")
    assert other.sit(game="lottery")["table_id"] != player.table_id
    player.leave()
    assert player.table()["phase"] == "closed"
    refusal(other.get(player.table_path), 404, "not_found")
