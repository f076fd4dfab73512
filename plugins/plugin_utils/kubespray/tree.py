# SPDX-License-Identifier: Apache-2.0
"""Reads from a kubespray's own roles which facts it sets and which files it writes. None of its tasks is run."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from .. import templating
from ..trace.precedence import vars_files

DEFAULTS_ROLE = "kubespray_defaults"
FACTS_ROLE = "network_facts"
CHECKS_ROLE = "validate_inventory"
# The roles that lead to Kubernetes's files, with the group that each runs on, in the order of cluster.yml.
ROLES = {
    "kubernetes/preinstall": "k8s_cluster",
    "kubernetes/node": "k8s_cluster",
    "kubernetes/control-plane": "kube_control_plane",
    "kubernetes/kubeadm": "k8s_cluster",
}
_KUBERNETES_TEMPLATE = re.compile(r"\.yaml\.j2$|^kubelet\.env|^kubeadm-client")


@dataclass(frozen=True)
class Step:
    """A task that sets variables, tests them or writes a file, with what it inherits from the blocks and imports around it."""

    module: str = ""
    arguments: Any = None
    task: Mapping[str, Any] = field(default_factory=dict)
    role_dir: Path = Path()
    conditions: tuple[Any, ...] = ()
    variables: Mapping[str, Any] = field(default_factory=dict)

    @property
    def position(self) -> tuple[str, int]:
        """Return the task's file and line."""
        return templating.position(self.task)


@dataclass
class Role:
    """A role together with those that it depends on."""

    defaults: dict[str, Any] = field(default_factory=dict)
    variables: dict[str, Any] = field(default_factory=dict)
    # The file that defines each of those.
    files: dict[str, str] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)


class Tree:
    """A checkout of kubespray, or its collection."""

    def __init__(self, loader: Any, directory: Path) -> None:
        self.directory, self._loader = directory, loader
        # What only a real run can know.
        self.registered: set[str] = set()
        self.role = functools.cache(self._role)

    def is_own(self, path: str) -> bool:
        """Tell whether a file is part of a role."""
        return Path(path).is_relative_to(self.directory / "roles")

    def predates_native_types(self) -> bool:
        """Tell whether it was written for an ansible-core before 2.19, whose templates give text."""
        runtime = self.directory / "meta" / "runtime.yml"
        return not (runtime.exists() and re.search(r">=\s*2\.(19|[2-9]\d)", runtime.read_text()))

    def load(self, path: Path | str) -> Any:
        """Return the content of one of its YAML files."""
        return templating.load(self._loader, path)

    def _role(self, name: str) -> Role:
        role = Role()
        directories = [self.directory / "roles" / each for each in dict.fromkeys([DEFAULTS_ROLE, *self._with_dependencies(name)])]
        for kind, into in (("defaults", role.defaults), ("vars", role.variables)):
            for path, _ in reversed(vars_files(self._loader, [directory / kind for directory in reversed(directories)])):
                loaded = self.load(path) or {}
                into.update(loaded)
                role.files.update(dict.fromkeys(loaded, path))
        for directory in directories[1:]:
            role.steps += self._steps(self._main(directory / "tasks"), directory / "tasks", Step(role_dir=directory))
        return role

    def _with_dependencies(self, name: str) -> Iterator[str]:
        meta = self._main(self.directory / "roles" / name / "meta") or {}
        for dependency in meta.get("dependencies") or []:
            yield from self._with_dependencies(dependency if isinstance(dependency, str) else dependency["role"])
        yield name

    def _main(self, directory: Path) -> Any:
        return next((self.load(path) for path, _ in vars_files(self._loader, [directory])), None)

    def _steps(self, tasks: list[Mapping[str, Any]] | None, directory: Path, outer: Step) -> Iterator[Step]:
        for task in tasks or []:
            keys = {key.removeprefix("ansible.builtin."): value for key, value in task.items()}
            conditions = (*outer.conditions, *listed(task.get("when", [])))
            step = replace(outer, task=task, conditions=conditions, variables={**outer.variables, **task.get("vars", {})})
            self.registered.update([task["register"]] if "register" in task else [])
            included = keys.get("import_tasks") or keys.get("include_tasks")
            if "block" in task:
                yield from self._steps(task["block"], directory, step)
            elif isinstance(included, str) and (directory / included).is_file():
                yield from self._steps(self.load(directory / included), (directory / included).parent, step)
            elif module := next((module for module in keys if _matters(module, keys, outer.role_dir.name)), None):
                yield replace(step, module=module, arguments=keys[module])


def listed(conditions: Any) -> list[Any]:
    """Return a task's conditions, of which a single one needs no list."""
    return conditions if isinstance(conditions, list) else [conditions]


def _matters(module: str, task: Mapping[str, Any], role: str) -> bool:
    match module, task[module]:
        case "set_fact", Mapping():
            return not {"delegate_to", "run_once", "loop", "with_items"} & task.keys()
        case "assert", {"that": _}:
            return role == CHECKS_ROLE
        case "include_vars", _:
            return "with_first_found" in task
        case "template", {"src": str(source)}:
            return bool(_KUBERNETES_TEMPLATE.search(source))
        case "copy", {"content": str(), "dest": str()}:
            return role in ("control-plane", "kubeadm_common")
    return False
