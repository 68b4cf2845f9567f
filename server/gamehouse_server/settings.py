"""Every server setting. Each is a flag of `serve`, and `GAMEHOUSE_<NAME>` in the environment."""

from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    IPvAnyNetwork,
    SecretStr,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from gamehouse.protocol.fields import MAX_AMOUNT_CENTS, GameName, Name
from gamehouse_server.rules.dice import DICE
from gamehouse_server.rules.game import Game
from gamehouse_server.rules.games import GAMES
from gamehouse_server.rules.golden import GOLDEN

_YEAR_SECONDS = 365 * 24 * 3600


def _words(text: object) -> object:
    return text.lower().replace(",", " ").split() if isinstance(text, str) else text


def _without_percent_sign(text: object) -> object:
    return text.strip().removesuffix("%") if isinstance(text, str) else text


def _whole_if_so(number: float) -> int | float:
    return int(number) if number == int(number) else number


def _postgres_only(url: SecretStr) -> SecretStr:
    if not url.get_secret_value().startswith("postgres"):
        raise ValueError("must start with postgresql:// (for SQLite, name a folder with --data-dir)")
    return url


def _fit_for_a_header(token: SecretStr) -> SecretStr:
    text = token.get_secret_value()
    if not (text.isascii() and text.isprintable()) or " " in text:
        raise ValueError("must be ASCII letters, digits and punctuation, with no spaces")
    return token


_Seconds = Annotated[float, Field(gt=0, le=_YEAR_SECONDS), AfterValidator(_whole_if_so)]
_Percent = Annotated[
    float, Field(ge=0, le=100), BeforeValidator(_without_percent_sign), AfterValidator(_whole_if_so)
]
_Cents = Annotated[int, Field(ge=1, le=MAX_AMOUNT_CENTS)]
_Networks = Annotated[list[IPvAnyNetwork], NoDecode, BeforeValidator(_words)]


def name_of(database: Path | str) -> str:
    """Safe to show: a URL loses its user and password, wherever in it they were given."""
    if isinstance(database, Path):
        return str(database)
    return "postgresql://" + database.partition("://")[2].rpartition("@")[2].partition("?")[0]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="GAMEHOUSE_", env_ignore_empty=True, str_strip_whitespace=True, hide_input_in_errors=True
    )

    host: str = Field("127.0.0.1", description="The address to listen on; 0.0.0.0 lets friends in.")
    port: int = Field(8000, ge=0, le=65535, description="The port to listen on; 0 picks a free one.")
    data_dir: Annotated[Path, AfterValidator(Path.expanduser)] = Field(
        default_factory=lambda: user_data_path("gamehouse-server"), description="The house's folder."
    )
    database_url: Annotated[SecretStr, AfterValidator(_postgres_only)] | None = Field(
        None, description="Keep the house in PostgreSQL, not in SQLite in the folder."
    )
    nats_url: SecretStr | None = Field(
        None, description="Join a cluster: every node with this NATS and this database is one house."
    )
    seed: int | None = Field(None, description="Makes every draw repeatable, and so predictable.")
    admin_token: Annotated[SecretStr, AfterValidator(_fit_for_a_header)] | None = Field(
        None, description="The admin API's token. Otherwise one is made, and kept in the folder."
    )

    house_name: Name = Field("The Game House", description="What players are welcomed to.")
    games: Annotated[list[GameName], NoDecode, BeforeValidator(_words)] = Field(
        list(GAMES), min_length=1, description="The games on offer, with commas between."
    )
    tax_percent: _Percent = Field(5, description="The tax on cashing out.")
    dice_min_bet_cents: _Cents = Field(DICE.min_bet_cents, description="The smallest bet at dice.")
    golden_min_bet_cents: _Cents = Field(GOLDEN.min_bet_cents, description="The same, at the Golden Table.")
    sign_ups_open: bool = Field(True, description="Whether new players may sign up: true or false.")
    starting_balance_cents: _Cents | None = Field(
        None, description="Everyone starts with this, and deposits are off."
    )
    turn_seconds: _Seconds = Field(30, description="The turn clock, unless a table's host sets another.")
    idle_seconds: _Seconds = Field(15 * 60, description="How long a player may sit without betting.")
    solo_idle_seconds: _Seconds = Field(24 * 3600, description="The same, at a one-seat table.")

    unlimited_networks: _Networks = Field(
        [], description="Networks that, like loopback, have no per-address limits: 10.0.0.0/8, say."
    )
    trusted_proxies: _Networks = Field(
        [], description="Networks whose X-Forwarded-For is believed, as loopback's is."
    )
    log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)] = Field(
        "info", description="The least that is logged: debug, info, warning or error."
    )

    @field_validator("nats_url")
    @classmethod
    def _needs_postgres(cls, url: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        if url and not info.data.get("database_url"):
            raise ValueError("a cluster also needs --database-url, since its nodes share PostgreSQL")
        return url

    @property
    def database(self) -> Path | str:
        return self.database_url.get_secret_value() if self.database_url else self.sqlite_file

    @property
    def sqlite_file(self) -> Path:
        return self.data_dir / "house.db"

    @property
    def database_name(self) -> str:
        return name_of(self.database)

    def min_bet_cents(self, game: Game) -> int:
        chosen = {DICE.name: self.dice_min_bet_cents, GOLDEN.name: self.golden_min_bet_cents}
        return chosen.get(game.name, game.min_bet_cents)

    def idle_seconds_at(self, game: Game) -> float:
        return self.solo_idle_seconds if game.single_player else self.idle_seconds
