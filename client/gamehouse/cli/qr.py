"""A link as a QR code that a phone can read off a terminal."""

from io import StringIO

import segno


def qr_lines(link: str) -> list[str]:
    drawing = StringIO()
    segno.make_qr(link).terminal(drawing, compact=True, border=2)
    return [f"  {line}" for line in drawing.getvalue().splitlines()]
