# SPDX-License-Identifier: Apache-2.0

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ansible.errors import AnsibleFilterError

from ..plugin_utils import call

DOCUMENTATION = r"""
name: findings
short_description: Lint a rendered template on the controller
version_added: 0.1.0
author:
  - The kubeadm-lint authors
description:
  - Returns what M(kubeadm_lint.core.lint) finds in a text, without touching any node.
  - Findings do not make it fail. A wrong option does.
options:
  _input:
    description: YAML text, a mapping, or a list with a mapping for each document.
    type: raw
    required: true
  name:
    description: What findings call the file.
    type: str
    default: content
  as:
    description: What the file is, if it has no C(kind). See O(kubeadm_lint.core.lint#module:as).
    type: str
  kubernetes_version:
    description: The version to deploy. Give it for files that name none, since the controller may have no kubeadm to ask.
    type: str
  kubeadm_version:
    description: The version of kubeadm itself, where that is a minor release ahead.
    type: str
  ignore_rules:
    description: The IDs of rules to switch off. V(RULE@PATH) does so only for one field, flag or feature gate.
    type: list
    elements: str
  allow_newer:
    description: For a release newer than this collection knows, only warn of unknown names.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Stop before any node is touched
  ansible.builtin.assert:
    that: errors | length == 0
    fail_msg: "{{ errors }}"
  vars:
    rendered: "{{ lookup('ansible.builtin.template', 'kubeadm-config.yaml.j2') }}"
    findings: "{{ rendered | kubeadm_lint.core.findings(kubernetes_version='1.34') }}"
    errors: "{{ findings | selectattr('severity', '==', 'error') | list }}"
"""

RETURN = r"""
_value:
  description: The findings, as in RV(kubeadm_lint.core.lint#module:findings). The list is empty for a clean text.
  type: list
  elements: dict
"""


def findings(content: object, /, **options: object) -> Any:
    result = call.on_controller({**options, "content": content, "_kubeadm_lint_module": "lint"}, environment={})
    if "findings" not in result:
        raise AnsibleFilterError(result["msg"])
    return result["findings"]


class FilterModule:
    def filters(self) -> dict[str, Callable[..., Any]]:
        return {"findings": findings}
