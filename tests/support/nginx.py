"""A real nginx on a free loopback port, which serves a house under a sub-path."""

import socket
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

from tests.support.programs import free_port, program
from tests.support.waiting import wait_for

SUB_PATH = "/games/house/"

_CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    {temporary_folders}
    upstream house {{ {servers} }}
    server {{
        listen 127.0.0.1:{port};
        location {sub_path} {{
            proxy_pass http://house/;
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $http_connection;
            proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
            proxy_read_timeout 90s;
        }}
    }}
}}
"""


@contextmanager
def nginx(folder, *house_urls):
    """Yields the house's URL through the proxy, with no last slash. Several servers take turns."""
    command = [program("nginx", "nginx", ["/usr/sbin"]), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    port, kinds = free_port(), ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "nginx.conf").write_text(
        _CONFIGURATION.format(
            temporary_folders=" ".join(f"{kind}_temp_path {kind};" for kind in kinds),
            servers=" ".join(f"server {urlsplit(url).netloc};" for url in house_urls),
            port=port,
            sub_path=SUB_PATH,
        )
    )

    def listening():
        assert process.poll() is None, "nginx did not start."
        with socket.socket() as tcp:
            return tcp.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command, stdin=subprocess.DEVNULL) as process:
        try:
            wait_for(listening, "nginx to listen")
            yield f"http://127.0.0.1:{port}{SUB_PATH.rstrip('/')}"
        finally:
            process.kill()
