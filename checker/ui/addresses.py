"""The addresses at which phones may reach this computer."""

import os
from ipaddress import IPv4Address

import ifaddr

ADDRESSES = "DECKCHECK_ADDRESSES"  # the environment variable in which start-up leaves them for the pages
# Windows' Mobile Hotspot, and NetworkManager's on Linux, give the computer these addresses.
_HOTSPOT_ADDRESSES = ("192.168.137.1", "10.42.0.1", "10.42.1.1")
# The adapters that Windows makes for a hotspot, whatever address they were given.
_HOTSPOT_ADAPTERS = ("wi-fi direct", "hosted network")
# macOS bridges its virtual machines as it does Internet Sharing, so only the address tells the two apart.
_INTERNET_SHARING_ADDRESSES = ("192.168.2.1", "192.168.3.1")
# Words in the names of network adapters that phones cannot reach.
_VIRTUAL = ("docker", "br-", "bridge1", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "hyper-v", "virtual")


def served() -> list[str]:
    """The addresses that the running app was started for, each with its scheme and port."""
    return os.environ.get(ADDRESSES, "").split()


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest first. They come from its adapters; nothing is sent."""
    found = [
        (adapter.nice_name.lower(), address)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4 and not (address := IPv4Address(ip.ip)).is_loopback and not address.is_link_local
    ]
    ranked = sorted(
        (not _is_hotspot(name, str(address)), _is_virtual(name), not address.is_private, str(address))
        for name, address in found
    )
    return list(dict.fromkeys(address for *_, address in ranked))


def _is_hotspot(adapter: str, address: str) -> bool:
    """Whether this is a hotspot that the computer itself runs, which its owner will have started for the phones."""
    if any(words in adapter for words in _HOTSPOT_ADAPTERS):
        return True
    if adapter.startswith("bridge"):
        return address in _INTERNET_SHARING_ADDRESSES
    return address in _HOTSPOT_ADDRESSES and not _is_virtual(adapter)


def _is_virtual(adapter: str) -> bool:
    return any(word in adapter for word in _VIRTUAL)
