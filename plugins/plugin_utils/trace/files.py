# SPDX-License-Identifier: Apache-2.0
"""Finds where a file of Ansible's defines a variable."""

from __future__ import annotations

import fnmatch
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from .. import templating

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
# The keys below which a playbook, a task file or an inventory holds variables.
_HOLDERS = {"vars", "roles", "set_fact", "ansible.builtin.set_fact"}


class Written(NamedTuple):
    """A key in a file. An INI file has no nodes."""

    parents: tuple[str, ...]
    line: int
    node: yaml.Node | None = None

    def is_below(self, parents: tuple[str, ...] | None) -> bool:
        """Tell whether the nearest parents are these or, with None, whether a variable can stand here at all."""
        if parents is None:
            return not self.parents or self.parents[-1] in _HOLDERS or self.parents[-2:-1] == ("hosts",)
        own = self.parents[-len(parents) :]
        return len(own) == len(parents) and all(map(is_host, own, parents))


def is_host(pattern: str, name: str) -> bool:
    """Tell whether an inventory's entry, such as node[01:50], may stand for a name."""
    return pattern == name or ("[" in pattern and fnmatch.fnmatchcase(name, re.sub(r"\[.*?\]", "*", pattern)))


class File:
    """The keys of a YAML, JSON or INI file. One that cannot be read has none."""

    def __init__(self, loader: Any, path: str) -> None:
        self.keys: dict[str, list[Written]] = defaultdict(list)
        self.is_vaulted = False
        self._seen: set[tuple[int, tuple[str, ...]]] = set()
        try:
            text, self.is_vaulted = templating.read_text(loader, path)
        except (OSError, UnicodeError):
            return
        try:
            root = yaml.compose(text, _LOADER)
        except yaml.YAMLError:
            root = None
        if isinstance(root, (yaml.MappingNode, yaml.SequenceNode)):
            self._add_node(root, ())
        else:
            self._add_ini(text)

    def _add_node(self, node: yaml.Node, parents: tuple[str, ...]) -> None:
        # Aliases may repeat a node without end.
        if (id(node), parents[-2:]) in self._seen:
            return
        self._seen.add((id(node), parents[-2:]))
        if isinstance(node, yaml.SequenceNode):
            for item in node.value:
                self._add_node(item, parents or ("",))
        for key, value in pairs(node):
            self.keys[key.value].append(Written(parents, key.start_mark.line + 1, value))
            self._add_node(value, (*parents, key.value))

    def _add_ini(self, text: str) -> None:
        section = ["ungrouped"]
        for number, line in enumerate(map(str.strip, text.split("\n")), 1):
            if line.startswith("["):
                section = line[1:].partition("]")[0].split(":")
            elif not line or line[0] in "#;":
                continue
            elif section[1:] == ["vars"]:
                self.keys[line.partition("=")[0].strip()].append(Written((section[0], "vars"), number))
            elif len(section) == 1:
                host = re.sub(r":\d+$", "", line.split()[0])
                self.keys[host].append(Written((section[0], "hosts"), number))
                for name in re.findall(r"\s(\w+)=", line):
                    self.keys[name].append(Written((section[0], "hosts", host), number))


def pairs(node: yaml.Node | None) -> Iterator[tuple[yaml.ScalarNode, yaml.Node]]:
    """Return a mapping's keys and values. Of two with one name the later counts, so merged ones come first."""
    if not isinstance(node, yaml.MappingNode):
        return
    for key, value in sorted(node.value, key=lambda pair: pair[0].value != "<<"):
        if key.value == "<<":
            for merged in reversed(value.value) if isinstance(value, yaml.SequenceNode) else [value]:
                yield from pairs(merged)
        elif isinstance(key, yaml.ScalarNode):
            yield key, value


def shown(path: str) -> str:
    """Return a path as the user would type it."""
    absolute, here = Path(path).resolve(), Path.cwd()
    return str(absolute.relative_to(here) if absolute.is_relative_to(here) else absolute)
