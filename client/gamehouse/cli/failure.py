"""How a command ends when it cannot go on."""


class Failure(Exception):
    """Its text is the one line that the user sees."""
