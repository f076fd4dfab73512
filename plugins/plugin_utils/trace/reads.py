# SPDX-License-Identifier: Apache-2.0
"""Tells from a Jinja expression which variables it reads."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from jinja2 import nodes


class Read(NamedTuple):
    """One use of a variable."""

    name: str
    # The variable only decides whether the text is written, or which text.
    guard: bool = False
    # It is read through hostvars, so it may be another host's.
    elsewhere: bool = False
    # It is the argument of default(): unused if that variable is defined and, where unless_true is set, not empty.
    unless: str = ""
    unless_true: bool = False


Reads = frozenset[Read]
# What each of a template's own names, such as a loop's, stands for.
Scope = Mapping[str, Reads]

NOTHING: Reads = frozenset()


def as_guards(found: Iterable[Read]) -> Reads:
    """Return the same reads as those of a condition."""
    return frozenset(read._replace(guard=True) for read in found)


def reads(node: nodes.Node | None, scope: Scope) -> Reads:
    """Return what an expression reads."""
    match node:
        case None:
            return NOTHING
        case nodes.Name(name=name):
            return scope.get(name, frozenset({Read(name)}))
        case nodes.Const(value=str(start)) if start.startswith("ansible_"):
            # A fact's name is often put together, as in hostvars[host]['ansible_' + interface].
            return frozenset({Read(start)})
        case nodes.CondExpr():
            return as_guards(reads(node.test, scope)) | reads_of_all([node.expr1, node.expr2], scope)
        case nodes.Filter(name="ternary" | "ansible.builtin.ternary"):
            return as_guards(reads(node.node, scope)) | reads_of_all(node.args, scope)
        case nodes.Filter(name="default" | "d", node=nodes.Name(name=name), args=[fallback, *more]) if name not in scope:
            unless_true = bool(more or node.kwargs)
            return frozenset({Read(name), *(r._replace(unless=name, unless_true=unless_true) for r in reads(fallback, scope))})
    if (through_hostvars := _hostvars_read(node)) is not None:
        return frozenset({through_hostvars})
    if isinstance(name_node := variable_name(node), nodes.Const):
        return frozenset({Read(str(name_node.value))})
    return reads_of_all(node.iter_child_nodes(), scope)


def reads_of_all(several: Iterable[nodes.Node | None], scope: Scope) -> Reads:
    """Return what any of the expressions reads."""
    return NOTHING.union(*(reads(node, scope) for node in several))


def variable_name(node: nodes.Node) -> nodes.Expr | None:
    """Return the expression for the name, if the node is lookup('vars', NAME) or vars[NAME]."""
    if lookup_name(node) == "vars" and isinstance(node, nodes.Call) and len(node.args) > 1:
        return node.args[1]
    match node:
        case nodes.Getitem(node=nodes.Name(name="vars")):
            return node.arg
    return None


def computed_name(node: nodes.Node) -> nodes.Expr | None:
    """Return variable_name of what some filters begin with. It is sure to be evaluated, so it may be evaluated twice."""
    while isinstance(node, nodes.Filter) and node.node is not None:
        node = node.node
    return variable_name(node)


def lookup_name(node: nodes.Node) -> str:
    """Return the short name of the lookup that the node calls, if it calls one."""
    match node:
        case nodes.Call(node=nodes.Name(name="lookup" | "query" | "q"), args=[nodes.Const(value=str(plugin)), *_]):
            return plugin.removeprefix("ansible.builtin.")
    return ""


def _hostvars_read(node: nodes.Node) -> Read | None:
    match node:
        case (
            nodes.Getattr(node=nodes.Getitem(node=nodes.Name(name="hostvars"), arg=host), attr=name)
            | nodes.Getitem(node=nodes.Getitem(node=nodes.Name(name="hostvars"), arg=host), arg=nodes.Const(value=str(name)))
        ):
            return Read(name, elsewhere=not (isinstance(host, nodes.Name) and host.name == "inventory_hostname"))
        case (
            nodes.Filter(args=[nodes.Const(value="extract"), nodes.Name(name="hostvars"), key])
            | nodes.Filter(name="extract", args=[nodes.Name(name="hostvars"), key])
        ):
            first = key.items[0] if isinstance(key, nodes.List) and key.items else key
            return Read(str(first.value), elsewhere=True) if isinstance(first, nodes.Const) else None
    return None
