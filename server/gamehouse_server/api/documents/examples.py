"""An example of each request and answer. Those about a table come from playing a round by the real rules."""

from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel

from gamehouse.protocol import admin, cashier, limits, players, socket, tables
from gamehouse.protocol.events import RoundSettled, TableWaiting
from gamehouse.protocol.fields import Request
from gamehouse.protocol.house import Health
from gamehouse.protocol.problems import Problem
from gamehouse_server.api.routes.house import house_info
from gamehouse_server.rules import moves
from gamehouse_server.rules.chance import Chance, seeded_key
from gamehouse_server.rules.dealer import Dealer
from gamehouse_server.rules.state import Setup, TableState
from gamehouse_server.rules.views import table_view
from gamehouse_server.settings import Settings

_AT = datetime(2030, 1, 31, 20, 0, tzinfo=UTC)
_NAME, _NIC, _PASSWORD, _TOKEN = "XYZ", "123", "a long password", "the-token-from-a-login"


def add_examples(schemas: dict[str, Any]) -> None:
    """Gives each schema that has an example its own, and each page one of its items."""
    by_name = {type(example).__name__: example for example in (*_at_a_table(), *_elsewhere())}
    by_name["Event"] = by_name["BetPlaced"]
    for name, schema in schemas.items():
        if example := by_name.get(name.removesuffix("Page")):
            shown = example.model_dump(mode="json", exclude_none=isinstance(example, Request))
            schema["examples"] = [{"items": [shown], "next_cursor": None} if name.endswith("Page") else shown]


def _at_a_table() -> list[BaseModel]:
    setup = Setup(game="dice", seat_count=3, min_bet_cents=1_00, turn_seconds=30, bots=True)
    dealer = Dealer(TableState(3, setup), Chance(seeded_key(1, 3), 3), 900, _AT)
    place = moves.sit(dealer, 1, _NAME, 1000_00)
    table = table_view(dealer.table)
    sent = tables.PlaceBet(round=1, number=3, amount_cents=100_00, salt="any-text")
    bet = moves.bet(dealer, 1, sent)
    settled = next(event for event in dealer.changes.events if isinstance(event, RoundSettled))
    moves.leave(dealer, 1, autoplay=False)
    seated = players.Player(
        id=1, name=_NAME, guest=False, wallet_cents=0, balance_cents=1000_00, golden_ticket=False, place=place
    )
    wrong_round = {
        "code": "wrong_round",
        "detail": "This table is not taking bets on round 1. Round 2 is open.",
        "round": 2,
    }
    return [
        *reversed(dealer.changes.events),  # so that the first of each type is kept
        TableWaiting(seq=bet.seq, at=_AT),
        *(place, table, sent, seated),
        tables.TakeSeat(game="dice"),
        tables.HostTable(seat_count=4, private=True),
        tables.BetReceipt(bet=bet, settlement=settled),
        tables.Departure(status="left"),
        players.Login(
            token=_TOKEN, player=seated.model_copy(update={"wallet_cents": 1000_00, "place": None})
        ),
        socket.Snapshot(seq=table.seq, table=table),
        socket.BetMessage(**sent.model_dump(), id="first"),
        socket.AuthMessage(token=_TOKEN),
        socket.Authenticated(),
        socket.Ack(id="first", seq=bet.seq),
        socket.ErrorMessage.model_validate({**wrong_round, "id": "first"}),
        Problem.model_validate({**wrong_round, "title": "Conflict", "status": 409}),
    ]


def _elsewhere() -> list[BaseModel]:
    payout = cashier.Payout(
        id=1,
        reference="GH-000001",
        method="bank_transfer",
        account="****5678",
        gross_cents=900_00,
        tax_cents=45_00,
        net_cents=855_00,
        status="pending",
        created_at=_AT,
    )
    return [
        players.SignUp(
            name=_NAME, nic=_NIC, address="ABC", initial_balance_cents=1000_00, password=_PASSWORD
        ),
        players.NewGuest(initial_balance_cents=100_00),
        players.LogIn(nic=_NIC, password=_PASSWORD),
        players.SetPassword(password="another long password", old_password=_PASSWORD),
        players.Deposit(amount_cents=50_00),
        limits.SetLimits(daily_loss_cents=200_00),
        limits.Limits(
            daily_loss_cents=200_00,
            lost_today_cents=100_00,
            next_daily_loss_cents=None,
            next_from=None,
            shut_out_until=None,
        ),
        cashier.CashOut(method="bank_transfer", account="1234 5678"),
        payout,
        cashier.Movement(
            id=9,
            at=_AT,
            kind="stake",
            amount_cents=100_00,
            change_cents=-100_00,
            balance_cents=900_00,
            table_id=3,
            round=1,
            payout_id=None,
        ),
        cashier.Standing(rank=1, player_id=1, name=_NAME, net_cents=-100_00),
        admin.PayoutRecord(
            **payout.model_dump(exclude={"account"}), account="12345678", player_id=1, name=_NAME
        ),
        admin.PlayerRecord(
            id=1,
            name=_NAME,
            guest=False,
            banned=False,
            balance_cents=900_00,
            net_cents=-100_00,
            table_id=3,
            created_at=_AT,
        ),
        admin.NewPassword(password="k7mq-2xdp-9wfe"),
        admin.Closing(tables_closed=3),
        admin.Report(
            money_in_cents=1000_00,
            money_out_cents=0,
            payouts_pending_cents=855_00,
            tax_cents=45_00,
            players_hold_cents=0,
            house_cents=100_00,
            games=[admin.GameResult(game="dice", bets=1, staked_cents=100_00, house_cents=100_00)],
        ),
        house_info(Settings.model_construct(games=["dice"])),
        Health(status="ok"),
    ]
