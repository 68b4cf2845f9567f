"""One stay at a table, as its player saw it."""

from dataclasses import dataclass

from gamehouse.loadtest.requests import Json


@dataclass
class Seat:
    table_id: int
    number: int
    min_bet_cents: int
    round: int  # the next to bet on
    seq: int  # results up to this event are in `net_cents`
    net_cents: int = 0
    won: bool = False
    given_up: bool = False

    @classmethod
    def at(cls, place: Json) -> "Seat":
        return cls(place["table_id"], place["seat"], place["min_bet_cents"], place["round"], place["seq"])

    @property
    def path(self) -> str:
        return f"/v1/tables/{self.table_id}"

    def see(self, event: Json) -> None:
        """Once the seat is given up, its number is somebody else's."""
        if self.given_up:
            return
        self.seq = event["seq"]
        if event["type"] == "round_settled":
            self.round = event["round"] + 1
            for result in event["results"]:
                if result["seat"] == self.number:
                    self.net_cents += result["net_cents"]
                    self.won |= result["won"]
                    self.given_up = result["balance_cents"] < self.min_bet_cents
        elif event["type"] == "seat_left" and event["seat"] == self.number:
            self.given_up = True
