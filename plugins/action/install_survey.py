# SPDX-License-Identifier: Apache-2.0

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import Any

from ..plugin_utils import binary
from ..plugin_utils.action import NodeAction
from ..plugin_utils.internals import Result, untemplated


class ActionModule(NodeAction):
    _supports_async = False

    def run_module(self, options: Mapping[str, Any], task_vars: dict[str, Any]) -> Result:
        _, given = self.validate_argument_spec({"bin_dir": {"required": True}, "link_dir": {"default": ""}})
        said = self.ask("survey.sh", given["bin_dir"], given["link_dir"], str(self.environment().get("PATH", "")))
        checksum = said.get("checksum")
        current = bool(checksum) and checksum == hashlib.sha256(binary.for_platform(said["platform"]).read_bytes()).hexdigest()
        told = {name: said[name] for name in ("platform", "uid", "dir", "bare")}
        return untemplated({**told, "changed": False, "has_dir": "has_dir" in said, "current": current})
