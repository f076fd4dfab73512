# SPDX-License-Identifier: Apache-2.0
"""Sets up the rehearsals of an inventory's hosts, which read each other's addresses."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import Any

from .. import templating
from ..internals import Action
from ..trace.compiler import Compiler
from ..trace.definitions import Finder
from ..trace.precedence import Precedence
from ..trace.render import Renderer
from ..trace.variables import Tracer, Variables
from .assertions import unmet_assertions
from .rehearsal import Rehearsal, Stage
from .standins import is_stand_in, stand_ins
from .tree import CHECKS_ROLE, DEFAULTS_ROLE, FACTS_ROLE, ROLES, Tree
from .values import Evaluator


class Cluster:
    """All hosts of the inventory, with the addresses that kubespray would work out for them."""

    def __init__(self, action: Action, tree: Tree, compiler: Compiler, task_vars: dict[str, Any], scratch: Path) -> None:
        manager, inventory = action.task.get_variable_manager(), templating.inventory_of(action.task)
        self._groups = groups = inventory.get_groups_dict()
        precedence = Precedence(action.loader, task_vars)
        tracer = Tracer(Finder(action.loader), precedence.inventories, tree.is_own, self._peers, lacks_facts=True)
        evaluator = Evaluator(action.loader, tree.predates_native_types())
        self.stage = Stage(tree, tracer, precedence, evaluator, Renderer(action.loader, compiler), {**manager.extra_vars})
        self._rehearsals: dict[str, Rehearsal] = {}
        hostvars, first = task_vars["hostvars"], groups["kube_control_plane"][0]
        for number, name in enumerate(dict.fromkeys([*groups["k8s_cluster"], *groups.get("etcd", [])])):
            given = {**hostvars.raw_get(name), "hostvars": hostvars, "groups": groups}
            missing = stand_ins(number, first, given.get("ansible_facts", {}))
            rehearsal = self._rehearsals[name] = Rehearsal(self.stage, inventory.get_host(name), given, missing)
            rehearsal.play(tree.role(FACTS_ROLE))
            facts = {key: value for key, value in missing.items() if key.startswith("ansible_") and key not in given}
            manager.set_nonpersistent_facts(name, {**facts, **rehearsal.facts})
        # Results that were read from hostvars before it was complete.
        evaluator.results.clear()
        self._divert_credentials(self._rehearsals[first], scratch)

    def rehearse(self, name: str, is_first: bool) -> dict[str, Any]:
        """Return what the binary needs to know of a host."""
        rehearsal, tree = self._rehearsals[name], self.stage.tree
        for role, group in ROLES.items():
            if group == "k8s_cluster" or name in self._groups[group]:
                rehearsal.play(tree.role(role))
        defaults = tree.role(DEFAULTS_ROLE)
        values, default_version = rehearsal.values(defaults), templating.position(defaults.defaults.get("kube_version"))
        checksum, ignored = "kubeadm_binary_checksum", values.get("kubeadm_lint_ignore_rules")
        return {
            "name": name,
            "version": str(values.get("kube_version", "")),
            "version_place": self.stage.tracer.tables.place(*default_version, values.variables.trail("kube_version")),
            "has_download": checksum not in values.templated or values.get(checksum) is not None,
            "unmet": unmet_assertions(rehearsal, tree.role(CHECKS_ROLE), is_first),
            "ignore_rules": [ignored] if isinstance(ignored, str) else ignored,
            "files": rehearsal.files,
            "left_out": sorted(rehearsal.left_out),
            "unrendered": rehearsal.unrendered,
        }

    def fresh_files(self, name: str) -> dict[str, str] | None:
        """Return the text of a rehearsed host's files, unless they would send preflight to the stand-in for an address."""
        named = [name, *self._groups["kube_control_plane"], *self._groups.get("etcd", [])]
        if any(is_stand_in(self._rehearsals[host].facts.get(fact)) for host in named for fact in ("main_ip", "main_access_ip")):
            return None
        return {file["name"]: "".join(file["pieces"]) for file in self._rehearsals[name].files if "pieces" in file}

    def _peers(self) -> list[Variables]:
        names = dict.fromkeys([*self._groups["kube_control_plane"], *self._groups.get("etcd", [])])
        role = self.stage.tree.role(DEFAULTS_ROLE)
        return [self._rehearsals[name].values(role).variables for name in names if name in self._rehearsals]

    def _divert_credentials(self, first: Rehearsal, scratch: Path) -> None:
        """Let the password lookups work on a copy: they create the files that are missing."""
        directory = first.values(self.stage.tree.role(DEFAULTS_ROLE)).get("credentials_dir")
        for path in Path(directory).glob("*.creds") if directory else []:
            shutil.copy(path, scratch)
        self.stage.extra_vars["credentials_dir"] = str(scratch)
