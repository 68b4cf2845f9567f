"""A link as a QR code that a phone can read off a terminal."""

from io import StringIO


def qr_lines(link: str) -> list[str]:
    import segno  # slow to load, and seldom wanted

    drawing = StringIO()
    segno.make_qr(link).terminal(drawing, compact=True, border=2)
    return [f"  {line}" for line in drawing.getvalue().splitlines()]
