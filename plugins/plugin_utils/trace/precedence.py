# SPDX-License-Identifier: Apache-2.0
"""Lists the files that may define a host's variables, the strongest first.

https://docs.ansible.com/ansible/latest/playbook_guide/playbooks_variables.html#understanding-variable-precedence
"""

from __future__ import annotations

import functools
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from .. import templating


class Layer(NamedTuple):
    """A file, or the part of an inventory that lies below some keys."""

    path: str
    below: tuple[str, ...] | None = None


class Precedence:
    """The layers of an inventory, and of what lies beside it and beside the playbook."""

    def __init__(self, loader: Any, task_vars: dict[str, Any]) -> None:
        self._loader = loader
        sources = [Path(source) for source in task_vars.get("ansible_inventory_sources", []) if Path(source).exists()]
        beside = [*(source if source.is_dir() else source.parent for source in sources), Path(loader.get_basedir())]
        self._directories = list(reversed(dict.fromkeys(beside)))
        self.inventories = [str(path) for source in reversed(sources) for path in reversed(_inventory_files(source))]
        self._beside = functools.cache(self._find_beside)

    def of_host(self, host: Any) -> list[Layer]:
        """Return the layers of a host from the inventory."""
        groups = templating.groups_by_precedence(host)
        return [
            *self._beside("host_vars", host.name),
            *(Layer(path, ("hosts", host.name)) for path in self.inventories),
            *(layer for group in groups for layer in self._beside("group_vars", group)),
            *(Layer(path, (group, "vars")) for group in groups for path in self.inventories),
        ]

    def _find_beside(self, kind: str, name: str) -> list[Layer]:
        return vars_files(self._loader, [directory / kind for directory in self._directories], name)


def vars_files(loader: Any, directories: Iterable[Path], name: str = "main") -> list[Layer]:
    """Return the files that Ansible loads for a name, from the strongest directory to the weakest."""
    found = (reversed(loader.find_vars_files(str(directory), name)) for directory in directories if directory.is_dir())
    return [Layer(str(path)) for paths in found for path in paths]


def _inventory_files(source: Path) -> list[Path]:
    if not source.is_dir():
        return [source]
    skipped = ("group_vars", "host_vars", "credentials", "artifacts")
    entries = [entry for entry in sorted(source.iterdir()) if entry.name not in skipped and not entry.name.startswith(".")]
    return [path for entry in entries for path in _inventory_files(entry)]
