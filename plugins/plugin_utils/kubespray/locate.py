# SPDX-License-Identifier: Apache-2.0
"""Finds kubespray, and the hosts that it would take for the cluster."""

from __future__ import annotations

import importlib
from pathlib import Path
from typing import Any

from .tree import DEFAULTS_ROLE

# The groups that kubespray makes as it starts, and those whose hosts it puts in each.
GROUPS = {
    "kube_control_plane": ["kube-master"],
    "kube_node": ["kube-node"],
    "calico_rr": ["calico-rr"],
    "k8s_cluster": ["kube_control_plane", "kube_node", "calico_rr"],
}


def find_kubespray(given: str | None) -> Path | None:
    """Return the directory that is given, else the current one, else the installed collection, if it holds kubespray."""
    candidates = [Path(given).expanduser()] if given else [Path.cwd(), *_collection()]
    return next((path.resolve() for path in candidates if (path / "roles" / DEFAULTS_ROLE).is_dir()), None)


def _collection() -> list[Path]:
    try:
        return [Path(path) for path in importlib.import_module("ansible_collections.kubernetes_sigs.kubespray").__path__]
    except ImportError:
        return []


def add_groups(inventory: Any) -> dict[str, list[str]]:
    """Put each host in kubespray's groups, so that group_vars/k8s_cluster counts for it. Return each host's new groups."""
    joined: dict[str, list[str]] = {}
    for group, others in GROUPS.items():
        hosts = [host for other in others if other in inventory.groups for host in inventory.groups[other].get_hosts()]
        # Templates ask whether there is such a group.
        if hosts or group != "calico_rr":
            inventory.add_group(group)
        for host in hosts:
            if inventory.groups[group] not in host.get_groups():
                inventory.add_host(host.name, group)
                joined.setdefault(host.name, []).append(group)
    inventory.reconcile_inventory()
    return joined
