"""Players who use a `House` directly, with no network between."""

import uuid

from gamehouse.protocol.players import SignUp
from gamehouse.protocol.tables import PlaceBet, TakeSeat
from gamehouse_server.house.commands import Bet
from gamehouse_server.store import players


async def sign_up(house, cents=1000_00):
    form = SignUp(name="Regular", nic=uuid.uuid4().hex, address="Here", initial_balance_cents=cents)
    return (await house.accounts.admit(form, None)).player.id


async def sit(house, player_id, **request):
    return await house.seating.sit(player_id, TakeSeat(**request), None, None)


async def bet(house, player_id, number=1, cents=1_00):
    place = (await house.read(players.view, player_id)).place
    sent = PlaceBet(round=place.round, number=number, amount_cents=cents, salt="salt")
    placed, _ = await house.betting.place(place.table_id, Bet(player_id, sent), None)
    return placed
