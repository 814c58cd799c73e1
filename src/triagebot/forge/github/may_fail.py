"""Find out from a workflow file whether a job may fail without failing its run. GitHub's list of jobs does not say."""

import re
from typing import Any

from .workflows import WorkflowFile, mapping

_EXPRESSION = re.compile(r"\$\{\{.*?\}\}")
_MATRIX_VALUE = re.compile(r"\$\{\{\s*matrix\.([\w-]+)\s*(?:(?:\|\| false|== true)\s*)?\}\}")


def continues_on_error(workflow: WorkflowFile, name: str) -> bool | None:
    """Say whether the job that runs under this name has `continue-on-error`, or None if the file does not show it."""
    written = [(str(job.get("name", key)), job) for key, job in workflow.jobs.items()]
    fitting = [job for title, job in written if title == name] or [job for title, job in written if _fits(title, name)]
    answers = {_is_set(job, name) for job in fitting}
    return answers.pop() if len(answers) == 1 else None


def _fits(title: str, name: str) -> bool:
    """Return True if a job written as `title` can run as `name`. A matrix adds values, or fills expressions."""
    if not _EXPRESSION.search(title):
        return name.startswith(f"{title} (")
    start, *_, end = _EXPRESSION.split(title)
    return name.startswith(start) and name.endswith(end)


def _is_set(job: dict[str, Any], name: str) -> bool | None:
    setting = str(job.get("continue-on-error", "false")).strip()
    if setting.lower() in ("true", "false"):
        return setting.lower() == "true"
    flag, legs = _MATRIX_VALUE.fullmatch(setting), mapping(mapping(job.get("strategy")).get("matrix")).get("include")
    if not flag or not isinstance(legs, list):
        return None
    shown, words = _MATRIX_VALUE.findall(str(job.get("name", ""))), re.split(r"[\s(),/]+", name)
    for leg in map(mapping, legs):
        values = [value for key, value in leg.items() if key != flag[1] and (key in shown or not shown)]
        if leg.get(flag[1]) == "true" and values and all(value in words for value in values):
            return True
    return None
