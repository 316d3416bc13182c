"""Telling this machine's own addresses from others."""

from ipaddress import ip_address


def is_address(host: str) -> bool:
    """As against a name."""
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def is_loopback(host: str) -> bool:
    return ip_address(host).is_loopback if is_address(host) else host.lower() == "localhost"
