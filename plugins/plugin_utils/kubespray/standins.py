# SPDX-License-Identifier: Apache-2.0
"""Stand-ins for what kubespray gathers from a host or has kubeadm make. Each is valid wherever the real one would be."""

from __future__ import annotations

from ipaddress import IPv4Address, IPv6Address
from typing import Any

# No cluster has its pods or services in these: they are reserved for benchmarks and for documentation.
_FIRST_IPV4, _FIRST_IPV6 = IPv4Address("198.18.0.1"), IPv6Address("2001:db8:5741:4e44::1")

_MADE_BY_A_RUN = {
    "kubeadm_token": "standi.n000000000000000",
    "kubeadm_certificate_key": "5a" * 32,
    "kubelet_cgroup_driver_detected": "systemd",
}


def is_stand_in(address: object) -> bool:
    """Tell whether an address is one of those made here."""
    return str(address).startswith(("198.18.", "2001:db8:5741:4e44:"))


def stand_ins(number: int, first_control_plane: str, gathered: dict[str, Any]) -> dict[str, Any]:
    """Return the variables of the host with this number, but for the facts that have been gathered."""
    facts = {
        "default_ipv4": {"address": str(_FIRST_IPV4 + number)},
        "default_ipv6": {"address": str(_FIRST_IPV6 + number)},
        "hostname": f"stand-in-{number}",
        "nodename": f"stand-in-{number}",
        "fqdn": f"stand-in-{number}.invalid",
        "system": "Linux",
        "architecture": "x86_64",
        "os_family": "Debian",
        "distribution": "Debian",
        "distribution_release": "bookworm",
        "distribution_version": "12",
        "distribution_major_version": "12",
    }
    missing = {name: value for name, value in facts.items() if name not in gathered}
    return {
        **_MADE_BY_A_RUN,
        # Before 2.30 kubespray asks the cluster for this one.
        "first_kube_control_plane": first_control_plane,
        **{f"ansible_{name}": value for name, value in missing.items()},
        **({"ansible_facts": {**gathered, **missing}} if missing else {}),
    }
