# SPDX-License-Identifier: Apache-2.0
"""Carries the preflight role's steps between the binary on the controller, which decides them, and the hosts."""

from __future__ import annotations

import time
from collections.abc import Mapping
from typing import Any

from ansible.errors import AnsibleConnectionFailure, AnsibleError

from . import call
from .action import NodeAction
from .internals import Result, run_directory


class RoleAction(NodeAction):
    """Asks the controller's binary what a step means for the host, does that, and hands the result back."""

    _supports_async = False

    def run_module(self, options: Mapping[str, Any], task_vars: dict[str, Any]) -> Result:
        host = self.task.delegate_to or task_vars["inventory_hostname"]
        context = {"directory": str(run_directory() / "kubeadm-lint-role"), "strategy": self.strategy, "host": host}
        arguments = self.arguments(options)
        # The binary starts where Ansible was started, so that is what a relative path of the report follows.
        answer = call.on_controller({**arguments, "context": context}, {})
        if "call" not in answer:
            return answer
        return call.on_controller({**arguments, "context": {**context, "result": self._visit(answer, task_vars)}}, {})

    def _visit(self, answer: Result, task_vars: dict[str, Any]) -> Result:
        """Return the host's result. A failure is one too: the host stays in the play until the table has named it."""
        self.module, self.holder = answer["call"], answer["holder"]
        try:
            given = self.variable("_kubeadm_lint_options", task_vars) if self.module == "role_check" else {}
            options = {name: value for name, value in given.items() if value not in ("", None)}
            before = time.time()
            result = super().run_module({**options, "orders": answer["orders"]}, task_vars)
            return {**result, "controller_time": [before, time.time()]}
        except AnsibleError as error:
            return {"failed": True, "unreachable": isinstance(error, AnsibleConnectionFailure), "msg": str(error)}
