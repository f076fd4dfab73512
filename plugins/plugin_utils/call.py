# SPDX-License-Identifier: Apache-2.0
"""Passes a module's arguments to a binary that is already in place, and reads its result."""

from __future__ import annotations

import json
import os
import re
import subprocess
from collections.abc import Mapping
from typing import Any

from ansible.module_utils.common.text.converters import to_text
from ansible.release import __version__ as ansible_version
from ansible.vars.clean import remove_internal_keys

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
    """Return the result, which is one line: sudo or a login script may have printed others."""
    try:
        result = json.loads(re.findall(r"^\{.*", stdout, re.MULTILINE)[-1])
    except (IndexError, ValueError):
        message = f"kubeadm-lint ended with status {status} and gave no result"
        result = {"failed": True, "msg": message, "rc": status, "module_stdout": stdout, "module_stderr": stderr}
    # As with any module, a node must not be able to steer the controller.
    remove_internal_keys(result)
    return untemplated(result)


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


def untemplated(values: dict[str, Any]) -> dict[str, Any]:
    """Keep Ansible from running the {{ }} in text from a file or a node. From 2.19 only marked strings are templates."""
    if tuple(map(int, ansible_version.split(".")[:2])) >= (2, 19):
        return values
    from ansible.utils.unsafe_proxy import wrap_var

    return dict(wrap_var(values))
