"""Turns settings into a command's flags, so that each setting is defined once."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer
from pydantic import ValidationError

from gamehouse_server.errors import OperatorError
from gamehouse_server.settings import Settings

Command = Callable[..., None]


def with_settings(*names: str) -> Callable[[Command], Command]:
    """The command's first parameter gets the settings, and it gains a flag for each one named."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**arguments: Any) -> None:
            given = {name: value for name in names if (value := arguments.pop(name)) is not None}
            command(_settings(given), **arguments)

        parameters = [*list(inspect.signature(command).parameters.values())[1:], *map(_flag, names)]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


def _flag(name: str) -> inspect.Parameter:
    field = Settings.model_fields[name]
    default = field.get_default(call_default_factory=True)
    shown = ",".join(default) if isinstance(default, list) else "" if default is None else str(default)
    metavar = name.rpartition("_")[2].upper()
    option = typer.Option(
        help=f"{field.description}  [default: {shown}]" if shown else field.description, metavar=metavar
    )
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[str | None, option]
    )


def _settings(given: dict[str, Any]) -> Settings:
    try:
        return Settings(**given)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        source = f"--{name.replace('_', '-')}" if name in given else f"GAMEHOUSE_{name.upper()}"
        raise OperatorError(f"{source}: {fault['msg'].removeprefix('Value error, ')}") from None
