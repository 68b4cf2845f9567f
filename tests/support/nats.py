"""A NATS server of the tests' own, on a free loopback port."""

import socket
import subprocess

from tests.support.programs import free_port, program
from tests.support.waiting import wait_for


class Nats:
    """Runs for the length of a `with` block. `stop` and `start` keep its port."""

    def __init__(self, *flags):
        self.port = free_port()
        self.url = f"nats://127.0.0.1:{self.port}"
        self.process = None
        self._command = [program("nats-server", "nats-server", ["/usr/sbin"]), *flags]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        command = [*self._command, "--addr", "127.0.0.1", "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        wait_for(self._listening, "NATS to listen")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def _listening(self):
        assert self.process.poll() is None, "NATS did not start."
        with socket.socket() as tcp:
            return tcp.connect_ex(("127.0.0.1", self.port)) == 0
