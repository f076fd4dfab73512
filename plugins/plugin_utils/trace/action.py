# SPDX-License-Identifier: Apache-2.0
"""The lint module's action, which renders a template on the controller where the task gives one."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ansible.errors import AnsibleActionFail, AnsibleError

from .. import templating
from ..action import ControllerAction, NodeAction
from ..internals import Result
from .compiler import Compiler
from .definitions import Finder
from .files import shown
from .precedence import Layer, Precedence, vars_files
from .render import Renderer, Template
from .variables import Tracer, Variables

# A value from hostvars is looked for on this many hosts. Each costs as much as a task's own variables.
MOST_PEERS = 50


class TemplateAction(NodeAction):
    """Runs like any module on a node, unless it is given a template."""

    def run_module(self, options: Mapping[str, Any], task_vars: dict[str, Any]) -> Result:
        name = options.get("template")
        if name is None:
            return super().run_module(options, task_vars)
        template = self._template(str(name), task_vars)
        variables = self._variables(task_vars)
        values = {**templating.template_variables(str(name), template.path), **task_vars}
        with Compiler().installed() as compiler:
            rendering = Renderer(self.loader, compiler).render(template, values, variables)
        rendered = {"trace": variables.tracer.tables.as_argument(), "file": {"name": shown(template.path), **rendering}}
        return ControllerAction.run_module(self, {**options, "_kubeadm_lint_rendered": rendered}, task_vars)

    def _template(self, name: str, task_vars: dict[str, Any]) -> Template:
        try:
            path = self.find_template(name)
            text, is_vaulted = templating.read_text(self.loader, path)
        except UnicodeError:
            raise AnsibleActionFail(f"the template {name} is not UTF-8 text") from None
        except (AnsibleError, OSError) as error:
            raise AnsibleActionFail(f"cannot read the template {name}: {error}") from None
        directories = [*task_vars.get("ansible_search_path", []), self.playbook_dir, Path(path).parent]
        search_path = [str(found) for directory in directories for found in (Path(directory, "templates"), directory)]
        return Template(path, text, search_path, is_vaulted=is_vaulted)

    def _variables(self, task_vars: dict[str, Any]) -> Variables:
        precedence, inventory = Precedence(self.loader, task_vars), templating.inventory_of(self.task)
        extra_vars = self.task.get_variable_manager().extra_vars
        roles = [Path(role) for role in templating.role_paths(self.task)]
        play = [Layer(path) for path in templating.files_of(self.task)]
        role_vars, defaults = (vars_files(self.loader, [role / kind for role in roles]) for kind in ("vars", "defaults"))
        # Ansible keeps no list of what include_vars and vars_files have loaded, but their names and values tell.
        loaded = [
            Layer(path) for path in sorted({templating.position(part)[0] for item in task_vars.items() for part in item}) if path
        ]

        def layers(host: str, name: str) -> list[Layer]:
            if name in extra_vars:
                return [Layer(path) for path in templating.extra_vars_files()]
            own = [*precedence.of_host(inventory.get_host(host)), *defaults]
            others = [layer for layer in loaded if layer.path not in {known.path for known in own}]
            return [*play[:1], *role_vars, *play[1:], *others, *own]

        @functools.cache
        def peers() -> list[Variables]:
            return list(each_peer())

        def each_peer() -> Iterator[Variables]:
            for host in task_vars["groups"]["all"][:MOST_PEERS]:
                yield Variables(tracer, task_vars["hostvars"].raw_get(host), functools.partial(layers, host))

        tracer = Tracer(Finder(self.loader), precedence.inventories, _is_a_roles_default, peers)
        return Variables(tracer, task_vars, functools.partial(layers, task_vars["inventory_hostname"]))


def _is_a_roles_default(path: str) -> bool:
    return any(parent.name == "defaults" for parent in Path(path).parents[:2])
