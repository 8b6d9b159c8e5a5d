"""Reads the address to listen on, and which proxies are believed."""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from palestra.hosting.environment import BadSetting, variable

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Host:
    address: IPv4Address | IPv6Address

    @property
    def local(self) -> str:
        """The address at which this machine reaches its own server."""
        if self.address.is_unspecified:
            return LOOPBACK if self.address.version == 4 else "::1"
        return str(self.address)

    @property
    def name(self) -> str:
        """`local`, as a URL spells it."""
        return f"[{self.local}]" if self.address.version == 6 else self.local


def host() -> Host:
    value = variable("PALESTRA_HOST", LOOPBACK)
    try:
        return Host(ip_address(LOOPBACK if value.lower() == "localhost" else value.strip("[]")))
    except ValueError:
        raise BadSetting(
            f"PALESTRA_HOST must be an IP address of this machine, or 0.0.0.0 for all of them, not {value!r}."
            " The site's name goes in PALESTRA_URL."
        ) from None


def proxies(own: Host) -> list[IPv4Network | IPv6Network]:
    """The addresses of the trusted proxies, which always include this machine."""
    named = variable("PALESTRA_PROXIES").replace(",", " ").split()
    try:
        return [ip_network(each, strict=False) for each in ("127.0.0.0/8", "::1", own.local, *named)]
    except ValueError:
        raise BadSetting("PALESTRA_PROXIES must look like 10.0.0.5,172.16.0.0/12.") from None
