"""Telling this machine's own addresses from others."""

import socket
from ipaddress import ip_address

_EVERY_ADDRESS = ("0.0.0.0", "::", "")


def is_address(host: str) -> bool:
    """As against a name."""
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def is_loopback(host: str) -> bool:
    return ip_address(host).is_loopback if is_address(host) else host.lower() == "localhost"


def reachable_at(host: str) -> list[str]:
    """The names by which others may reach what listens on `host`, the likeliest first."""
    if host not in _EVERY_ADDRESS:
        return [host]
    import ifaddr  # not at start-up

    # The system's resolver will not do: many give only a loopback address for the machine's own name.
    own = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    addresses = [ip_address(each if isinstance(each, str) else each[0]) for each in own]
    usable = [
        str(each)
        for each in addresses
        if each.version == (6 if ":" in host else 4) and not (each.is_loopback or each.is_link_local)
    ]
    # Home routers give out 192.168; containers tend to take 172.
    usable.sort(key=lambda each: (not each.startswith("192.168."), each.startswith("172.")))
    return usable or [socket.gethostname()]


def http_address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
