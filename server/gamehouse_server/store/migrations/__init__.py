"""Alembic's scripts. A file in `versions` is named `r<revision>_<subject>.py`."""
