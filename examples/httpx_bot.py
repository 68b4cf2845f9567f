"""Wins at dice, plays the Golden Table and cashes out, with httpx alone. It outlasts a restart of the house.

python httpx_bot.py http://127.0.0.1:8000
"""

import random
import secrets
import sys
import time

import httpx

house = httpx.Client(base_url=sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000", timeout=70)


def call(method, path, /, **body):
    """Repeats are safe: the house knows a bet by its content, and any other POST by its key."""
    headers = {"Idempotency-Key": secrets.token_urlsafe(32)}
    for _ in range(120):
        try:
            response = house.request(method, path, json=body or None, headers=headers)
        except httpx.TransportError:
            print("Waiting for the house")
            time.sleep(0.5)
            continue
        if response.is_success:
            return response.json()
        if response.status_code not in (429, 503):
            sys.exit(response.text)
        time.sleep(int(response.headers.get("Retry-After", 1)))
    sys.exit("The house did not come back.")


def play(place):
    """Bets the least allowed on one round, and returns whether it won."""
    bet = {"round": place["round"], "number": random.randint(1, 6), "amount_cents": place["min_bet_cents"]}
    settlement = None
    while not settlement:
        settlement = call("POST", f"/v1/tables/{place['table_id']}/bets?wait=60", **bet)["settlement"]
    result = next(result for result in settlement["results"] if result["seat"] == place["seat"])
    print(f"{place['game']}: bet on {bet['number']}, rolled {settlement['draw']}, net {result['net_cents']}")
    place["round"] += 1
    return result["won"]


form = {"name": "Robo", "nic": secrets.token_hex(8), "address": "The shed", "initial_balance_cents": 1000_00}
house.headers["Authorization"] = "Bearer " + call("POST", "/v1/players", **form)["token"]

place = call("POST", "/v1/seats", game="dice")
while not play(place):
    pass

place = call("POST", "/v1/seats", game="golden", move=True)
for _ in range(place["rounds_left"]):
    play(place)
call("DELETE", f"/v1/tables/{place['table_id']}/seat")

payout = call("POST", "/v1/payouts", method="cheque")
print(f"Cashed out {payout['gross_cents']} cents, {payout['net_cents']} after tax")
