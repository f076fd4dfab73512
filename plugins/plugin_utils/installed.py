# SPDX-License-Identifier: Apache-2.0
"""The shell command that looks for the installed binary on a node, and may run it in the same call."""

from __future__ import annotations

import re
import shlex
from dataclasses import dataclass

from . import binary

# The binary, and each directory above it, must belong to root or the running user and be closed to others.
# In a sticky directory nobody can replace what they don't own. Only then is the binary asked which build it is.
_LOOK = """
f=$(cd -P -- {directory} 2>/dev/null && pwd) && f=$f/kubeadm-lint && set -- / && p=$f &&
while [ -n "$p" ]; do set -- "$@" "$p"; p=${{p%/*}}; done &&
unsafe=$(find "$@" -prune \\( -type l -o ! -user 0 ! -user "$(id -u)"
-o \\( -perm -020 -o -perm -002 \\) ! \\( -type d -perm -1000 \\) \\) -print 2>/dev/null) &&
[ -z "$unsafe" ] && [ "$("$f" --ansible-build 2>/dev/null </dev/null)" = {build} ]
"""


@dataclass(frozen=True)
class Answer:
    """What the node said: where the binary is, if it may be used, and otherwise `uname -sm`."""

    path: str = ""
    uname: str = ""


def look(directory: str) -> str:
    """Return a command that only gives an Answer."""
    return _command(directory, if_found=":", otherwise=":")


def look_and_run(directory: str, environment: str) -> str:
    """Return a command that gives an Answer and then, if it can, runs the module whose arguments are on stdin."""
    # Ansible takes arguments that nobody reads for a lost connection.
    return _command(directory, if_found=f'{environment} "$f" --ansible-module', otherwise="cat >/dev/null")


def _command(directory: str, if_found: str, otherwise: str) -> str:
    word = f'"$HOME"{shlex.quote(directory[1:])}' if directory.startswith("~/") else shlex.quote(directory)
    test = _LOOK.strip().replace("\n", " ").format(directory=word, build=shlex.quote(binary.build_id()))
    return (
        f"if {test}; then printf '\\nkubeadm-lint path %s\\n' \"$f\"; {if_found}; "
        f"else printf '\\nkubeadm-lint uname %s\\n' \"$(uname -sm)\"; {otherwise}; fi"
    )


def read_answer(stdout: str) -> Answer | None:
    """Return None if the command never started."""
    line = re.search(r"^kubeadm-lint (path|uname) ([^\r\n]*)", stdout, re.MULTILINE)
    return Answer(**{line[1]: line[2]}) if line else None
