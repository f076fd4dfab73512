# SPDX-License-Identifier: Apache-2.0
"""The action plugins' common part. It chooses a binary and starts it by the cheapest way; the binary judges."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ansible.errors import AnsibleActionFail

from . import binary, call, shell
from .internals import Action, Result

CANNOT_EXECUTE = 126


class ControllerAction(Action):
    """Runs a module on the controller."""

    module: str
    timed = False

    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> Result:
        before = time.time()
        result = {**super().run(tmp, task_vars), **self.run_module(self.task.args, task_vars or {})}
        if self.timed:
            result["controller_time"] = [before, time.time()]
        return result

    def run_module(self, options: Mapping[str, Any], task_vars: dict[str, Any]) -> Result:
        return call.on_controller(self.arguments(options), self.environment(), self.playbook_dir)

    def arguments(self, options: Mapping[str, Any]) -> dict[str, Any]:
        return {
            **options,
            "_kubeadm_lint_module": self.module,
            "_kubeadm_lint_no_log": bool(self.task.no_log),
            "_ansible_check_mode": bool(self.task.check_mode),
            "_ansible_diff": bool(self.task.diff),
        }


class NodeAction(ControllerAction):
    """Runs a module on the task's host: in one call if the binary is there, and otherwise in two."""

    _supports_async = True
    # The number and the start time of a process on the host that holds the binary.
    holder: Sequence[str] = ("", "")

    def run_module(self, options: Mapping[str, Any], task_vars: dict[str, Any]) -> Result:
        directories = self._bin_dirs(task_vars)
        with self.added_environment(KUBEADM_LINT_BIN_DIR=":".join(directories)):
            if self.is_plainly_local:
                return super().run_module(options, task_vars)
            arguments = self.arguments(options)
            said: dict[str, str] = {}
            find = ["find.sh", directories[0], binary.build_id(), *self.holder]

            if self.can_use_stdin:
                stdin = call.encode(arguments)
                said, result = self._pipe(find, stdin)
                if said.get("uname", "").startswith("Linux "):
                    packed = binary.packed(binary.for_platform(said["uname"]))
                    received, result = self._pipe(["receive.sh", self.remote_tmp], stdin + b"\n" + packed)
                    said.update(received)
                if "path" in said:
                    return result

            # A sudo that requires a terminal has refused the call above, and takes this one.
            said = said or self.ask(*find)
            if "path" in said:
                with self.added_environment(KUBEADM_LINT_INSTALLED=said["path"]):
                    return self._send(shell.LAUNCHER, arguments, task_vars)
            return self._send(binary.for_platform(said["uname"]), arguments, task_vars)

    def ask(self, script: str, *arguments: str) -> dict[str, str]:
        """Run a script on the host, and return what it says."""
        done = self.run_command(shell.command(script, *arguments))
        if said := shell.answers(done["stdout"]):
            return said
        raise AnsibleActionFail(f"cannot run a shell command on the host: {done['stdout']} {done['stderr']}".strip())

    def _bin_dirs(self, task_vars: dict[str, Any]) -> list[str]:
        """Return where the binary may be installed, and after it where else kubeadm may be."""
        values = [self.variable(name, task_vars) for name in ("kubeadm_lint_installed_in", "kubeadm_lint_bin_dir", "bin_dir")]
        return list(dict.fromkeys(str(value) for value in values if value)) or ["/usr/local/bin"]

    def _pipe(self, script: Sequence[str], stdin: bytes) -> tuple[dict[str, str], Result]:
        """Run a script that may start the module. Return what the script says, and the module's result."""
        environment = [f"{name}={value}" for name, value in self.environment().items()]
        done = self.run_command(shell.command(*script, "env", *environment), stdin)
        return shell.answers(done["stdout"]), call.decode(done["rc"], done["stdout"], done["stderr"])

    def _send(self, module: Path, arguments: Mapping[str, Any], task_vars: dict[str, Any]) -> Result:
        result = self.run_as_module(module, arguments, task_vars)
        if result.get("rc") == CANNOT_EXECUTE:
            message = (
                "the host cannot run a program from its temporary directories, which may be mounted noexec. "
                "Apply the role kubeadm_lint.core.install first, or set ansible_remote_tmp"
            )
            return {"failed": True, "msg": message, **{key: result.get(key) for key in ("module_stdout", "module_stderr")}}
        return result
