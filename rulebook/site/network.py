"""This computer's addresses, and the site's."""

import re
from contextlib import suppress

import ifaddr

LOCAL = ("127.", "169.254.", "::1", "fe80:")  # Loopback and link-local ones.


def network_hosts(ipv6: bool = False) -> list[str]:
    """Those that other computers can reach, as they are written in a link."""
    every = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    written = (ip.ip if isinstance(ip.ip, str) else ip.ip[0] for ip in every)
    return [in_link(ip) for ip in written if (":" in ip) == ipv6 and not ip.startswith(LOCAL)]


def in_link(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def only_here(host: str) -> bool:
    """On any other computer, this name or address would mean that computer."""
    numbers = host.startswith("127.") and host.replace(".", "").isdecimal()
    return numbers or host in ("localhost", "[::1]", "0.0.0.0") or host.endswith(".localhost")


def site_address(typed: str) -> tuple[str, str]:
    """The name as a browser sends it, and any `:port`, from a name or a link to the home page."""
    with suppress(UnicodeError):
        bare = re.sub("^https?://", "", typed.strip().lower()).rstrip("/")
        # A leading dot stands for every subdomain.
        bare = "." * bare.startswith(".") + bare.strip(".").encode("idna").decode()
        if found := re.fullmatch(r"(\*|[a-z0-9.-]+|\[[a-f0-9:.]+\])(:\d+)?", bare):
            return found[1].rstrip("."), found[2] or ""
    raise ValueError(
        f"{typed} cannot be the site's name. It needs one of its own, such as rules.example.org, "
        "with no path and no underscore."
    )
