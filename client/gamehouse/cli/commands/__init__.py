"""A module per command.

These load for every run, `--help` included, so each imports what is heavy inside its function, and only
once the local house is starting: the two then take their time side by side.
"""
