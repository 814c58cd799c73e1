"""The levels at which two failures count as the same. They differ on purpose, as each answers another question.

- To excuse a failure, `likeness.compare` must find it the same, down to its values.
- To show jobs under one cause, or to say that the merge queue had a failure too, `Finding.signature` is enough.
- To count how often a failure came in one pull request, `kind_of` ignores its values.
- To follow a failure through a branch's history, `identity` ignores only a test's values.
"""

from ..model.ci import Attempt
from ..model.findings import Finding
from .names import family


def kind_of(finding: Finding) -> str:
    return finding.wording.shape if finding.wording else finding.signature


def identity(finding: Finding, attempt: Attempt, shards: tuple[str, ...]) -> tuple[object, ...]:
    if finding.generic:  # an exit code or a time-out in one job is not the same failure as in another
        return finding.signature, attempt.run.workflow, family(attempt.name, shards)
    return (kind_of(finding) if finding.test else finding.signature,)
