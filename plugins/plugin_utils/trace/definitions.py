# SPDX-License-Identifier: Apache-2.0
"""Finds a variable's winning definition, and lists the entries in it with their lines."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import yaml

from .. import templating
from .expressions import expression, is_template
from .files import File, Written, is_host, pairs
from .precedence import Layer


class Found(NamedTuple):
    """Where a definition stands."""

    path: str
    written: Written


class Entry(NamedTuple):
    """A key or a value in a definition, or a part of one that is not a template."""

    key: str
    text: str
    line: int
    secret: bool
    partial: bool = False


class Finder:
    """Looks definitions up. It reads each file once."""

    def __init__(self, loader: Any) -> None:
        self.file = functools.cache(functools.partial(File, loader))

    def by_position(self, name: str, value: object) -> Found | None:
        """Find the definition by the position that Ansible has kept with the value. Not every value has one."""
        path, line = templating.position(value)
        for written in reversed(self.file(path).keys.get(name, [])) if path else []:
            first, last = (written.node.start_mark.line + 1, written.node.end_mark.line + 1) if written.node else (0, 0)
            if first <= line <= last or line == written.line:
                return Found(path, written)
        return None

    def by_precedence(self, name: str, value: object, layers: Iterable[Layer]) -> Found | None:
        """Find the strongest definition that can have given the value."""
        for path, below in layers:
            for written in reversed(self.file(path).keys.get(name, [])):
                if written.is_below(below) and _may_give(written, value):
                    return Found(path, written)
        return None

    def host(self, name: str, inventories: Iterable[str]) -> Found | None:
        """Find a host's first entry in the inventory."""
        for path in inventories:
            keys = self.file(path).keys
            for key in [name] if name in keys else [key for key in keys if is_host(key, name)]:
                if written := next((written for written in keys[key] if written.parents[-1:] == ("hosts",)), None):
                    return Found(path, written._replace(node=None))
        return None


def is_fact(written: Written) -> bool:
    """Tell whether the definition is an argument of set_fact, so that the variable holds its result."""
    return bool(written.parents) and written.parents[-1].endswith("set_fact")


def _may_give(written: Written, value: object) -> bool:
    node = written.node
    if node is None or node.tag == "!vault" or (is_fact(written) and is_template(_text_of(node))):
        return True
    if isinstance(node, yaml.ScalarNode):
        return node.value == value or (not node.style and _plain_value(node.value) == value)
    if isinstance(node, yaml.SequenceNode):
        return isinstance(value, list) and len(value) == len(node.value)
    return isinstance(value, Mapping) and {key.value for key, _ in pairs(node)} <= set(map(str, value))


@functools.cache
def _plain_value(text: str) -> object:
    try:
        return yaml.safe_load(text)
    except (yaml.YAMLError, ValueError):
        return text


def _text_of(node: yaml.Node) -> str:
    return node.value if isinstance(node, yaml.ScalarNode) else ""


def as_written(found: Found | None, value: object) -> object:
    """Return the template that set_fact made the value of, and else the value."""
    if found and found.written.node and is_fact(found.written) and is_template(_text_of(found.written.node)):
        return _text_of(found.written.node)
    return value


def entries(value: object, node: yaml.Node | None, secret: bool, key: str = "", line: int = 0) -> Iterator[Entry]:
    """Return what a value is made of. The node, if there is one, gives the lines."""
    if isinstance(value, Mapping):
        written = {name.value: (name.start_mark.line + 1, member) for name, member in pairs(node)}
        for name, member in value.items():
            at, child = written.get(str(name), (line, None))
            if isinstance(member, (Mapping, list)):
                yield Entry(str(name), "", at, secret)
            yield from entries(member, child, secret, str(name), at)
    elif isinstance(value, (list, tuple)):
        items = node.value if isinstance(node, yaml.SequenceNode) and len(node.value) == len(value) else [None] * len(value)
        for member, item in zip(value, items, strict=True):
            yield from entries(member, item, secret, "", item.start_mark.line + 1 if item else line)
    elif templating.is_vaulted(value):
        yield Entry(key, templating.decrypted(value), line, True)
    elif isinstance(node, yaml.ScalarNode) and node.style == "|":
        for number, text in enumerate(str(value).split("\n"), node.start_mark.line + 2):
            yield from _parts(text, secret, "", number)
    else:
        yield from _parts("" if value is None else str(value), secret, key, line)


def _parts(text: str, secret: bool, key: str, line: int) -> list[Entry]:
    if not is_template(text):
        return [Entry(key, text, line, secret)]
    found = expression(text)
    if found.fetches_secret:
        return [Entry(key, "", line, True)]
    return [Entry(key, literal, line, secret, partial=True) for literal in found.literals or ([""] if key else [])]
