# SPDX-License-Identifier: Apache-2.0
"""Follows a variable through those that define it, down to the definitions that it is made from."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from .definitions import Finder, Found, as_written
from .expressions import Expression, expressions, is_template
from .precedence import Layer
from .reads import Read
from .tables import DEFAULT, RESTATED, STAND_IN, USER, Tables, Trail, joined

# What Ansible derives from the inventory has no definition of its own.
MAGIC = frozenset({"hostvars", "groups", "group_names", "vars", "omit", "inventory_dir", "ansible_play_hosts", "play_hosts"})


@dataclass
class Tracer:
    """What all hosts share."""

    finder: Finder
    inventories: list[str]
    # Tells whether a file holds a role's own variables.
    is_default: Callable[[str], bool]
    # The variables of the hosts that a template may read through hostvars.
    peers: Callable[[], Iterable[Variables]]
    # Facts are missing, or stand-ins, since no host has been asked.
    lacks_facts: bool = False
    tables: Tables = field(default_factory=Tables)

    def __post_init__(self) -> None:
        # Hosts share the objects that a file was loaded as. Keeping each object keeps its id in use.
        self._expressions: dict[int, tuple[object, list[Expression]]] = {}
        self._positions: dict[tuple[str, int], tuple[object, Found | None]] = {}
        self.elsewhere = functools.cache(lambda name: joined(peer.trail(name) for peer in self.peers()))

    def expressions(self, value: object) -> list[Expression]:
        """Return the templates in a value."""
        if id(value) not in self._expressions:
            self._expressions[id(value)] = value, list(expressions(value))
        return self._expressions[id(value)][1]

    def by_position(self, name: str, value: object) -> Found | None:
        """Find the definition that a value was loaded from."""
        if (name, id(value)) not in self._positions:
            self._positions[name, id(value)] = value, self.finder.by_position(name, value)
        return self._positions[name, id(value)][1]


@dataclass
class Variables:
    """One host's variables, not yet templated, at one point of a play."""

    tracer: Tracer
    raw: Mapping[str, Any]
    # Returns the files that may define a variable, the strongest first.
    layers: Callable[[str], Iterable[Layer]]
    defaults: Mapping[str, Any] = field(default_factory=dict)
    stand_ins: Mapping[str, Any] = field(default_factory=dict)
    # It starts with the variables whose values are results, such as facts and a loop's item.
    trails: dict[str, Trail] = field(default_factory=dict)

    def trail(self, name: str) -> Trail:
        """Return the definitions that a variable is made from, its own among them."""
        if name not in self.trails:
            self.trails[name] = Trail()  # it may be defined by itself
            self.trails[name] = self._follow(name)
        return self.trails[name]

    def trail_of_reads(self, found: Iterable[Read]) -> Trail:
        """Return the definitions behind what an expression reads."""
        trails = []
        for read in found:
            if not self._is_unused(read):
                trail = self.trail(read.name)
                trail = joined([trail, self.tracer.elsewhere(read.name)]) if read.elsewhere else trail
                trails.append(trail.as_guard() if read.guard else trail)
        return trails[0] if len(trails) == 1 else joined(trails)

    def trail_of_value(self, value: object) -> Trail:
        """Return the definitions behind the templates in a value."""
        return self.trail_of_reads(read for found in self.tracer.expressions(value) for read in found.reads)

    def _is_unused(self, read: Read) -> bool:
        if read.unless not in self.raw:
            return False
        first = self.raw[read.unless]
        # A template may come out empty or undefined, but a list of templates does not.
        is_known = isinstance(first, (list, Mapping)) or not self.tracer.expressions(first)
        return is_known and (not read.unless_true or bool(first))

    def _follow(self, name: str) -> Trail:
        tracer, value = self.tracer, self.raw.get(name)
        is_missing_fact = tracer.lacks_facts and name.startswith("ansible_") and name not in self.raw
        if is_missing_fact or (name in self.stand_ins and value is self.stand_ins[name]):
            return Trail(frozenset({tracer.tables.definition(name, value, None, False, lambda: {"level": STAND_IN})}))
        if name in MAGIC or name not in self.raw:
            return Trail()
        if name == "inventory_hostname":
            found = tracer.finder.host(str(value), reversed(tracer.inventories))
        else:
            found = tracer.by_position(name, value) or tracer.finder.by_precedence(name, value, self.layers(name))
        vaulted = found is not None and tracer.finder.file(found.path).is_vaulted
        written = as_written(found, value)
        own = tracer.tables.definition(name, written, found, vaulted, lambda: self._about(name, found))
        if not tracer.expressions(written):
            return Trail(frozenset({own}))
        beneath = self.trail_of_value(written)
        return beneath._replace(sources=beneath.sources | {own})

    def _about(self, name: str, found: Found | None) -> dict[str, str]:
        default_form = "" if self.defaults.get(name) is None else _form(self.defaults[name])
        return {"level": self._level(name, found), "form": _form(self.raw[name]), "default_form": default_form}

    def _level(self, name: str, found: Found | None) -> str:
        # Nobody can edit a gathered fact, so the variable that uses it counts first.
        is_gathered = name.startswith("ansible_") and name.removeprefix("ansible_") in self.raw.get("ansible_facts", {})
        if self.tracer.is_default(found.path) if found else is_gathered:
            return DEFAULT
        return RESTATED if name in self.defaults and self.defaults[name] == self.raw[name] else USER


def _form(value: object) -> str:
    """Return what kind of YAML node a value is. A template may give any."""
    if isinstance(value, Mapping):
        return "mapping"
    if isinstance(value, list):
        return "list of mappings" if any(isinstance(item, Mapping) for item in value) else "list"
    return "" if is_template(value) else "scalar"
