"""Appends each task's result to a file, as a line of JSON, for the tests to read."""

from __future__ import annotations

import json
import os
import time
from pathlib import Path
from typing import Any

from ansible.plugins.callback import CallbackBase


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "record"

    def v2_playbook_on_task_start(self, *_: Any, **__: Any) -> None:
        self._started = time.monotonic_ns()

    def _record(self, status: str, result: Any) -> None:
        line = {
            "Task": result._task.name,
            "Host": result._host.get_name(),
            "Status": status,
            "Time": time.monotonic_ns() - self._started,
            "JSON": dict(result._result),
        }
        with Path(os.environ["KUBEADM_LINT_TEST_RECORD"]).open("a") as record:
            print(json.dumps(line, default=str), file=record)

    def v2_runner_on_ok(self, result: Any) -> None:
        self._record("changed" if result.is_changed() else "ok", result)

    def v2_runner_on_failed(self, result: Any, ignore_errors: bool = False) -> None:
        self._record("failed", result)

    def v2_runner_on_skipped(self, result: Any) -> None:
        self._record("skipped", result)

    def v2_runner_on_unreachable(self, result: Any) -> None:
        self._record("unreachable", result)
