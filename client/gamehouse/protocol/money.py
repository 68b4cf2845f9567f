"""Whole cents, written for people."""


def figures(cents: int) -> str:
    """`1234.50`"""
    whole, part = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else ''}{whole}.{part:02}"


def short_figures(cents: int) -> str:
    """`900`, or `900.50`: cents only when there are some."""
    return figures(cents).removesuffix(".00")


def dollars(cents: int) -> str:
    """`$1,234.50`"""
    whole, part = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else ''}${whole:,}.{part:02}"
