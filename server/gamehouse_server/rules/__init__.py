"""The rules of the house, as pure code: no I/O, no clock and no randomness of its own."""
