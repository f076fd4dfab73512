# SPDX-License-Identifier: Apache-2.0
"""The actions of the kubespray playbook. One task renders every host's files, and the binary judges them."""

from __future__ import annotations

import hashlib
import json
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ansible.errors import AnsibleError
from ansible.module_utils.parsing.convert_bool import boolean
from ansible.utils.display import Display

from .. import templating
from ..action import ControllerAction
from ..internals import Result, run_directory
from ..trace.compiler import Compiler
from .cluster import Cluster
from .locate import add_groups, find_kubespray
from .tree import Tree


class InventoryAction(ControllerAction):
    """Rehearses kubespray for the play's hosts."""

    def run_module(self, options: Mapping[str, Any], task_vars: dict[str, Any]) -> Result:
        directory, joined = find_kubespray(options.get("kubespray_dir")), add_groups(templating.inventory_of(self.task))
        kept = Path(tempfile.mkdtemp(dir=run_directory())) if boolean(options.get("keep_files", False), strict=False) else None
        try:
            rendered = self._render(directory, kept, task_vars)
        except AnsibleError as error:
            # Nothing has read group_vars/k8s_cluster before.
            rendered = {"problem": str(error)}
        result = super().run_module({**options, "_kubeadm_lint_rendered": rendered}, task_vars)
        return {**result, "kubespray_dir": str(directory or ""), "files_dir": str(kept or ""), "groups_to_join": joined}

    def _render(self, directory: Path | None, kept: Path | None, task_vars: dict[str, Any]) -> dict[str, Any]:
        groups, played = templating.inventory_of(self.task).get_groups_dict(), set(task_vars["ansible_play_hosts_all"])
        rendered: dict[str, Any] = {
            "kubespray": str(directory or ""),
            "control_planes": groups["kube_control_plane"],
            "etcd_hosts": [name for name in groups.get("etcd", []) if name in played],
        }
        if not directory or not groups["kube_control_plane"]:
            return rendered
        with Compiler().installed() as compiler, tempfile.TemporaryDirectory(dir=run_directory()) as scratch:
            cluster = Cluster(self, Tree(self.loader, directory), compiler, task_vars, Path(scratch))
            # Preflight also looks at the hosts that --limit leaves out.
            first = next((name for name in task_vars["ansible_play_hosts_all"] if name in groups["k8s_cluster"]), None)
            hosts = [cluster.rehearse(name, name == first) for name in groups["k8s_cluster"] if kept or name in played]
        if kept:
            for host in hosts:
                files = cluster.fresh_files(host["name"])
                host["lacks_addresses"] = files is None
                (kept / hashlib.sha256(host["name"].encode()).hexdigest()).write_text(json.dumps(files or {}))
        trace = cluster.stage.tracer.tables.as_argument()
        return {**rendered, "hosts": [host for host in hosts if host["name"] in played], "trace": trace}


class ReportAction(ControllerAction):
    """Writes the reports where the user has asked for them."""

    def run_module(self, options: Mapping[str, Any], task_vars: dict[str, Any]) -> Result:
        # The binary runs in the playbook's directory, which lies within the collection.
        paths = {name: str(Path(options[name]).expanduser().absolute()) for name in ("dest", "sarif_dest") if options.get(name)}
        result = super().run_module({**options, **paths}, task_vars)
        # The runner reads only lines that begin with a command, so they cannot go into a task's result.
        if annotations := result.pop("annotations", ""):
            Display().display(annotations.rstrip("\n"))
        return result
