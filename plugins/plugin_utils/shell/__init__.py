# SPDX-License-Identifier: Apache-2.0
"""Makes commands of the shell scripts in this directory, and reads what they say."""

from __future__ import annotations

import re
import shlex
from pathlib import Path

SCRIPTS = Path(__file__).parent
LAUNCHER = SCRIPTS / "kubeadm_lint_launcher.sh"
# With become_flags: -i, sudo hands the command to a login shell, which expands every $ and joins the lines.
_SPELT = {ord(character): f"\\0{ord(character):03o}" for character in "$`'\"\\\n!"}
# What is compiled here is compiled once. Each task runs in a fork, which would start afresh.
_ANSWER = re.compile(r"^kubeadm-lint (\w+) ([^\r\n]*)", re.MULTILINE)


def command(script: str, *arguments: str) -> str:
    """Return a command that runs a script with arguments."""
    lines = [line.strip() for line in (SCRIPTS / script).read_text().splitlines()]
    text = "\n".join([f"set -- {shlex.join(arguments)}", *(line for line in lines if line and not line.startswith("#"))])
    return f"""eval "`printf %b '{text.translate(_SPELT)}'`\""""


def answers(stdout: str) -> dict[str, str]:
    """Return what a script said in lines of the form "kubeadm-lint NAME VALUE". Login scripts may print others."""
    return dict(_ANSWER.findall(stdout))
