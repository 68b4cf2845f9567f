"""Words for a terminal."""

import re

# Control codes, line breaks, and the marks that reorder the text after them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """The same text, unable to steer a terminal or to start a line of its own."""
    return _UNSAFE.sub("\ufffd", text)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
