"""Words for a terminal."""

import re
import textwrap
from collections.abc import Iterable, Sequence

# Control codes, line breaks, and the marks that reorder the text after them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """The same text, unable to steer a terminal or to start a line of its own."""
    return _UNSAFE.sub("\ufffd", text)


def wrapped(line: str, width: int) -> str:
    """Broken between words, but never inside a `command`, nor in a line that is laid out with spaces."""
    if len(line) <= width or "  " in line:
        return line
    glued = re.sub("`.*?`", lambda command: command[0].replace(" ", "\0"), line)
    return textwrap.fill(glued, width, break_long_words=False, break_on_hyphens=False).replace("\0", " ")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def columns(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """A table's lines. A heading that starts with `>` is set to the right.

    Put names last: there, no script's width or direction can disturb another column.
    """
    lines = [
        [heading.removeprefix(">") for heading in headings],
        *([harmless(str(cell)) for cell in row] for row in rows),
    ]
    layouts = [
        f"{'>' if heading.startswith('>') else '<'}{max(len(cell) for cell in column)}"
        for heading, column in zip(headings, zip(*lines, strict=True), strict=True)
    ]
    return ["  ".join(map(format, line, layouts)).rstrip() for line in lines]
