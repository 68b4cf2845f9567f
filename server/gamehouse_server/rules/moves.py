"""What people can do at a table. Each move either raises a refusal and changes nothing, or happens whole."""

from gamehouse.protocol.events import BetPlaced
from gamehouse.protocol.money import dollars
from gamehouse.protocol.tables import Departure, Place, PlaceBet
from gamehouse_server.rules.dealer import HOLD, Dealer
from gamehouse_server.rules.refusal import Refusal
from gamehouse_server.rules.state import SeatState
from gamehouse_server.rules.views import place_view


def hold(dealer: Dealer, player_id: int, buy_in_cents: int) -> None:
    """Keeps a seat for a moment, so that a player can safely give up the one that they have."""
    _require_room(dealer, player_id, buy_in_cents)
    dealer.holds[player_id] = dealer.now + HOLD


def sit(dealer: Dealer, player_id: int, name: str, buy_in_cents: int) -> Place:
    table = dealer.table
    _require_room(dealer, player_id, buy_in_cents)
    dealer.holds.pop(player_id, None)
    taken = {seat.number for seat in table.people()}
    free = [number for number in range(1, table.setup.seat_count + 1) if number not in taken]
    number = dealer.chance.seat(free, table.seq)
    if bot := table.seats.get(number):
        dealer.unseat(bot, "replaced")
    seat = dealer.seat(number, player_id, name, buy_in_cents)
    dealer.advance()
    return place_view(table, seat)


def bet(dealer: Dealer, player_id: int, sent: PlaceBet) -> BetPlaced:
    table = dealer.table
    _require_open(dealer)
    seat = table.seat_of(player_id)
    if seat is None:
        raise Refusal("not_seated", "You have no seat at this table.")
    if table.phase != "betting" or sent.round != table.round:
        state = f"Round {table.round} is open." if table.phase == "betting" else "It is waiting for players."
        detail = f"This table is not taking bets on round {sent.round}. {state}"
        raise Refusal("wrong_round", detail, round=table.next_round_for(seat))
    if seat.bet:
        raise Refusal("already_bet", f"You have already bet in round {table.round}.")
    stake = dealer.game.stake(sent.number, sent.amount_cents, table.setup.min_bet_cents, seat.balance_cents)
    guard = dealer.guards.get(player_id)
    # A locked seat may always bet what the house would bet for it.
    if guard and not (seat.rounds_left and stake == table.setup.min_bet_cents):
        guard.permit(dealer.game.worst_loss_cents(sent.number, stake, seat.balance_cents), dealer.now)

    adjusted = sent.amount_cents is not None and stake != sent.amount_cents
    placed = dealer.place(seat, sent.number, stake, sent.salt, adjusted=adjusted)
    dealer.changes.senders[placed.seq] = (player_id, sent.amount_cents)
    if not table.awaits_a_bet():  # while it does, only a clock can move the table on
        dealer.advance()
    return placed


def leave(dealer: Dealer, player_id: int, autoplay: bool) -> Departure:
    seat = dealer.table.seat_of(player_id)
    if seat and not seat.leaving:
        if not autoplay:
            _require_unlocked(seat)
        dealer.mark_leaving(seat, "left")
        dealer.advance()
    return _departure(dealer, player_id)


def vacate(dealer: Dealer, player_id: int, needed_cents: int) -> Departure:
    """Leaves at once, taking at least `needed_cents` to the wallet, or not at all."""
    if seat := dealer.table.seat_of(player_id):
        require_free_to_move(seat)
        if seat.balance_cents < needed_cents:
            raise Refusal("insufficient_funds", f"Your seat now has only {dollars(seat.balance_cents)}.")
    return leave(dealer, player_id, autoplay=False)


def remove(dealer: Dealer, player_id: int) -> Departure:
    """The operator unseats a player, whatever their lock. A bet in play still settles."""
    if seat := dealer.table.seat_of(player_id):
        dealer.mark_leaving(seat, "removed")
        dealer.advance()
    return _departure(dealer, player_id)


def require_free_to_move(seat: SeatState) -> None:
    _require_unlocked(seat)
    if seat.bet:
        raise Refusal("already_seated", "You have a bet in play. Move when it has settled.")


def _require_unlocked(seat: SeatState) -> None:
    if seat.rounds_left:
        rounds = "1 more round" if seat.rounds_left == 1 else f"{seat.rounds_left} more rounds"
        detail = f"You must play {rounds} at the Golden Table before you can leave."
        raise Refusal("golden_lock", detail, rounds_left=seat.rounds_left)


def _require_open(dealer: Dealer) -> None:
    if dealer.table.phase == "closed":
        raise Refusal("table_closed", f"Table {dealer.table.id} has closed.")


def _require_room(dealer: Dealer, player_id: int, buy_in_cents: int) -> None:
    table = dealer.table
    _require_open(dealer)
    if table.seat_of(player_id):
        raise Refusal("already_seated", "You already have a seat at this table.")
    dealer.game.buy_in(None, table.setup.min_bet_cents, buy_in_cents)
    for holder in [holder for holder, until in dealer.holds.items() if until <= dealer.now]:
        del dealer.holds[holder]
    if len(table.people()) + len(dealer.holds.keys() - {player_id}) >= table.setup.seat_count:
        raise Refusal("table_full", f"Every seat at table {table.id} is taken.")


def _departure(dealer: Dealer, player_id: int) -> Departure:
    return Departure(status="leaving" if dealer.table.seat_of(player_id) else "left")
