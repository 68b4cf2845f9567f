"""What a house says as it opens: where it is, and how friends get in."""

import socket
from ipaddress import ip_address

from gamehouse.cli.qr import qr_lines
from gamehouse_server.rules.games import GAMES
from gamehouse_server.rules.odds import favours_the_player, odds_of
from gamehouse_server.settings import Settings


def greeting(settings: Settings, own_url: str, friends_url: str | None) -> str:
    lines = [
        f"{settings.house_name} is open at {own_url}",
        f"Its records are in {settings.database_name}",
    ]
    if friends_url:
        lines.append(f"Friends on your network scan this code, or open {friends_url}/ in a browser:")
        lines += ["", *qr_lines(f"{friends_url}/"), ""]
        lines.append(f"From a terminal they type:  gamehouse play --server {friends_url}")
    else:
        lines.append(f"To play, open that address in a browser, or type:  gamehouse play --server {own_url}")
        lines.append("Only this machine can reach it. To let friends in, add --host 0.0.0.0")
    for game in map(GAMES.__getitem__, settings.games):
        if favours_the_player(game):
            lines.append(
                f"Warning: {game.name} favours the player, returning up to {odds_of(game)[0].percent:g}%."
            )
    if settings.seed is not None:
        lines.append("Warning: anyone who knows the seed can predict every draw.")
    return "\n".join(lines)


def address_for_friends(host: str) -> str | None:
    """None if the house listens on loopback alone."""
    try:
        address = ip_address(host)
    except ValueError:
        return None if host == "localhost" else host
    if not address.is_unspecified:
        return None if address.is_loopback else host
    import ifaddr

    own = [
        ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    reachable = [str(ip) for ip in own if not (ip.is_loopback or ip.is_link_local)]
    # Home routers hand out 192.168, offices and VPNs 10; 172 is most often a container's bridge.
    reachable.sort(key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
    return reachable[0] if reachable else socket.gethostname()
