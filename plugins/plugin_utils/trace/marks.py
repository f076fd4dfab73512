# SPDX-License-Identifier: Apache-2.0
"""Puts a mark before each piece of text that a template writes, and notes what that piece reads.

Text that the template captures, as a macro or a {% set %} block does, gets no marks: a filter might work on it.
It counts as part of the expression that writes it in the end.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from jinja2 import nodes

from .reads import NOTHING, Read, Reads, Scope, as_guards, computed_name, reads, reads_of_all

# Unicode's noncharacters, which no text is meant to hold. A mark is OPEN, its number, any computed names, and CLOSE.
OPEN, NAME, CLOSE = "\ufdd0", "\ufdd1", "\ufdd2"


@dataclass(frozen=True)
class Mark:
    """A place in a template that writes text."""

    template: str
    line: int
    reads: Reads
    # The text is the template's own, and may go on over several of its lines.
    literal: bool = False
    # An include begins here, with these names of the including template. The next mark with ends_include closes it.
    scope: Scope | None = None
    ends_include: bool = False


@dataclass
class Walker:
    """Goes through one template's statements. Without a list of marks it only collects what they read."""

    template: str = ""
    marks: list[Mark] | None = None
    first_line: int = 1
    scope: dict[str, Reads] = field(default_factory=dict)
    # What each line reads, be it in a statement or in an output.
    by_line: dict[int, Reads] = field(default_factory=dict)

    def body(self, statements: list[nodes.Node], guards: Reads = NOTHING) -> Reads:
        """Mark the statements in place, and return what their output reads."""
        found = NOTHING
        marked: list[nodes.Node] = []
        for statement in statements:
            own = self._statement(statement, guards)
            found |= own
            match statement:
                case nodes.Include():
                    begin = self._marking(statement, guards, scope=dict(self.scope))
                    marked += [begin, statement, self._marking(statement, NOTHING, ends_include=True)]
                case nodes.FilterBlock() | nodes.CallBlock():
                    marked += [self._marking(statement, own), statement]
                case _:
                    marked.append(statement)
        if self.marks is not None:
            statements[:] = marked
        return found

    def _statement(self, node: nodes.Node, guards: Reads) -> Reads:
        match node:
            case nodes.Output():
                return self._output(node, guards)
            case nodes.If():
                found = NOTHING
                for branch in [node, *node.elif_]:
                    guards |= as_guards(self._reads(branch.test))
                    found |= self.body(branch.body, guards)
                return found | self.body(node.else_, guards)
            case nodes.For():
                items = self._reads(node.iter)
                local = {**dict.fromkeys(_targets(node.target), items), "loop": NOTHING}
                guards |= as_guards(items | reads(node.test, {**self.scope, **local}))
                return self._within(local, node.body, guards) | self.body(node.else_, guards)
            case nodes.With():
                pairs = zip(node.targets, node.values, strict=True)
                return self._within({n: self._reads(value) for to, value in pairs for n in _targets(to)}, node.body, guards)
            case nodes.Block() | nodes.Scope() | nodes.ScopedEvalContextModifier():
                return self.body(node.body, guards)
            case nodes.FilterBlock(filter=around) | nodes.CallBlock(call=around):
                return self._captured(node.body) | self._reads(around) | guards
            case nodes.Assign(target=nodes.NSRef(name=name)):
                self.scope[name] = self.scope.get(name, NOTHING) | self._reads(node.node) | guards
            case nodes.Assign():
                self._assign(_targets(node.target), self._reads(node.node), guards)
                self._note_additions(node.node)
            case nodes.AssignBlock():
                self._assign(_targets(node.target), self._captured(node.body), guards)
            case nodes.Macro():
                parameters = dict.fromkeys((argument.name for argument in node.args), NOTHING)
                self.scope[node.name] = self._captured(node.body, parameters) | reads_of_all(node.defaults, self.scope)
            case nodes.ExprStmt():
                self._note_additions(node.node)
        return NOTHING

    def _output(self, node: nodes.Output, guards: Reads) -> Reads:
        found, marked = NOTHING, []
        for child in node.nodes:
            self._note_additions(child)
            child_reads = self._reads(child) | guards
            found |= child_reads
            marked += [*self._mark(child, child_reads), child]
        node.nodes = marked
        return found

    def _marking(self, at: nodes.Node, found: Reads, scope: Scope | None = None, ends_include: bool = False) -> nodes.Output:
        return nodes.Output(self._mark(at, found, scope, ends_include), lineno=at.lineno)

    def _mark(self, at: nodes.Node, found: Reads, scope: Scope | None = None, ends_include: bool = False) -> list[nodes.Expr]:
        if self.marks is None:
            return []
        self.marks.append(Mark(self.template, self._line(at), found, isinstance(at, nodes.TemplateData), scope, ends_include))
        mark: list[nodes.Expr] = [nodes.TemplateData(f"{OPEN}{len(self.marks) - 1}", lineno=at.lineno)]
        if (name := computed_name(at)) is not None:
            mark += [nodes.TemplateData(NAME, lineno=at.lineno), name]
        return [*mark, nodes.TemplateData(CLOSE, lineno=at.lineno)]

    def _line(self, node: nodes.Node) -> int:
        # A filter's own line is that of its name, which may be below the start of the expression.
        return min(part.lineno for part in (node, *node.find_all(nodes.Expr)) if part.lineno) + self.first_line - 1

    def _reads(self, node: nodes.Node) -> Reads:
        found = reads(node, self.scope)
        self.by_line[self._line(node)] = self.by_line.get(self._line(node), NOTHING) | found
        return found

    def _within(self, local: Scope, statements: list[nodes.Node], guards: Reads) -> Reads:
        shadowed = {name: self.scope[name] for name in local if name in self.scope}
        self.scope.update(local)
        found = self.body(statements, guards)
        self.scope = {name: value for name, value in self.scope.items() if name not in local} | shadowed
        return found

    def _captured(self, statements: list[nodes.Node], local: Scope | None = None) -> Reads:
        return Walker(first_line=self.first_line, scope={**self.scope, **(local or {})}, by_line=self.by_line).body(statements)

    def _assign(self, names: Iterable[str], found: Reads, guards: Reads) -> None:
        for name in names:
            # Under a condition the earlier value may stay.
            earlier = self.scope.get(name, frozenset({Read(name)})) if guards else NOTHING
            self.scope[name] = earlier | found | guards

    def _note_additions(self, node: nodes.Node) -> None:
        match node:
            case nodes.Call(node=nodes.Getattr(node=nodes.Name(name=name), attr="append" | "extend" | "insert" | "update")):
                self.scope[name] = self._reads(node)


def _targets(node: nodes.Node) -> list[str]:
    return [part.name for part in (node, *node.find_all(nodes.Name)) if isinstance(part, nodes.Name)]
