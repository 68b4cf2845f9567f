"""Keeps a password off a terminal that we only read lines from."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

if sys.platform == "win32":
    from ctypes import byref, windll, wintypes
    from msvcrt import get_osfhandle

    _ECHO_INPUT = 0x4

    @contextmanager
    def typing_hidden() -> Iterator[None]:
        keyboard, mode = wintypes.HANDLE(get_osfhandle(0)), wintypes.DWORD()
        windll.kernel32.GetConsoleMode(keyboard, byref(mode))
        windll.kernel32.SetConsoleMode(keyboard, mode.value & ~_ECHO_INPUT)
        try:
            yield
        finally:
            windll.kernel32.SetConsoleMode(keyboard, mode)

else:
    import termios

    @contextmanager
    def typing_hidden() -> Iterator[None]:
        """Not getpass, which cannot be withdrawn, and would leave the echo off after Ctrl-C."""
        usual, hidden = termios.tcgetattr(0), termios.tcgetattr(0)
        hidden[3] &= ~termios.ECHO
        termios.tcsetattr(0, termios.TCSANOW, hidden)
        try:
            yield
        finally:
            with suppress(termios.error):  # the terminal has gone
                termios.tcsetattr(0, termios.TCSANOW, usual)
