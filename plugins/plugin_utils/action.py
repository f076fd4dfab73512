# SPDX-License-Identifier: Apache-2.0
"""The action plugins' common part. It chooses a binary and starts it by the cheapest way; the binary judges."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ansible import constants
from ansible.errors import AnsibleActionFail
from ansible.plugins.action import ActionBase

from . import binary, call, installed
from .call import Result

LAUNCHER = Path(__file__).parent / "launcher" / "kubeadm_lint_launcher.sh"
CANNOT_EXECUTE = 126


class ControllerAction(ActionBase):
    """Runs a module on the controller."""

    module: str
    timed = False
    _supports_check_mode = True

    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> Result:
        before = time.time()
        result = {**super().run(tmp, task_vars), **self._run_module(task_vars or {})}
        if self.timed:
            result["controller_time"] = [before, time.time()]
        return result

    def _run_module(self, task_vars: dict[str, Any]) -> Result:
        environment: dict[str, Any] = {}
        self._compute_environment_string(environment)
        return call.on_controller(self._arguments(), environment, self._loader.get_basedir())

    def _arguments(self) -> dict[str, Any]:
        return {
            **self._task.args,
            "_kubeadm_lint_module": self.module,
            "_kubeadm_lint_no_log": bool(self._task.no_log),
            "_ansible_check_mode": bool(self._task.check_mode),
            "_ansible_diff": bool(self._task.diff),
        }


class NodeAction(ControllerAction):
    """Runs a module on the task's host: in one call if the binary is installed, and otherwise by sending it."""

    _supports_async = True

    def _run_module(self, task_vars: dict[str, Any]) -> Result:
        directories = self._bin_dirs(task_vars)
        with self._environment(KUBEADM_LINT_BIN_DIR=":".join(directories)):
            if self._connection.transport == "local" and not (self._connection.become or self._task.async_val):
                return super()._run_module(task_vars)

            answer = None
            if self._can_use_stdin():
                command = installed.look_and_run(directories[0], self._compute_environment_string())
                done = self._low_level_execute_command(command, in_data=call.encode(self._arguments()))
                answer = installed.read_answer(done["stdout"])
                if answer and answer.path:
                    return call.decode(done["rc"], done["stdout"], done["stderr"])

            # A sudo that requires a terminal has refused the call above, and takes this one.
            answer = answer or self._look(directories[0])
            if answer.path:
                with self._environment(KUBEADM_LINT_INSTALLED=answer.path):
                    return self._send(LAUNCHER, task_vars)
            return self._send(binary.for_platform(answer.uname), task_vars)

    def _bin_dirs(self, task_vars: dict[str, Any]) -> list[str]:
        """Return where the binary may be installed, and after it where else kubeadm may be."""
        variables: Mapping[str, Any] = task_vars.get("ansible_delegated_vars", {}).get(self._task.delegate_to, task_vars)
        names = ("kubeadm_lint_installed_in", "kubeadm_lint_bin_dir", "bin_dir")
        templar = self._templar.copy_with_new_env(available_variables=variables)
        directories = [str(templar.template(variables[name])) for name in names if variables.get(name)]
        return list(dict.fromkeys(directories)) or ["/usr/local/bin"]

    def _can_use_stdin(self) -> bool:
        if self._task.async_val or constants.DEFAULT_KEEP_REMOTE_FILES or not self._connection.has_pipelining:
            return False
        become = self._connection.become
        # Most sudo setups need no terminal, so over ssh it is worth a try even with pipelining off.
        sudo_over_ssh = become and become.name == "sudo" and self._connection.transport == "ssh"
        return bool(not become or sudo_over_ssh or self._is_pipelining_enabled("new"))

    def _look(self, directory: str) -> installed.Answer:
        done = self._low_level_execute_command(installed.look(directory))
        answer = installed.read_answer(done["stdout"])
        if answer is None:
            raise AnsibleActionFail(f"cannot run a shell command on the host: {done['stdout']} {done['stderr']}".strip())
        return answer

    def _send(self, module: Path, task_vars: dict[str, Any]) -> Result:
        """Run a file as Ansible runs any module."""
        self._shared_loader_obj.module_loader.add_directory(os.fspath(module.parent))
        background = bool(self._task.async_val) and not self._connection.has_native_async
        try:
            result: Result = self._execute_module(
                f"ansible.legacy.{module.stem}", self._arguments(), task_vars=task_vars, wrap_async=background
            )
        finally:
            if not background:
                self._remove_tmp_path(self._connection._shell.tmpdir)
        if result.get("rc") == CANNOT_EXECUTE:
            message = (
                "the host cannot run a program from Ansible's temporary directory, which may be mounted noexec. "
                "Apply the role kubeadm_lint.core.install first, or set ansible_remote_tmp"
            )
            return {"failed": True, "msg": message, **{key: result.get(key) for key in ("module_stdout", "module_stderr")}}
        return result

    @contextmanager
    def _environment(self, **variables: str) -> Iterator[None]:
        """Add variables beneath those that the task sets. Their values may come from the node."""
        own = self._task.environment
        self._task.environment = [call.untemplated(variables), *(own if isinstance(own, list) else [own])]
        try:
            yield
        finally:
            self._task.environment = own
