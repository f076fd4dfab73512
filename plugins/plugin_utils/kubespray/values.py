# SPDX-License-Identifier: Apache-2.0
"""Templates variables one by one, so that what many hosts share is worked out once. Ansible starts afresh on every use."""

from __future__ import annotations

import ast
import contextlib
import functools
import json
import re
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from .. import templating
from ..internals import HAS_DATA_TAGS, untemplated
from ..trace.expressions import Expression, is_template
from ..trace.tables import STAND_IN
from ..trace.variables import MAGIC, Variables

# These are the same for every host, and too large to look through.
_SHARED = frozenset({"hostvars", "groups"})
# A lookup may read any variable.
_LOOKUPS = frozenset({"lookup", "query", "q", "vars"})
_ONE_VARIABLE = re.compile(r"\{\{\s*\w+\s*\}\}")
_ENDS_AS_TEXT = re.compile(r"\|\s*(string|to_(nice_)?(json|yaml))\b[^|]*\}\}\s*$")
# From 2.19 on, a list with an undefined item is undefined as a whole, so select() must get the items one by one.
_LISTED_TO_SELECT = re.compile(r"\|\s*list\s*(?=\|\s*(select|reject))")


class Evaluator:
    """What all hosts share: the templar, and the results so far."""

    def __init__(self, loader: Any, wants_text: bool) -> None:
        self._templar = templating.templar(loader)
        self._imitates = wants_text and HAS_DATA_TAGS
        self.results: dict[Hashable, Any] = {}
        self._kept: dict[int, object] = {}

    def identity(self, value: object) -> Hashable:
        """Return something that is equal only for equal values."""
        if value is None or isinstance(value, (str, int, float)):
            return type(value), value
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            return tuple(value)
        return id(self._kept.setdefault(id(value), value))

    def template(self, value: Any, values: Mapping[str, Any]) -> Any:
        """Return a value with its templates rendered."""
        if isinstance(value, Mapping):
            return {key: self.template(member, values) for key, member in value.items()}
        if isinstance(value, list):
            return [self.template(member, values) for member in value]
        if not is_template(value):
            return value
        if self._imitates and _LISTED_TO_SELECT.search(value):
            value = templating.trusted(_LISTED_TO_SELECT.sub("", value))
        result = templating.evaluate(self._templar, value, values)
        if self._imitates and not _ONE_VARIABLE.fullmatch(value) and not _ENDS_AS_TEXT.search(value):
            result = _as_before_native_types(result)
        return untemplated({"": result})[""] if is_template(result) else result


def _as_before_native_types(result: Any) -> Any:
    """Give what ansible-core 2.18 gives: text, unless the text looks like a list, a mapping or a truth value.

    https://github.com/ansible/ansible/blob/v2.16.3/lib/ansible/template/native_helpers.py
    """
    if result is None:
        return ""
    if isinstance(result, (int, float)) and not isinstance(result, bool):
        return str(result)
    if isinstance(result, str) and (result.startswith(("[", "{")) or result in ("True", "False")):
        for read in (ast.literal_eval, json.loads):
            with contextlib.suppress(ValueError, SyntaxError):
                return read(result)
    return result


class Values:
    """One host's variables at one point of a play. `templated` fills with results as they are needed."""

    def __init__(self, evaluator: Evaluator, variables: Variables, left_out: set[str]) -> None:
        self._evaluator, self.variables = evaluator, variables
        self.templated = dict(variables.raw)
        # The names that have been needed so far.
        self.needed: dict[str, Hashable] = {}
        # It collects the user's variables that need a fact for which there is no stand-in.
        self._left_out = left_out

    def of(self, value: Any) -> Any:
        """Return a value with its templates rendered."""
        found = self.variables.tracer.expressions(value)
        if not found:
            return value
        key = self._evaluator.identity(value), *(self.need(each.names) for each in found)
        results = self._evaluator.results
        if key not in results or any(each.is_open for each in found):
            try:
                results[key] = self._evaluator.template(value, self.for_templar(*found))
            except Exception as error:  # a filter or a lookup may raise anything
                results[key] = error
        if isinstance(results[key], Exception):
            raise results[key]
        return results[key]

    def for_templar(self, *templates: Expression) -> Mapping[str, Any]:
        """Return the variables that the templates may read. From 2.19 on, each one that is passed takes time."""
        if any(each.is_open for each in templates) or not _LOOKUPS.isdisjoint(self.needed):
            return self.templated
        return {name: self.templated[name] for name in self.needed if name in self.templated}

    def get(self, name: str, default: Any = None) -> Any:
        """Return a variable's value, or the default if it has none or cannot be templated."""
        self.need([name])
        value = self.templated.get(name, default)
        return default if self.variables.tracer.expressions(value) else value

    def works_without(self, name: str, value: Any) -> bool:
        """Tell whether a value could be templated if the user had not set a variable."""
        raw, defaults = {**self.variables.raw}, self.variables.defaults
        if name in MAGIC or raw.pop(name) is defaults.get(name):
            return False
        raw.update({name: defaults[name]} if name in defaults else {})
        try:
            Values(self._evaluator, replace(self.variables, raw=raw), set()).of(value)
        except Exception:
            return False
        return True

    def holds(self, condition: Any) -> bool:
        """Tell whether one of a task's conditions holds."""
        return bool(self.of(as_template(condition)))

    def need(self, names: Iterable[str]) -> tuple[Hashable, ...]:
        """Template these variables, and return their identities."""
        for name in names:
            if name not in self.needed:
                self.needed[name] = None  # it may be defined by itself
                if name in self.templated and name not in _SHARED:
                    self.needed[name] = self._template(name)
        return tuple(self.needed[name] for name in names)

    def _template(self, name: str) -> Hashable:
        try:
            self.templated[name] = self.of(self.templated[name])
        except Exception as error:
            if not self._needs_a_fact(name):
                # It stays as it is written, and fails a template only if that really uses it.
                return self._evaluator.identity(error)
            self._left_out.add(name)
            del self.templated[name]
            if name not in self.variables.defaults:
                return None
            self.templated[name] = self.variables.defaults[name]
            with contextlib.suppress(Exception):
                self.templated[name] = self.of(self.templated[name])
        return self._evaluator.identity(self.templated[name])

    def _needs_a_fact(self, name: str) -> bool:
        variables = self.variables
        if variables.raw[name] is variables.defaults.get(name) or variables.tracer.is_default(
            templating.position(variables.raw[name])[0]
        ):
            return False
        trail = variables.trail(name)
        return any(variables.tracer.tables.definitions[number]["level"] == STAND_IN for number in trail.sources | trail.guards)


@functools.cache
def as_template(condition: str | bool) -> str:
    """Return a template that gives a condition's truth."""
    return templating.trusted(f"{{{{ true if ({condition}) else false }}}}")
