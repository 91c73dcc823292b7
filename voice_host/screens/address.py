"""Where phones find this machine, and that address as a QR code."""

import io
from ipaddress import IPv4Address
from typing import Any

import ifaddr
import segno

LOOPBACK = "127.0.0.1"
# Containers, virtual machines and VPNs have private addresses too, but no phone on the Wi-Fi reaches those.
_VIRTUAL_PREFIXES = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "lxc", "lxd", "cni", "tun", "utun", "tap", "wg")
_VIRTUAL_WORDS = ("virtual", "vmware", "vpn", "tailscale", "zerotier", "wireguard")
_QUIET_ZONE = 3


def interfaces() -> list[tuple[str, IPv4Address]]:
    return [
        (adapter.nice_name.lower(), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


def network_address(candidates: list[tuple[str, IPv4Address]]) -> str | None:
    """The address most likely to be on the party's Wi-Fi, or None on a machine with no network."""

    def unlikeliness(candidate: tuple[str, IPv4Address]) -> tuple[bool, ...]:
        name, address = candidate
        virtual = name.startswith(_VIRTUAL_PREFIXES) or any(word in name for word in _VIRTUAL_WORDS)
        wireless = name.startswith("wl") or "wi-fi" in name or "wireless" in name
        return address.is_link_local, virtual, not address.is_private, not wireless, address.packed[0] != 192

    reachable = [candidate for candidate in candidates if not candidate[1].is_loopback]
    return str(min(reachable, key=unlikeliness)[1]) if reachable else None


def qr_text(url: str) -> str:
    """Half-block characters for a terminal. The light modules are the printed ones, so show it white on black."""
    text = io.StringIO()
    segno.make_qr(url, error="l").terminal(text, compact=True, border=2)
    return text.getvalue().rstrip("\n")


def qr_outline(url: str) -> dict[str, Any]:
    """The side of the code, and an SVG path of its dark modules."""
    rows = list(segno.make_qr(url, error="l").matrix_iter(border=_QUIET_ZONE))
    path = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    return {"size": len(rows), "path": path}
