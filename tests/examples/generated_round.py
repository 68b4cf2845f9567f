"""Run by test_generated_client.py, in the generator's environment, where the SDK is not installed."""

import json
import sys

from house_client import AuthenticatedClient, Client
from house_client.api.accounts import get_me, sign_up
from house_client.api.tables import leave_seat, list_events, place_bet, take_seat
from house_client.models import PlaceBet, SignUp, TakeSeat

url = sys.argv[1]
form = SignUp(name="Gen", nic="gen-1", address="Nowhere", initial_balance_cents=1000_00)
client = AuthenticatedClient(url, sign_up.sync(client=Client(url), body=form).token)
place = take_seat.sync(client=client, body=TakeSeat.from_dict({"game": "dice"}))


def bet(round):
    body = PlaceBet(round_=round, number=4, amount_cents=10_00)
    return place_bet.sync(place.table_id, client=client, body=body, wait=60)


refusal, receipt, repeat = bet(place.round_ + 5), bet(place.round_), bet(place.round_)
events = list_events.sync(place.table_id, client=client).items
leave_seat.sync(place.table_id, client=client)
found = {
    "refusal": refusal.code,
    "draws": [receipt.settlement.draw, repeat.settlement.draw],
    "events": [type(event).__name__ for event in events],
    "wallet_cents": get_me.sync(client=client).wallet_cents,
}
print(json.dumps(found))
