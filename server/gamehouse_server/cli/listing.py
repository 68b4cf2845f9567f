"""Lists for the operator's terminal, or for a spreadsheet."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer
from pydantic import BaseModel

from gamehouse.cli.text import columns
from gamehouse_server import spreadsheet

AsCsv = Annotated[bool, typer.Option("--csv", help="Print CSV, in UTF-8, with amounts in cents.")]


def print_table(headings: Sequence[str], rows: Sequence[Sequence[object]], if_empty: str = "") -> None:
    print(*columns(headings, rows) if rows else [if_empty], sep="\n")


def print_csv(shape: type[BaseModel], items: Sequence[BaseModel]) -> None:
    sys.stdout.buffer.write((spreadsheet.heading(shape) + spreadsheet.lines(items)).encode())
