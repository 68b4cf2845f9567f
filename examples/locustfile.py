"""Dice players for Locust, over REST.

locust -f locustfile.py --host http://127.0.0.1:8000 --headless --users 100 --spawn-rate 50 --run-time 1m
"""

import random
import secrets

from locust import FastHttpUser, between, task


class DicePlayer(FastHttpUser):
    wait_time = between(0.5, 1.5)
    network_timeout = 70  # longer than a bet's `wait`
    place = None

    def on_start(self):
        form = {"name": "Locust", "nic": secrets.token_hex(8), "address": "The field"}
        login = self.client.post("/v1/players", json=form | {"initial_balance_cents": 1_000_000_00})
        self.headers = {"Authorization": f"Bearer {login.json()['token']}"} if login.ok else None

    def on_stop(self):
        if self.place:
            self.client.delete(
                f"/v1/tables/{self.place['table_id']}/seat", headers=self.headers, name="leave"
            )

    @task
    def play_a_round(self):
        if not self.headers:
            self.on_start()
        elif not self.place:
            seat = self.client.post("/v1/seats", json={"game": "dice"}, headers=self.headers)
            self.place = seat.json() if seat.ok else None
        if not (place := self.place):
            return

        path = f"/v1/tables/{place['table_id']}/bets"
        bet = {
            "round": place["round"],
            "number": random.randint(1, 6),
            "amount_cents": place["min_bet_cents"],
        }
        answer = self.client.post(path, json=bet, headers=self.headers, name="bet")
        while answer.ok and not answer.json()["settlement"]:
            # Named apart, since its time is mostly the other players' thinking.
            answer = self.client.post(
                f"{path}?wait=60", json=bet, headers=self.headers, name="wait for the roll"
            )
        if answer.ok:
            place["round"] += 1
        elif (me := self.client.get("/v1/me", headers=self.headers)).ok:
            self.place = me.json()["place"]
