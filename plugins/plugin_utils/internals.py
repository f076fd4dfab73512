# SPDX-License-Identifier: Apache-2.0
"""All that the collection uses of Ansible beyond its documented interface. Look here first when a release breaks it.

| Of | Used |
|---|---|
| ActionBase | _task, _connection, _templar, _loader, _shared_loader_obj, _execute_module, _low_level_execute_command, |
|            | _compute_environment_string, _is_pipelining_enabled, _remove_tmp_path, _supports_async, _supports_check_mode |
|            | _find_needle |
| Task | play |
| ConnectionBase | _shell |
| ansible.utils.unsafe_proxy | wrap_var, before 2.19 only |

Rendering and tracing use these too, all in templating.py:

| Of | Used |
|---|---|
| Task, Play, Role | _role, _parent, get_path, get_roles, get_role_path, get_all_dependencies, get_variable_manager |
| VariableManager | _inventory, extra_vars, set_nonpersistent_facts; HostVars.raw_get |
| a loaded value | ansible_pos before 2.19, and then its tag Origin; the names of the types of vaulted values |
| ansible.context | CLIARGS |
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ansible import constants
from ansible.plugins.action import ActionBase
from ansible.release import __version__ as ansible_version

Result = dict[str, Any]
# Templating was rewritten in ansible-core 2.19: values carry tags, and only trusted strings are templates.
HAS_DATA_TAGS = tuple(map(int, ansible_version.split(".")[:2])) >= (2, 19)


def untemplated(values: dict[str, Any]) -> dict[str, Any]:
    """Keep Ansible from running the {{ }} in text from a file or a node. From 2.19 only marked strings are templates."""
    if HAS_DATA_TAGS:
        return values
    from ansible.utils.unsafe_proxy import wrap_var

    return dict(wrap_var(values))


def run_directory() -> Path:
    """Return a private directory on the controller that all forks share, and that Ansible removes when it ends."""
    return Path(constants.DEFAULT_LOCAL_TMP)


class Action(ActionBase):
    """Gives the action plugins what they need of Ansible's private attributes."""

    _supports_check_mode = True

    @property
    def task(self) -> Any:
        return self._task

    @property
    def loader(self) -> Any:
        return self._loader

    def find_template(self, name: str) -> str:
        """Return the path of a template, as the template module finds it."""
        return str(self._find_needle("templates", name))

    @property
    def playbook_dir(self) -> str:
        return str(self._loader.get_basedir())

    @property
    def strategy(self) -> str:
        return str(self._task.play.strategy)

    @property
    def is_plainly_local(self) -> bool:
        """Whether the task runs on the controller, as Ansible's own user and in the foreground."""
        return self._connection.transport == "local" and not (self._connection.become or self._task.async_val)

    @property
    def can_use_stdin(self) -> bool:
        if self._task.async_val or constants.DEFAULT_KEEP_REMOTE_FILES or not self._connection.has_pipelining:
            return False
        become = self._connection.become
        # Most sudo setups need no terminal, so over ssh it is worth a try even with pipelining off.
        sudo_over_ssh = become and become.name == "sudo" and self._connection.transport == "ssh"
        return bool(not become or sudo_over_ssh or self._is_pipelining_enabled("new"))

    @property
    def remote_tmp(self) -> str:
        return str(self._connection._shell.get_option("remote_tmp"))

    def variable(self, name: str, task_vars: Mapping[str, Any]) -> Any:
        """Return a variable as the host that the task is sent to has it, or None."""
        if delegated := task_vars.get("ansible_delegated_vars", {}).get(self._task.delegate_to):
            # Ansible leaves the name of the delegating host in there.
            task_vars = {**delegated, "inventory_hostname": self._task.delegate_to}
        return self._templar.copy_with_new_env(available_variables=task_vars).template(task_vars.get(name))

    def environment(self) -> dict[str, Any]:
        """Return what the task's keyword `environment` sets."""
        variables: dict[str, Any] = {}
        self._compute_environment_string(variables)
        return variables

    @contextmanager
    def added_environment(self, **variables: str) -> Iterator[None]:
        """Add variables beneath those that the task sets. Their values may come from the node."""
        own = self._task.environment
        self._task.environment = [untemplated(variables), *(own if isinstance(own, list) else [own])]
        try:
            yield
        finally:
            self._task.environment = own

    def run_command(self, command: str, stdin: bytes | None = None) -> Result:
        """Run a shell command on the host, under become. The result has rc, stdout and stderr."""
        return dict(self._low_level_execute_command(command, in_data=stdin))

    def run_as_module(self, module: Path, arguments: Mapping[str, Any], task_vars: Mapping[str, Any]) -> Result:
        """Send and run a file as Ansible does any module."""
        self._shared_loader_obj.module_loader.add_directory(os.fspath(module.parent))
        background = bool(self._task.async_val) and not self._connection.has_native_async
        try:
            name = f"ansible.legacy.{module.stem}"
            return dict(self._execute_module(name, dict(arguments), task_vars=task_vars, wrap_async=background))
        finally:
            if not background:
                self._remove_tmp_path(self._connection._shell.tmpdir)
