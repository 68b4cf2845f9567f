"""The real `gamehouse` command, on pipes or on a real terminal whose screen a test can read."""

import os
import threading
from io import FileIO

import pexpect
import pyte

from tests.support.forks import Forked, run_forked
from tests.support.programs import own_command
from tests.support.waiting import PATIENCE_SECONDS, POLL_SECONDS, wait_for


def gamehouse(*arguments, answers=(), cwd=None, **variables):
    """Runs the command to its end."""
    return run_forked(["gamehouse", *arguments], "".join(f"{answer}\n" for answer in answers), variables, cwd)


def signing_up(name, nic=None, balance=1000):
    """The answers that take a newcomer through the door."""
    return ["Y", name, nic or name, "Somewhere", balance]


def _pipe():
    reading, writing = os.pipe()
    return FileIO(reading), FileIO(writing, "w")


class Piped:
    """A running command that is answered a line at a time. `output` includes its standard error."""

    def __init__(self, *arguments, **variables):
        (stdin, self._input), (self._output, stdout) = _pipe(), _pipe()
        with stdin, stdout:
            self.process = Forked(["gamehouse", *arguments], stdin, stdout, stdout, variables)
        self._bytes, self._seen = b"", 0
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self._reader.join()
        self._input.close()
        self._output.close()
        print(self.output)  # which pytest shows if the test failed

    @property
    def output(self):
        return self._bytes.decode(errors="replace")

    def answer(self, *answers):
        self._input.write("".join(f"{answer}\n" for answer in answers).encode())

    def expect(self, text):
        """Waits for `text`, later than whatever was last expected."""
        wait_for(lambda: text in self.output[self._seen :], repr(text))
        self._seen = self.output.index(text, self._seen) + len(text)

    def wait(self):
        """The exit status."""
        status = self.process.wait(PATIENCE_SECONDS)
        self._reader.join()
        return status

    def end_input(self):
        self._input.close()
        return self.wait()

    def _read(self):
        while chunk := self._output.read(4096):
            self._bytes += chunk


class Terminal:
    """A running command on a terminal tall enough that nothing scrolls away."""

    def __init__(self, *arguments, **variables):
        inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        self.screen = pyte.Screen(100, 80)
        self._stream = pyte.ByteStream(self.screen)
        self.child = pexpect.spawn(
            str(own_command("gamehouse")),
            [*map(str, arguments)],
            env=inherited | {"TERM": "xterm-256color"} | variables,
            dimensions=(80, 100),
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)
        print("\n".join(self.lines))

    @property
    def lines(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip().splitlines()

    @property
    def cursor_line(self):
        return self.screen.display[self.screen.cursor.y][: self.screen.cursor.x]

    def colours(self):
        return {cell.fg for row in self.screen.buffer.values() for cell in row.values()} - {"default"}

    def type(self, keys):
        self.child.send(keys)

    def reply(self, prompt, answer):
        self.until(lambda: self.cursor_line.endswith(prompt), repr(prompt))
        self.type(f"{answer}\r")

    def sign_up(self, name, password=""):
        prompts = ["House[Y/N]? ", "Name: ", "NIC: ", "Address: ", "Balance: ", "Password: "]
        for prompt, answer in zip(prompts, [*signing_up(name), password], strict=True):
            self.reply(prompt, answer)

    def expect(self, text):
        self.until(lambda: any(text in line for line in self.lines), repr(text))

    def until(self, condition, what="the screen"):
        return wait_for(lambda: self._read() or condition(), what)

    def wait(self):
        """The exit status."""
        self.until(lambda: self.child.eof() and not self.child.isalive(), "the exit")
        return self.child.exitstatus

    def _read(self):
        try:
            while True:
                self._stream.feed(self.child.read_nonblocking(65536, POLL_SECONDS))
        except (pexpect.TIMEOUT, pexpect.EOF):
            return
