# SPDX-License-Identifier: Apache-2.0
"""What can be told about a variable's value before it is templated."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from jinja2 import Environment, TemplateSyntaxError, nodes

from .marks import Walker
from .reads import NOTHING, Reads, lookup_name, variable_name

_PARSER = Environment(extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"])
_OTHER_FILES = (nodes.Include, nodes.Import, nodes.FromImport, nodes.Extends)
# The lookups that exist to fetch a secret, be they Ansible's own or a collection's.
_SECRET_LOOKUP = re.compile("passw|vault|secret|sops|keyring|bitwarden|lastpass|conjur|ssm")


class Expression(NamedTuple):
    """One string, which may hold templates."""

    reads: Reads = NOTHING
    # Every name that it might need, its own among them.
    names: frozenset[str] = frozenset()
    # The parts that stand in it as they will be written.
    literals: tuple[str, ...] = ()
    # It reads variables that it does not name.
    is_open: bool = False
    fetches_secret: bool = False


def is_template(value: object) -> bool:
    """Tell whether a value is a string with Jinja in it."""
    return isinstance(value, str) and ("{{" in value or "{%" in value)


@functools.cache
def expression(text: str) -> Expression:
    """Take a template apart. One with a syntax error is plain text: rendering it will tell the error."""
    try:
        tree = _PARSER.parse(text)
    except TemplateSyntaxError:
        return Expression(literals=(text,))
    every = list(tree.find_all(nodes.Expr))
    lookups = {lookup_name(node) for node in every}
    computed = [name for node in every if (name := variable_name(node)) is not None]
    found = Walker().body(tree.body)
    return Expression(
        reads=found,
        names=frozenset({node.name for node in every if isinstance(node, nodes.Name)} | {read.name for read in found}),
        literals=tuple(_literals(tree)),
        is_open=bool(computed or lookups & {"template", "varnames"} or any(tree.find_all(_OTHER_FILES))),
        fetches_secret=any(map(_SECRET_LOOKUP.search, lookups)),
    )


def _literals(node: nodes.Node) -> Iterator[str]:
    match node:
        case nodes.TemplateData(data=text) | nodes.Const(value=str(text)):
            yield str(text)
        case nodes.Const(value=int(number) | float(number)):
            yield str(number)
    for child in node.iter_child_nodes(exclude=("test", "arg")):
        yield from _literals(child)


def expressions(value: Any) -> Iterator[Expression]:
    """Return the templates anywhere in a value."""
    if isinstance(value, (Mapping, list, tuple)):
        for member in value.values() if isinstance(value, Mapping) else value:
            yield from expressions(member)
    elif is_template(value):
        yield expression(str(value))
