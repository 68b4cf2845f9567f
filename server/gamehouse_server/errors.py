"""Faults that the operator must mend."""


class OperatorError(Exception):
    """Its message is one line that names the cause, shown with no traceback."""
