# SPDX-License-Identifier: Apache-2.0
"""Passes a module's arguments to a binary that is already in place, and reads its result."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Mapping
from typing import Any

from ansible.module_utils.common.text.converters import to_text

from . import binary
from .internals import Result, untemplated

# The keys of a result by which a module can steer the controller. None of ours has one.
STEERING = ("_ansible_", "ansible_", "add_host", "add_group")


def encode(arguments: Mapping[str, Any]) -> bytes:
    """Return arguments as JSON. Dates and vaulted values become their text."""

    def plain(value: object) -> object:
        if isinstance(value, Mapping):
            return dict(value)
        return list(value) if isinstance(value, (set, frozenset)) else to_text(value)

    return json.dumps(arguments, default=plain).encode()


def decode(status: int, stdout: str, stderr: str) -> Result:
    """Return the result, which is one line: sudo or a login script may have printed others."""
    try:
        result = json.loads([line for line in stdout.split("\n") if line.startswith("{")][-1])
    except (IndexError, ValueError):
        message = f"kubeadm-lint ended with status {status} and gave no result. {stderr.strip()[:500]}".strip()
        result = {"failed": True, "msg": message, "rc": status, "module_stdout": stdout, "module_stderr": stderr}
    return untemplated({key: value for key, value in result.items() if not key.startswith(STEERING)})


def on_controller(arguments: Mapping[str, Any], environment: Mapping[str, Any], directory: str | None = None) -> Result:
    """Run a module on this machine, straight from the collection."""
    done = subprocess.run(
        [binary.for_controller(), "--ansible-module"],
        input=encode(arguments),
        env={**os.environ, **{to_text(name): to_text(value) for name, value in environment.items()}},
        cwd=directory,
        capture_output=True,
        check=False,
    )
    return decode(done.returncode, to_text(done.stdout), to_text(done.stderr))
