# SPDX-License-Identifier: Apache-2.0
"""Passes a module's arguments to a binary that is already in place, and reads its result."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Mapping
from typing import Any

from ansible.module_utils.common.text.converters import to_text
from ansible.release import __version__ as ansible_version

from . import binary

Result = dict[str, Any]


def encode(arguments: Mapping[str, Any]) -> bytes:
    """Return arguments as JSON. Dates and vaulted values become their text."""

    def plain(value: object) -> object:
        if isinstance(value, Mapping):
            return dict(value)
        return list(value) if isinstance(value, (set, frozenset)) else to_text(value)

    return json.dumps(arguments, default=plain).encode()


def decode(status: int, stdout: str, stderr: str) -> Result:
    """Return the result, which is the last line: a login script or sudo may have printed others."""
    try:
        result = dict(json.loads(stdout.strip().rpartition("\n")[2]))
    except (TypeError, ValueError):
        message = f"kubeadm-lint ended with status {status} and gave no result"
        result = {"failed": True, "msg": message, "rc": status, "module_stdout": stdout, "module_stderr": stderr}
    return _untemplated(result)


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


def _untemplated(result: Result) -> Result:
    """Keep Ansible from running the {{ }} in text from a file. From 2.19 no string is a template unless marked."""
    if tuple(map(int, ansible_version.split(".")[:2])) >= (2, 19):
        return result
    from ansible.utils.unsafe_proxy import wrap_var

    return dict(wrap_var(result))
