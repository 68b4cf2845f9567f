"""A house behind a proxy, and a house started twice."""

import re
from types import SimpleNamespace
from urllib.parse import urljoin

from tests.support.callers import Callers, answer
from tests.support.houses import server_command
from tests.support.nginx import nginx
from tests.support.terminal import gamehouse, signing_up


def test_docs_socket_and_terminal_work_under_a_sub_path(callers, tmp_path):
    with nginx(tmp_path / "nginx", callers.house.url) as url, Callers(SimpleNamespace(url=url)) as outside:
        assert outside.http.get(urljoin(url, "/healthz")).status_code == 404
        page = outside.stranger.get("/docs")
        links = re.findall(r"""(?:src=|href=|url: )["']([^"']+)""", page.text)
        assert len(links) == 4
        for link in links:
            assert outside.http.get(urljoin(str(page.url), link)).status_code == 200
        (server,) = answer(outside.stranger.get("/openapi.json"))["servers"]
        assert urljoin(f"{url}/openapi.json", server["url"]) == f"{url}/"

        player = outside.seated("dice")
        socket = player.socket()
        socket.send("bet", round=1, number=1, amount_cents=1_00)
        socket.until("round_settled")
        player.leave()

        played = gamehouse("play", "--server", url, answers=[*signing_up("Behind nginx"), 3, 100])
        assert played.returncode == 0
        assert re.search("Your Balance of (900|1200) is kept", played.stdout)


def test_a_second_server_on_one_folder_refuses_and_the_first_plays_on(callers):
    player = callers.seated("dice")
    second = server_command("serve", "--data-dir", callers.house.data_dir, "--port", 0)
    assert second.returncode == 1
    assert callers.house.url in second.stderr
    player.play(1, 1, 1_00)
