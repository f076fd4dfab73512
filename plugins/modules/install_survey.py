# SPDX-License-Identifier: Apache-2.0

from __future__ import annotations

DOCUMENTATION = r"""
module: install_survey
short_description: Tell the install role what a host lacks
version_added: 0.2.0
description:
  - This is a part of the role C(kubeadm_lint.core.install), and may change with it.
  - It takes one ssh call, needs no Python on the host, and changes nothing.
author:
  - The kubeadm-lint authors
options:
  bin_dir:
    description: The directory for the binary.
    type: str
    required: true
  link_dir:
    description: The directory for a link, in case PATH lacks O(bin_dir).
    type: str
    default: ""
attributes:
  check_mode:
    description: Runs in check mode.
    support: full
"""

EXAMPLES = r"""
- name: See whether this build is installed
  kubeadm_lint.core.install_survey:
    bin_dir: /usr/local/bin
  register: survey
"""

RETURN = r"""
current:
  description: Whether the directory has this collection's binary, with the right owner and mode.
  returned: success
  type: bool
dir:
  description: O(bin_dir) as an absolute path.
  returned: success
  type: str
has_dir:
  description: Whether that directory exists.
  returned: success
  type: bool
bare:
  description: How a bare C(kubeadm-lint) will fare. It is V(works), V(needs_link), V(shadowed) or V(unreachable).
  returned: success
  type: str
platform:
  description: What C(uname -sm) prints.
  returned: success
  type: str
uid:
  description: The number of the user that the task runs as.
  returned: success
  type: str
"""
