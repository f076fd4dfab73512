# SPDX-License-Identifier: Apache-2.0
"""Goes through kubespray's steps for one host, on the controller, and keeps the files that they would write."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .. import templating
from ..trace.expressions import expression
from ..trace.precedence import Layer, Precedence
from ..trace.render import Renderer, Rendering, Template
from ..trace.tables import Trail, joined
from ..trace.variables import Tracer, Variables
from .tree import Role, Step, Tree
from .values import Evaluator, Values, as_template


@dataclass
class Stage:
    """What the rehearsals of all hosts share."""

    tree: Tree
    tracer: Tracer
    precedence: Precedence
    evaluator: Evaluator
    renderer: Renderer
    # These are stronger than all that a role or the inventory sets.
    extra_vars: dict[str, Any]
    templates: dict[object, Template] = field(default_factory=dict)


class Rehearsal:
    """One host's way through the roles."""

    def __init__(self, stage: Stage, host: Any, inventory: Mapping[str, Any], stand_ins: Mapping[str, Any]) -> None:
        self._stage, self._host, self._stand_ins = stage, host, stand_ins
        # Ansible's own ansible_facts is there even if it is empty.
        self._inventory = {**stand_ins, **inventory, **{name: stand_ins[name] for name in {"ansible_facts"} & stand_ins.keys()}}
        self._given = inventory.keys()
        self.facts: dict[str, Any] = {}
        self._trails: dict[str, Trail] = {}
        # A fact that could not be set fails the files that need it. One that only a real run can set leaves them unchecked.
        self._failed: dict[str, Rendering] = {}
        self._unknown: set[str] = set()
        self.files: list[Rendering] = []
        self.left_out: set[str] = set()
        self.unrendered: list[str] = []

    def values(self, role: Role, local: Mapping[str, Any] | None = None, trails: Mapping[str, Trail] | None = None) -> Values:
        """Return the variables that a task of the role sees now."""
        stage = self._stage
        kept = {name: role.defaults[name] for name in self._stand_ins if name in role.defaults and name not in self._given}
        raw = {**role.defaults, **self._inventory, **kept, **role.variables, **(local or {}), **self.facts, **stage.extra_vars}
        known = {name: trail for name, trail in {**self._trails, **(trails or {})}.items() if name not in stage.extra_vars}
        variables = Variables(stage.tracer, raw, functools.partial(self._layers, role), role.defaults, self._stand_ins, known)
        return Values(stage.evaluator, variables, self.left_out)

    def play(self, role: Role) -> None:
        """Take each of the role's steps."""
        for step in role.steps:
            if step.module == "set_fact":
                self._set_facts(step, self.values(role, step.variables))
            elif step.module == "include_vars":
                self._include_vars(step, self.values(role, step.variables))
            else:
                self._write_files(step, role)

    def _layers(self, role: Role, name: str) -> list[Layer]:
        if name in self._stage.extra_vars:
            return [Layer(path) for path in templating.extra_vars_files()]
        if name in self._given and name not in role.variables:
            return self._inventory_layers
        return [Layer(role.files[name])] if name in role.files else []

    @functools.cached_property
    def _inventory_layers(self) -> list[Layer]:
        return self._stage.precedence.of_host(self._host)

    def _needs_a_run(self, value: object) -> bool:
        return any(not self._stage.tree.registered.isdisjoint(found.names) for found in self._stage.tracer.expressions(value))

    def _set_facts(self, step: Step, values: Values) -> None:
        facts = {name: value for name, value in step.arguments.items() if name != "cacheable"}
        if any(self._needs_a_run(part) for part in (step.arguments, *map(as_template, step.conditions))):
            self._unknown.update(facts)
            return
        value = None
        try:
            if all(values.holds(condition) for condition in step.conditions):
                for name, value in facts.items():
                    self.facts[name], self._trails[name] = values.of(value), values.variables.trail_of_value(value)
        except Exception as error:  # a filter or a lookup may raise anything
            failure = self._failure(error, step, values, value or [as_template(condition) for condition in step.conditions])
            self._failed.update(dict.fromkeys(facts, failure) if failure else {})
            self._unknown.update(facts)

    def _include_vars(self, step: Step, values: Values) -> None:
        """Load the role's variables for the host's distribution."""
        terms = values.of(step.task["with_first_found"])
        names = [name for term in terms for name in (term["files"] if isinstance(term, Mapping) else [term])]
        for path in [path for name in names if (path := step.role_dir / "vars" / name).is_file()][:1]:
            self.facts.update(self._stage.tree.load(path) or {})

    def _write_files(self, step: Step, role: Role) -> None:
        if self._needs_a_run(step.arguments.get("content")):
            return
        # A file that depends on the host's state, such as a join file, is written on some run.
        conditions = [condition for condition in step.conditions if not self._needs_a_run(as_template(condition))]
        values = self.values(role, step.variables)
        current = loop = step.task.get("loop", step.task.get("with_items"))
        try:
            for values in self._each_item(step, role, loop):
                current = [as_template(condition) for condition in conditions]
                if all(values.holds(condition) for condition in conditions):
                    guards = values.variables.trail_of_value(current).as_guard()
                    current = [step.arguments["dest"], step.arguments.get("src")]
                    self._write(step, values, guards)
        except Exception as error:  # a filter or a lookup may raise anything
            self._keep(
                f"the file of the task '{step.task.get('name', step.module)}'", self._failure(error, step, values, current)
            )

    def _each_item(self, step: Step, role: Role, loop: object) -> Iterator[Values]:
        values = self.values(role, step.variables)
        if loop is None:
            yield values
            return
        items, control = values.of(loop), step.task.get("loop_control", {})
        if not isinstance(items, list):
            raise TypeError("a list is needed here")
        item, index = control.get("loop_var", "item"), control.get("index_var", "ansible_index_var")
        trails = {item: values.variables.trail_of_value(loop), index: Trail()}
        for number, value in enumerate(items):
            yield self.values(role, {**step.variables, item: value, index: number}, trails)

    def _write(self, step: Step, values: Values, guards: Trail) -> None:
        name, template = values.of(step.arguments["dest"]), self._template(step, values)
        parsed = expression(template.source)
        # Only a failure tells of a variable that is read by a computed name, and it may merely lack a fact.
        while True:
            values.need(parsed.names | template.computed_names)
            rendering = self._stage.renderer.render(template, values.for_templar(parsed), values.variables, guards)
            if template.computed_names <= values.needed.keys():
                break
        if failed := sorted(self._failed.keys() & values.needed.keys()):
            rendering = self._failed[failed[0]]
        is_unknown = "failure" in rendering and not failed and self._lacks_a_result(rendering["failure"]["message"], values)
        self._keep(name, None if is_unknown else rendering)

    def _keep(self, name: str, rendering: Rendering | None) -> None:
        if rendering:
            self.files.append({"name": name, **rendering})
        else:
            self.unrendered.append(name)

    def _template(self, step: Step, values: Values) -> Template:
        directory, templates = step.role_dir / "templates", self._stage.templates
        key = directory / values.of(step.arguments["src"]) if step.module == "template" else step.position
        if key not in templates:
            search_path = [str(directory), str(step.role_dir)]
            if not isinstance(key, Path):
                content = step.arguments["content"]
                templates[key] = Template(key[0], str(content), search_path, templating.position(content)[1])
            elif key.is_file():
                templates[key] = Template(str(key), key.read_text(), search_path)
            else:
                raise FileNotFoundError(f"this kubespray has no template '{key.name}'")
        return templates[key]

    def _lacks_a_result(self, message: str, values: Values) -> bool:
        """Tell whether an error is about something that only a real run can give. Most such names are only tested for."""
        missing = set(re.findall(r"'(\w+)'", message)) - values.templated.keys()
        return not missing.isdisjoint(self._unknown | self._stage.tree.registered)

    def _failure(self, error: Exception, step: Step, values: Values, value: object) -> Rendering | None:
        if failed := sorted(self._failed.keys() & values.needed.keys()):
            return self._failed[failed[0]]
        if self._lacks_a_result(templating.cause_of(error), values):
            return None
        trail = values.variables.trail_of_value(value)
        if culprits := [name for name in sorted(self._given & values.needed.keys()) if values.works_without(name, value)]:
            trail = joined(map(values.variables.trail, culprits))
        return self._stage.renderer.failure(error, *step.position, trail, values.templated, values.variables)
