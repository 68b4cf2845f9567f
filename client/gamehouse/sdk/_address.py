"""A house's address, as people type it."""

from ipaddress import ip_address

import httpx

from gamehouse.sdk._errors import invalid


def base_url(typed: str) -> httpx.URL:
    """One spelling for each house, ending in `/` so that paths join on below a sub-path."""
    text = typed.strip()
    refusal = invalid("server", f"{text!r} is not a server's address. One looks like 192.168.1.5:8000.")
    try:
        url = httpx.URL(text if "://" in text else f"http://{text}")
        host = url.host.encode("idna")  # as a look-up will, which refuses an empty or overlong part
    except (httpx.InvalidURL, UnicodeError):
        raise refusal from None
    if url.userinfo:
        raise invalid("server", "A server's address cannot hold a user name or a password.")
    if url.scheme not in ("http", "https") or not host or b"%" in host or not 0 <= (url.port or 0) < 2**16:
        raise refusal
    return url.copy_with(path=url.path.rstrip("/") + "/", query=None, fragment=None)


def is_loopback(url: httpx.URL) -> bool:
    try:
        address = ip_address(url.host)
    except ValueError:
        return url.host == "localhost" or url.host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
