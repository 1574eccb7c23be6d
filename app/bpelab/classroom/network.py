"""This machine's addresses."""

from contextlib import suppress
from ipaddress import ip_address

_VIRTUAL = ("docker", "br-", "veth", "vir", "vbox", "vm", "tun", "utun", "tap", "bridge", "hyper-v")


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost" or host.endswith(".localhost")


def lan_hosts() -> list[str]:
    """The IPv4 addresses that other machines may reach, those of real adapters first."""
    import ifaddr

    adapters = sorted(ifaddr.get_adapters(), key=lambda adapter: adapter.nice_name.lower().startswith(_VIRTUAL))
    found = (ip_address(ip.ip) for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str))
    return [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
