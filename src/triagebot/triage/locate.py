"""Place the findings of judged jobs in the repository. It comes last, so that verdicts have the requests first."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from ..model.findings import Finding
from ..model.needs import FilesOf, Source
from ..model.report import Judgement
from ..model.text import Safe
from ..redact import redact
from ..tree.commands import from_root
from ..tree.paths import Tree, certain_path
from ..verdict import Evidence


def located(jobs: Iterable[Judgement], evidence: Evidence, source: Source) -> list[Judgement]:
    """Give each finding its `path` in the repository, and a `command` that works from the repository's root."""

    @cache
    def tree_at(sha: str) -> Tree | None:
        files = evidence.facts.get(FilesOf(sha)) or source.fetch(FilesOf(sha))
        return Tree(files) if isinstance(files, frozenset) else None

    def place(finding: Finding, sha: str) -> Finding:
        return _placed(finding, tree_at(sha)) if finding.file or finding.command or finding.stack else finding

    return [
        replace(job, findings=tuple(replace(one, finding=place(one.finding, job.job.run.sha)) for one in job.findings))
        for job in jobs
    ]


def _placed(finding: Finding, tree: Tree | None) -> Finding:
    def path_of(file: str | None) -> Safe | None:
        path = certain_path(file, finding, tree) if file else None
        return Safe(path) if path and redact(path) == path else None

    stack = tuple(replace(place, path=path_of(place.file)) for place in finding.stack)
    placed = replace(finding, path=path_of(finding.file), stack=stack)
    return replace(placed, command=from_root(placed, tree))
