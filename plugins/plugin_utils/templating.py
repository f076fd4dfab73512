# SPDX-License-Identifier: Apache-2.0
"""What rendering and tracing need of Ansible. Templating was rewritten in 2.19, and only this file knows both sides."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ansible import context, template
from ansible.errors import AnsibleError
from ansible.inventory.helpers import sort_groups
from ansible.parsing.vault import is_encrypted
from ansible.parsing.yaml import objects

from .internals import HAS_DATA_TAGS


def trusted(text: str) -> str:
    """Return text that Ansible will template."""
    return str(text) if not HAS_DATA_TAGS else template.trust_as_template(text)


def load(loader: Any, path: Path | str) -> Any:
    """Return a file of variables or tasks, with its templates still in it."""
    return loader.load_from_file(str(path), unsafe=True, **({"trusted_as_template": True} if HAS_DATA_TAGS else {}))


def read_text(loader: Any, path: str) -> tuple[str, bool]:
    """Return a file's text, and whether it is vaulted."""
    content = Path(path).read_bytes()
    if is_encrypted(content):
        decrypted_copy = loader.get_real_file(path)
        try:
            return Path(decrypted_copy).read_bytes().decode(), True
        finally:
            loader.cleanup_tmp_file(decrypted_copy)
    return content.decode(), False


def template_variables(name: str, path: str) -> dict[str, Any]:
    """Return ansible_managed, template_path and the like."""
    return dict(template.generate_ansible_template_vars(name, path))


def templar(loader: Any) -> Any:
    """Return a new templar. Before 2.19 the lookups of a copy would go on reading the variables of its original."""
    return template.Templar(loader=loader)


def evaluate(engine: Any, value: Any, values: Mapping[str, Any]) -> Any:
    """Template a variable's value."""
    engine.available_variables = values
    return engine.template(value)


class FileTemplar:
    """Renders a file's text as the template module does."""

    def __init__(self, loader: Any, search_path: list[str]) -> None:
        self._original = templar(loader)
        plain = {} if HAS_DATA_TAGS else {"environment_class": template.AnsibleEnvironment}
        self._copy = self._original.copy_with_new_env(searchpath=search_path, **plain)

    def render(self, text: str, values: Mapping[str, Any]) -> str:
        """Return the text with these variables filled in."""
        self._original.available_variables = self._copy.available_variables = values
        as_text = {} if HAS_DATA_TAGS else {"convert_data": False}
        result = self._copy.template(trusted(text), escape_backslashes=False, **as_text)
        return "" if result is None else str(result)


def position(value: object) -> tuple[str, int]:
    """Return the file and the line that a value was loaded from, where Ansible has kept them."""
    if HAS_DATA_TAGS:
        from ansible._internal._datatag._tags import Origin

        origin = Origin.get_tag(value)
        return (origin.path or "", origin.line_num or 0) if origin else ("", 0)
    path, line, _ = value.ansible_pos if isinstance(value, objects.AnsibleBaseYAMLObject) else ("", 0, 0)
    return str(path or ""), line


def is_vaulted(value: object) -> bool:
    """Tell whether a value was written with !vault."""
    return type(value).__name__ in ("AnsibleVaultEncryptedUnicode", "EncryptedString")


def decrypted(value: object) -> str:
    """Return a vaulted value's text, which is empty without the password."""
    try:
        return str(value)
    except AnsibleError:
        return ""


def root_of(error: BaseException) -> BaseException:
    """Return the error that began a chain of them."""
    while (inner := error.__cause__ or (None if HAS_DATA_TAGS else getattr(error, "orig_exc", None))) is not None:
        error = inner
    return error


def cause_of(error: BaseException) -> str:
    """Return what went wrong, without the templates and values that Ansible wraps around it."""
    root = root_of(error)
    first_line = str(getattr(root, "message", None) or root).partition("\n")[0]
    # Before 2.19 each variable on the way repeats the message behind its own template, and the last one after it too.
    wrappers = r"\}\}: |(?<=undefined)\. |original message: |template error while templating string: "
    return re.split(wrappers, first_line.partition(". String: ")[0])[-1]


def inventory_of(task: Any) -> Any:
    """Return the inventory. A change to it ends with the action's process."""
    return task.get_variable_manager()._inventory


def groups_by_precedence(host: Any) -> list[str]:
    """Return the names of a host's groups, the strongest first."""
    return [group.name for group in reversed(sort_groups(host.get_groups()))]


def role_paths(task: Any) -> list[str]:
    """Return the directories of the roles whose variables a task sees, the strongest first."""
    roles = [role for role in (task._role, *reversed(task.get_play().get_roles())) if role]
    return [seen.get_role_path() for role in roles for seen in (role, *reversed(role.get_all_dependencies()))]


def files_of(task: Any) -> list[str]:
    """Return the file of a task, those that include it, and the playbook."""
    paths = []
    for owner in (*_lineage(task), task.get_play()):
        if path := owner.get_path():
            paths.append(path.rpartition(":")[0])
    return list(dict.fromkeys(paths))


def _lineage(task: Any) -> list[Any]:
    return [task, *_lineage(task._parent)] if getattr(task, "_parent", None) else [task]


def extra_vars_files() -> list[str]:
    """Return the files given as -e @FILE, the strongest first."""
    return [given[1:] for given in reversed(context.CLIARGS.get("extra_vars", ())) if given.startswith("@")]
