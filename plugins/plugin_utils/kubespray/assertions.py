# SPDX-License-Identifier: Apache-2.0
"""Evaluates the assertions with which kubespray's own playbooks begin."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

from ..trace.expressions import is_template
from ..trace.tables import joined
from .rehearsal import Rehearsal
from .tree import Role, Step, listed
from .values import Values, as_template


def unmet_assertions(rehearsal: Rehearsal, role: Role, is_first_host: bool) -> list[dict[str, Any]]:
    """Return each condition that is false for a host, with its place."""
    unmet: list[dict[str, Any]] = []
    usual = rehearsal.values(role)
    for step in role.steps:
        if step.module == "assert" and (is_first_host or not step.task.get("run_once")):
            # A value that cannot be templated is reported with the files that need it.
            with contextlib.suppress(Exception):
                unmet.extend(_unmet(step, rehearsal.values(role, step.variables) if step.variables else usual))
    return unmet


def _unmet(step: Step, values: Values) -> Iterator[dict[str, Any]]:
    if not all(values.holds(condition) for condition in step.conditions):
        return
    variables = values.variables
    for condition in listed(step.arguments["that"]):
        template = condition if is_template(condition) else as_template(condition)
        if not values.of(template):
            guards = variables.trail_of_value([as_template(each) for each in step.conditions]).as_guard()
            trail = joined([variables.trail_of_value(template), guards])
            place = variables.tracer.tables.place(*step.position, trail)
            yield {"task": step.task.get("name", ""), "condition": str(condition), "place": place}
