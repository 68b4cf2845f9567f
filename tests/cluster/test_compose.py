"""docker-compose.yml and deploy/nginx.conf. No image is built: their commands run here as plain processes."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_network
from pathlib import Path

import httpx
import pytest

from tests.support.callers import answer, refusal
from tests.support.crowd import Crowd
from tests.support.houses import server_command
from tests.support.programs import free_port, program
from tests.support.waiting import PATIENCE_SECONDS, wait_for

ROOT = Path(__file__).parents[2]
NODES = ("node-1", "node-2")
SECRETS = {"POSTGRES_PASSWORD": "p0st", "NATS_PASSWORD": "n4ts", "GAMEHOUSE_ADMIN_TOKEN": "adm1n"}
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"], "/usr/sbin"])


@pytest.fixture
def services(tmp_path):
    """Reads the file as Compose does, away from any .env of the developer's."""
    folders = [ROOT / ".venv/compose/bin", "/usr/libexec/docker/cli-plugins"]
    compose = program("docker-compose", "docker-compose (2.24 or later; conda-forge has it too)", folders)
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)

    def read(*flags, **variables):
        command = [compose, *flags, "config", "--format", "json"]
        done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout.replace("$$", "$"))["services"]

    return read


def on_loopback(text, replacements):
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


def listening(port):
    with socket.socket() as tcp:
        return tcp.connect_ex(("127.0.0.1", port)) == 0


class Container:
    """A service's command and health check, with its environment."""

    def __init__(self, service, folder, **variables):
        self._service = service
        own = {"PATH": PATH, "GAMEHOUSE_HOST": "127.0.0.1", "GAMEHOUSE_DATA_DIR": str(folder)}
        self._environment = service["environment"] | own | variables

    def __enter__(self):
        self.process = subprocess.Popen(self._service["command"], env=self._environment)
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def run(self, command):
        options = {"capture_output": True, "text": True, "timeout": PATIENCE_SECONDS}
        return subprocess.run(command, env=self._environment, **options)

    def is_healthy(self):
        kind, *command = self._service["healthcheck"]["test"]
        assert kind == "CMD"
        return self.run(command).returncode == 0

    def wait_until_healthy(self, port):
        wait_for(lambda: self.process.poll() is not None or listening(port), "the service to listen")
        assert self.is_healthy()


@contextmanager
def front(folder, node_ports):
    """deploy/nginx.conf with only its addresses and folders changed. Yields its URL."""
    port, nginx = free_port(), program("nginx", "nginx", ["/usr/sbin"])
    changes = {f"{node}:8000": f"127.0.0.1:{at}" for node, at in zip(NODES, node_ports, strict=True)}
    changes |= {"listen 8080": f"listen 127.0.0.1:{port}", " /tmp/": f" {folder}/"}
    (folder / "nginx.conf").write_text(on_loopback((ROOT / "deploy/nginx.conf").read_text(), changes))
    command = [nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr", "-g", "daemon off;"]
    with (
        (folder / "nginx.log").open("w") as log,
        subprocess.Popen(command, stdout=log, stderr=log) as process,
    ):
        try:
            wait_for(lambda: process.poll() is not None or listening(port), "nginx to listen")
            assert process.poll() is None, (folder / "nginx.log").read_text()
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def test_with_no_variables_it_is_one_node_with_a_volume(services):
    (house,) = services().values()
    assert [(port["published"], port["target"]) for port in house["ports"]] == [("8000", 8000)]
    assert [(volume["type"], volume["target"]) for volume in house["volumes"]] == [("volume", "/data")]
    assert house["healthcheck"]["test"] and not house.get("environment")


def test_the_cluster_publishes_only_nginx_and_trusts_only_nginx(services):
    every = services("--profile", "cluster", **SECRETS)
    published = {name: [port["published"] for port in one.get("ports", ())] for name, one in every.items()}
    private = {name: [] for name in (*NODES, "postgres", "nats")}
    assert published == private | {"nginx": ["8080"]}
    assert all(one["healthcheck"]["test"] for one in every.values())
    proxy = ip_network(every["nginx"]["networks"]["cluster"]["ipv4_address"])
    assert {ip_network(every[node]["environment"]["GAMEHOUSE_TRUSTED_PROXIES"]) for node in NODES} == {proxy}


@pytest.mark.parametrize(
    ("name", "secret"),
    [("node-1", "POSTGRES_PASSWORD"), ("node-2", "GAMEHOUSE_ADMIN_TOKEN"), ("nats", "NATS_PASSWORD")],
)
def test_the_cluster_refuses_to_start_without_a_secret(services, tmp_path, name, secret):
    service = services("--profile", "cluster", **SECRETS | {secret: ""})[name]
    done = Container(service, tmp_path, PATH="").run(["/bin/sh", *service["command"][1:]])
    assert done.returncode and secret in done.stderr and ".env" in done.stderr


def test_no_secret_has_a_default(services):
    given, unset = (services("--profile", "cluster", **secrets) for secrets in (SECRETS, {}))
    blanked = on_loopback(json.dumps(given), dict.fromkeys(SECRETS.values(), ""))
    assert json.loads(blanked) == unset


def test_the_image_is_not_root_and_copies_only_what_is_let_in():
    recipe, allowed = (ROOT / "Dockerfile").read_text(), (ROOT / ".dockerignore").read_text().splitlines()
    assert re.findall(r"^USER (\d+)$", recipe.rpartition("FROM ")[2], re.MULTILINE) == ["10001"]
    copied = [
        name for line in re.findall(r"^COPY (\w.*) \S+$", recipe, re.MULTILINE) for name in line.split()
    ]
    assert sorted(copied) == sorted(line[1:] for line in allowed if line.startswith("!"))
    assert "*" in allowed and all((ROOT / name).exists() for name in copied)


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(self.headers.get_all("X-Forwarded-For")).encode())

    def log_message(self, *_):
        pass


def test_nginx_gives_the_real_address_skips_a_dead_node_and_logs_nobody(tmp_path):
    player = httpx.Client(
        transport=httpx.HTTPTransport(local_address="127.0.0.77"), headers={"X-Forwarded-For": "192.0.2.1"}
    )
    node = HTTPServer(("127.0.0.1", 0), Mirror)
    with player, front(tmp_path, [free_port(), node.server_port]) as url:
        with node:
            threading.Thread(target=node.serve_forever, args=[0.01]).start()
            try:
                assert [answer(player.get(url)) for _ in range(4)] == [["127.0.0.77"]] * 4
            finally:
                node.shutdown()
        response = player.get(f"{url}/v1/tables?cursor=private")
        refusal(response, 503, "unavailable")
        assert response.headers["Retry-After"] == "1"
    assert (tmp_path / "nginx.log").read_text() == ""


def test_every_node_restarts_in_turn_behind_nginx_under_load(services, tmp_path, postgres):
    program("nats-server", "nats-server", ["/usr/sbin"]), program("wget", "wget")
    every, database_url = services("--profile", "cluster", **SECRETS), postgres.new_database()
    nats_port, ports = free_port(), [free_port() for _ in NODES]
    moves = {"0.0.0.0": "127.0.0.1", "4222": nats_port, "8222": free_port()}
    nats = Container(json.loads(on_loopback(json.dumps(every["nats"]), moves)), tmp_path)
    nodes = []
    for name, port in zip(NODES, ports, strict=True):
        moves = {
            "postgresql://gamehouse@postgres:5432/gamehouse": database_url,
            "@nats:4222": f"@127.0.0.1:{nats_port}",
        }
        service = json.loads(on_loopback(json.dumps(every[name]), moves))
        nodes.append(Container(service, tmp_path / name, GAMEHOUSE_PORT=str(port)))

    with ExitStack() as running:
        running.enter_context(nats).wait_until_healthy(nats_port)
        for node in nodes:
            running.enter_context(node)
        for node, port in zip(nodes, ports, strict=True):
            node.wait_until_healthy(port)
        url = running.enter_context(front(tmp_path, ports))
        with Crowd([url], tables=2) as crowd:
            for node, port in zip(nodes, ports, strict=True):
                crowd.wait_for_play()
                node.process.terminate()
                assert node.process.wait(PATIENCE_SECONDS) == 0
                assert not node.is_healthy()
                crowd.wait_for_play()
                running.enter_context(node).wait_until_healthy(port)
            crowd.wait_for_play()
        assert crowd.setbacks["connection"]
        operator = {"Authorization": f"Bearer {SECRETS['GAMEHOUSE_ADMIN_TOKEN']}"}
        answer(httpx.get(f"{url}/v1/admin/report", headers=operator))
        nats.process.kill()
        wait_for(lambda: not nodes[0].is_healthy(), "a node without NATS to fail its health check")
    assert "The audit is clean" in server_command("audit", "--database-url", database_url).stdout
