"""What `deckcheck ui` tells the app, through the environment, and where phones can find it."""

import ipaddress

PASSCODE = "DECKCHECK_PASSCODE"
EVENT = "DECKCHECK_EVENT"
ADDRESSES = "DECKCHECK_ADDRESSES"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "hyper-v", "virtual")


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest first. They come from its adapters; nothing is sent."""
    import ifaddr

    ranked = [
        (any(word in adapter.nice_name.lower() for word in _VIRTUAL), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for own in adapter.ips
        if own.is_IPv4 and not (address := ipaddress.ip_address(str(own.ip))).is_loopback and not address.is_link_local
    ]
    return list(dict.fromkeys(address for _, _, address in sorted(ranked)))
