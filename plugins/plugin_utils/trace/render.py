# SPDX-License-Identifier: Apache-2.0
"""Renders a template as the template module does, and cuts the result into pieces that each come from one place."""

from __future__ import annotations

import bisect
import contextlib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from jinja2 import TemplateSyntaxError, nodes

from .. import templating
from .compiler import Compiler, Edit
from .marks import CLOSE, NAME, OPEN, Mark, Walker
from .reads import NOTHING, Read, Reads, Scope, computed_name
from .tables import NO_TRAIL, Trail, joined
from .variables import Variables

_MARK = re.compile(f"{OPEN}([^{CLOSE}]*){CLOSE}")

Rendering = dict[str, Any]


@dataclass(eq=False)
class Template:
    """A template's text, and what compiling it has shown."""

    path: str
    text: str
    search_path: list[str]
    # The line of the file on which the text begins.
    first_line: int = 1
    is_vaulted: bool = False
    includes: bool = False
    reads_by_line: dict[int, Reads] = field(default_factory=dict)
    # The variables that a failing line has read by a computed name.
    computed_names: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        # Ansible takes such a line off before Jinja sees the text.
        has_header = self.text.startswith("#jinja2:")
        self.source = self.text.partition("\n")[2] if has_header else self.text
        self.first_line += has_header


class Renderer:
    """Renders templates for any number of hosts."""

    def __init__(self, loader: Any, compiler: Compiler) -> None:
        self._loader, self._compiler = loader, compiler
        self._templars: dict[Template, templating.FileTemplar] = {}
        self._marks: list[Mark] = []
        self._failing_lines: dict[tuple[Template, str], int] = {}

    def render(self, template: Template, values: Mapping[str, Any], variables: Variables, guards: Trail = NO_TRAIL) -> Rendering:
        """Return the pieces with their places, or else the failure. The guards are those of the whole file."""
        try:
            marked = self._text(template, values, "marked", self._marking(template, includes_too=True))
            if template.includes:
                # A filter may have worked on included text, marks and all.
                plain = self._text(template, values, "plain", lambda *_: None)
                if plain.rstrip("\n") != _MARK.sub("", marked).rstrip("\n"):
                    marked = self._text(template, values, "top", self._marking(template, includes_too=False))
        except Exception as error:  # a filter or a lookup may raise anything
            line = self._failing_line(template, values, error)
            computed = self._computed_reads(template, values, line)
            template.computed_names.update(read.name for read in computed)
            trail = variables.trail_of_reads(template.reads_by_line.get(line, NOTHING) | computed)
            return self.failure(error, template.path, line, trail, values, variables)
        return self._pieces(template, marked, variables, guards)

    def failure(
        self, error: Exception, path: str, line: int, trail: Trail, values: Mapping[str, Any], of: Variables
    ) -> Rendering:
        """Describe an error. Where variables cannot be templated themselves, the innermost of them takes the line's place."""
        tables = of.tracer.tables
        names = {tables.definitions[number]["variable"] for number in trail.sources | trail.guards}
        templar = templating.templar(self._loader)
        failing = [of.trail(n) for n in sorted(names & values.keys()) if _fails(templating.evaluate, templar, values[n], values)]
        trail = min(failing, key=lambda found: len(found.sources | found.guards), default=trail)
        return {"failure": {"message": templating.cause_of(error), "place": tables.place(path, line, trail)}}

    def _text(self, template: Template, values: Mapping[str, Any], key: object, change: Callable[..., None]) -> str:
        if template not in self._templars:
            self._templars[template] = templating.FileTemplar(self._loader, template.search_path)
        with self._compiler.editing(Edit((template, key), template.source, change)):
            return self._templars[template].render(template.text, values)

    def _marking(self, template: Template, includes_too: bool) -> Callable[[nodes.Template, str | None], None]:
        def mark(tree: nodes.Template, included: str | None) -> None:
            if included is None:
                Walker(template.path, self._marks, template.first_line, by_line=template.reads_by_line).body(tree.body)
            elif includes_too:
                template.includes = True
                Walker(included, self._marks).body(tree.body)

        return mark

    def _pieces(self, template: Template, marked: str, variables: Variables, outermost: Trail) -> Rendering:
        first, *rest = _MARK.split(marked)
        place = variables.tracer.tables.place
        places = [place(template.path, template.first_line, Trail())]
        scopes: list[tuple[Scope, Reads]] = []
        trails: dict[Reads, Trail] = {}
        for text in rest[::2]:
            number, *names = text.split(NAME)
            mark = self._marks[int(number)]
            found = mark.reads.union(map(Read, names)) if names else mark.reads
            if mark.ends_include:
                scopes.pop()
            for scope, guards in reversed(scopes):
                found = guards.union(*(_in_scope(read, scope) for read in found))
            if mark.scope is not None:
                scopes.append((mark.scope, mark.reads))
            if found not in trails:
                trails[found] = joined([variables.trail_of_reads(found), outermost])
            places.append(place(mark.template, mark.line, trails[found], mark.literal, template.is_vaulted))
        return {"pieces": [first, *rest[1::2]], "places": places}

    def _failing_line(self, template: Template, values: Mapping[str, Any], error: Exception) -> int:
        """Find the first line that cannot be rendered. Ansible's errors do not tell it, so ever less of the template is tried."""
        cause = templating.root_of(error)
        if isinstance(cause, TemplateSyntaxError) and not template.reads_by_line:
            return cause.lineno + template.first_line - 1

        def fails(last: int) -> bool:
            return _fails(self._text, template, values, last, lambda tree, included: None if included else _cut(tree, last))

        if (template, str(cause)) not in self._failing_lines:
            lines = range(1, template.source.count("\n") + 2)
            self._failing_lines[template, str(cause)] = bisect.bisect_left(lines[:-1], True, key=fails) + template.first_line
        return self._failing_lines[template, str(cause)]

    def _computed_reads(self, template: Template, values: Mapping[str, Any], line: int) -> Reads:
        """Return the variables that a line reads by a computed name, by having it write each name in place of the value."""
        last = line - template.first_line + 1

        def write_names(tree: nodes.Template, _: str | None) -> None:
            _cut(tree, last)
            for output in tree.find_all(nodes.Output):
                names = [name for child in output.nodes if child.lineno == last and (name := computed_name(child))]
                ends = [nodes.TemplateData(end, lineno=last) for end in (OPEN, CLOSE)]
                output.nodes = [part for name in names for part in (ends[0], name, ends[1])]

        with contextlib.suppress(Exception):
            return frozenset(map(Read, _MARK.findall(self._text(template, values, ("names", last), write_names))))
        return NOTHING


def _in_scope(read: Read, scope: Scope) -> Reads:
    """Return what an included template reads by a name, which may be one of the including template."""
    return frozenset(outer._replace(guard=outer.guard or read.guard) for outer in scope.get(read.name, {read}))


def _cut(node: nodes.Node, last: int) -> None:
    for name in ("body", "elif_", "else_", "nodes"):
        if isinstance(children := getattr(node, name, None), list):
            children[:] = [child for child in children if child.lineno <= last]
            for child in children:
                _cut(child, last)


def _fails(work: Callable[..., object], *arguments: object) -> bool:
    try:
        work(*arguments)
    except Exception:
        return True
    return False
