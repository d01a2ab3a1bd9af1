"""This computer's addresses."""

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
