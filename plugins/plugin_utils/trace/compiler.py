# SPDX-License-Identifier: Apache-2.0
"""Steps in where Jinja compiles a template, whichever of its environments Ansible uses."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from jinja2 import Environment, nodes

_COMPILE = Environment.compile


class Edit(NamedTuple):
    """How to change one template, and those that it includes. A change gets the tree and, for an included one, its file."""

    key: Hashable
    source: str
    change: Callable[[nodes.Template, str | None], None]


class Compiler:
    """Applies an edit, and compiles no text twice. Ansible compiles on every use, which takes most of a rendering's time."""

    def __init__(self) -> None:
        self._edit: Edit | None = None
        self._code: dict[Hashable, Any] = {}
        self._includers: list[Environment] = []

    @contextmanager
    def installed(self) -> Iterator[Compiler]:
        """Take Jinja's place. An action has its process to itself."""
        Environment.compile = lambda *arguments, **options: self._compile(*arguments, **options)  # type: ignore[method-assign]
        try:
            yield self
        finally:
            Environment.compile = _COMPILE  # type: ignore[method-assign]

    @contextmanager
    def editing(self, edit: Edit) -> Iterator[None]:
        """Apply an edit to what is compiled meanwhile."""
        self._edit = edit
        try:
            yield
        finally:
            self._edit = None
            # An environment keeps the templates that it has included, edits and all.
            while self._includers:
                if (cache := self._includers.pop().cache) is not None:
                    cache.clear()

    def _compile(self, environment: Environment, source: Any, name: Any = None, filename: Any = None, **options: Any) -> Any:
        if options or not isinstance(source, str):
            return _COMPILE(environment, source, name, filename, **options)
        if name is not None:
            self._includers.append(environment)
        edit = self._edit if self._edit and (name is not None or source == self._edit.source) else None
        # A #jinja2: line may change how the same text is read.
        syntax = (type(environment), environment.variable_start_string, environment.trim_blocks, environment.lstrip_blocks)
        key = (source, filename, syntax, edit and edit.key)
        if key not in self._code:
            tree = environment.parse(source, name, filename)
            if edit:
                edit.change(tree, filename)
            tree.set_environment(environment)
            self._code[key] = _COMPILE(environment, tree, name, filename)
        return self._code[key]
