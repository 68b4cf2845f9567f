"""A table's state as the public sees it. Nothing reaches the wire that is not named here or in an event."""

from gamehouse.protocol.tables import Place, Seat, Table
from gamehouse_server.rules.state import SeatState, TableState


def table_view(table: TableState) -> Table:
    setup = table.setup
    return Table(
        id=table.id,
        game=setup.game,
        seq=table.seq,
        round=table.round,
        phase=table.phase,
        seat_count=setup.seat_count,
        min_players=setup.min_players,
        min_bet_cents=setup.min_bet_cents,
        turn_seconds=setup.turn_seconds,
        deadline=table.deadline,
        commitment=table.commitment,
        next_commitment=table.next_commitment,
        salt=table.salt,
        table_balance_cents=table.balance_cents,
        seats=[_seat_view(seat) for seat in table.seats.values()],
        hosted=setup.host_id is not None,
        private=setup.private,
        bots=setup.bots,
    )


def place_view(table: TableState, seat: SeatState) -> Place:
    return Place(
        table_id=table.id,
        game=table.setup.game,
        seat=seat.number,
        balance_cents=seat.balance_cents,
        round=table.next_round_for(seat),
        seq=table.seq,
        min_bet_cents=table.setup.min_bet_cents,
        rounds_left=seat.rounds_left,
    )


def _seat_view(seat: SeatState) -> Seat:
    return Seat(
        seat=seat.number,
        player_id=seat.player_id,
        name=seat.name,
        bot=seat.player_id is None,
        balance_cents=seat.balance_cents,
        rounds_left=seat.rounds_left,
        leaving=seat.leaving is not None,
        bet=seat.bet,
    )
