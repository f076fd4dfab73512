# SPDX-License-Identifier: Apache-2.0
"""The definitions and places that renderings refer to by number. internal/origin reads them."""

from __future__ import annotations

import functools
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

from .definitions import Found, entries
from .files import shown

# Who gave a definition: the user, the user again with the default's value, a role, or nobody yet.
USER, RESTATED, DEFAULT, STAND_IN = "user", "restated", "default", "stand-in"

_shown = functools.cache(shown)


class Trail(NamedTuple):
    """The definitions that some text was made from, and those that only decided on it."""

    sources: frozenset[int] = frozenset()
    guards: frozenset[int] = frozenset()

    def as_guard(self) -> Trail:
        """Return the trail of a condition that reads these."""
        return Trail(guards=self.sources | self.guards)


NO_TRAIL = Trail()


def joined(trails: Iterable[Trail]) -> Trail:
    """Return the trail of text that was made from all of these."""
    sources, guards = [*zip(*trails, strict=True)] or ((), ())
    return Trail(frozenset().union(*sources), frozenset().union(*guards))


class Tables:
    """Holds each definition and each place once, however many hosts share it."""

    def __init__(self) -> None:
        self.definitions: list[dict[str, Any]] = []
        self._definitions: dict[Hashable, int] = {}
        self._places: dict[tuple[str, int, bool, bool, Trail], int] = {}

    def definition(
        self, name: str, value: object, found: Found | None, vaulted: bool, about: Callable[[], dict[str, str]]
    ) -> int:
        """Return the number of a definition. What else is known about it is asked for only if it is new."""
        # One line of an inventory may stand for a range of hosts.
        key = (name, found.path, found.written.line) if found and name != "inventory_hostname" else (name, repr(value))
        if key not in self._definitions:
            self._definitions[key] = len(self.definitions)
            node, line = (found.written.node, found.written.line) if found else (None, 0)
            self.definitions.append(
                {
                    "variable": name,
                    "file": _shown(found.path) if found else "",
                    "line": line,
                    **about(),
                    "entries": [entry._asdict() for entry in entries(value, node, vaulted, line=line)],
                }
            )
        return self._definitions[key]

    def place(self, template: str, line: int, trail: Trail, literal: bool = False, secret: bool = False) -> int:
        """Return the number of a place in a template."""
        return self._places.setdefault((template, line, literal, secret, trail), len(self._places))

    def as_argument(self) -> dict[str, Any]:
        """Return the tables as the binary takes them."""
        places = [
            {"template": _shown(path), "line": line, "literal": literal, "secret": secret}
            | {"sources": sorted(trail.sources), "guards": sorted(trail.guards)}
            for path, line, literal, secret, trail in self._places
        ]
        return {"definitions": self.definitions, "places": places}
