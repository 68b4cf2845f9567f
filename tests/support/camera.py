"""Reads QR codes, with a decoder that shares nothing with what made them."""

import zxingcpp


def scanned(rows):
    """What a phone would read in a QR code, given as rows that are true where it is dark."""
    margin, scale = 4, 4
    blank = [[0] * len(rows[0])] * margin
    padded = [[0] * margin + list(row) + [0] * margin for row in [*blank, *rows, *blank]]
    pixels = b"".join(
        bytes(0 if dark else 255 for dark in row for _ in range(scale)) * scale for row in padded
    )
    shape = (len(padded) * scale, len(padded[0]) * scale)
    return zxingcpp.read_barcode(memoryview(pixels).cast("B", shape)).text


def scanned_off_a_terminal(text):
    """On a dark screen the blocks are the light squares, and a line holds two rows."""
    lines = [line.lstrip(" ") for line in text.splitlines() if "█" in line or "▀" in line]
    rows = [[character not in light for character in line] for line in lines for light in ("█▀", "█▄")]
    return scanned(rows[: len(rows[0])])
