"""What the house says about itself, to players and to monitoring."""

from importlib.metadata import version

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import generate_latest

from gamehouse.protocol import fields
from gamehouse.protocol.cashier import MIN_PAYOUT_CENTS
from gamehouse.protocol.house import GameInfo, Health, HouseInfo
from gamehouse_server.api import limits
from gamehouse_server.api.callers import house_of
from gamehouse_server.api.problems import refusals
from gamehouse_server.house.opening import MAX_HOSTED_TABLES
from gamehouse_server.rules.game import Game
from gamehouse_server.rules.games import GAMES
from gamehouse_server.rules.odds import odds_of
from gamehouse_server.settings import Settings

router = APIRouter(tags=["house"])

VERSION = version("gamehouse")


@router.get("/v1/house", responses=refusals())
async def get_house(request: Request) -> HouseInfo:
    """The house's name, tax and limits, and the rules and odds of each game on offer."""
    return house_info(house_of(request).settings)


def house_info(settings: Settings) -> HouseInfo:
    return HouseInfo(
        name=settings.house_name,
        version=VERSION,
        seeded=settings.seed is not None,
        tax_percent=settings.tax_percent,
        sign_ups_open=settings.sign_ups_open,
        starting_balance_cents=settings.starting_balance_cents,
        limits={
            "turn_seconds": settings.turn_seconds,
            "idle_seconds": settings.idle_seconds,
            "solo_idle_seconds": settings.solo_idle_seconds,
            "max_amount_cents": fields.MAX_AMOUNT_CENTS,
            "min_payout_cents": MIN_PAYOUT_CENTS,
            "max_name_chars": fields.MAX_NAME_CHARS,
            "max_wait_seconds": fields.MAX_WAIT_SECONDS,
            "max_page_items": fields.MAX_PAGE_ITEMS,
            "max_body_bytes": limits.MAX_BODY_BYTES,
            "max_frame_bytes": limits.MAX_FRAME_BYTES,
            "max_sockets_per_player": limits.MAX_SOCKETS_PER_PLAYER,
            "max_hosted_tables": MAX_HOSTED_TABLES,
        },
        games=[_game_info(game, settings) for game in GAMES.values() if game.name in settings.games],
    )


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz", responses=refusals())
async def check_alive() -> Health:
    """Answers while the process runs."""
    return Health(status="ok")


@router.head("/readyz", include_in_schema=False)
@router.get("/readyz", responses=refusals())
async def check_ready(request: Request) -> Health:
    """Answers 200 while bets can be stored, and 503 while they cannot."""
    await house_of(request).require_ready()
    return Health(status="ok")


@router.get("/metrics", response_class=PlainTextResponse, responses=refusals())
async def get_metrics(request: Request) -> Response:
    """Counts and timings for Prometheus. They name no player."""
    text = generate_latest(house_of(request).services.metrics.registry)
    return Response(text, media_type="text/plain; version=0.0.4")


def _game_info(game: Game, settings: Settings) -> GameInfo:
    return GameInfo(
        name=game.name,
        rules=game.rules,
        min_seats=game.seat_counts[0],
        max_seats=game.seat_counts[-1],
        lowest_draw=game.numbers[0],
        highest_draw=game.numbers[-1],
        min_bet_cents=settings.min_bet_cents(game),
        buy_in_cents=game.buy_in_cents,
        lock_rounds=game.lock_rounds,
        odds=odds_of(game),
    )
