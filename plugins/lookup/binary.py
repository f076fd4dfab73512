# SPDX-License-Identifier: Apache-2.0

from __future__ import annotations

from typing import Any

from ansible.plugins.lookup import LookupBase

from ..plugin_utils import binary

DOCUMENTATION = r"""
name: binary
short_description: The path of the kubeadm-lint binary on the controller
version_added: 0.1.0
author:
  - The kubeadm-lint authors
description:
  - Returns the path of the collection's binary for each platform, or for the controller's if none is given.
  - A binary that the collection came without is built once, which needs Go on the controller.
options:
  _terms:
    description: Platforms, as C(uname -sm) prints them.
    type: list
    elements: str
"""

EXAMPLES = r"""
- name: Show where the command is, to run it by hand
  ansible.builtin.debug:
    msg: "{{ lookup('kubeadm_lint.core.binary') }}"
"""

RETURN = r"""
_raw:
  description: Absolute paths on the controller.
  type: list
  elements: path
"""


class LookupModule(LookupBase):
    def run(self, terms: list[str], variables: dict[str, Any] | None = None, **_: object) -> list[str]:
        return [str(binary.for_platform(term)) for term in terms] or [str(binary.for_controller())]
