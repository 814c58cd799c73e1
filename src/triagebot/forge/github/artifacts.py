"""What a job uploaded. An artifact names no job, so the two are matched by the artifact ids in the job's log."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from ...attachments import limits
from ...attachments.limits import MB
from ...attachments.members import Listing, Member, in_artifact
from ...diagnosis import Scan
from ...diagnosis.attached import written_dumps
from ...logs.files import BrokenOff
from ...model.attachments import Attachment, Crash, Skipped
from ...model.ci import Attempt, Run
from ...model.findings import CRASH
from ...redact import redact
from .. import ApiError, Once
from .repository import Repository

MOST_SYMBOL_ARTIFACTS = 2
LARGEST_UNNAMED_REPORT = 5 * MB  # a larger artifact whose name does not speak of tests is taken for a build's product
SHARE_OF_BUDGET = 1 / 3  # the rest is for logs and the base, without which there is no verdict at all

_PROMISING = re.compile(r"(?i)crash|du?mp|core|sym|junit|xml|test|result|report|err|log|fail")
_REPORT = re.compile(r"(?i)[jnx]unit|surefire|trx|(?<!la)test[ _-]?(?:result|report)")
_OF_TESTS = re.compile(r"(?i)xml|(?<!la)test|result|report")
_PRODUCT = re.compile(
    r"(?i)wheel|dist\b|coverage|\bdocs?\b|\bsite\b|pages|binar|package|image|video|screenshot|dockerbuild"
)
_SYMBOLS = re.compile(r"(?i)sym(?:s\b|bol)")


@dataclass(frozen=True)
class _Artifact:
    id: int
    name: str
    size: int
    expired: bool
    url: str | None

    @property
    def may_hold_report(self) -> bool:
        if _PRODUCT.search(self.name):
            return bool(_REPORT.search(self.name))
        return bool(_REPORT.search(self.name) or _OF_TESTS.search(self.name)) or self.size <= LARGEST_UNNAMED_REPORT

    def out_of_reach(self, why: str) -> Skipped:
        return _skipped(self.name, self.url, why, self.may_hold_report)


class Artifacts:
    def __init__(self, repository: Repository) -> None:
        self._client, self._path, self._once = repository.client, f"{repository.path}/actions", Once()
        self._downloads, self._most_downloads = itertools.count(1), SHARE_OF_BUDGET * repository.client.budget.left()

    def of(self, attempt: Attempt, scan: Scan) -> list[Attachment]:
        """Download and read the job's artifacts. This is called once for each attempt, from any thread."""
        ids = scan.outline.artifact_ids
        if not ids and not written_dumps(scan.hits):
            return []
        try:
            listed = self._once(attempt.run.id, partial(self._list, attempt.run))
        except ApiError as error:
            return [_skipped("artifacts", None, str(error), may_hide_failure=True)]
        own = [one for one in listed if one.id in ids or str(attempt.id) in re.findall(r"\d+", one.name)]
        files = list(self._files(_worth_opening(own, scan)))
        from ...attachments.read import read_attachments  # the readers are slow to import

        attachments = read_attachments(files)
        if any(isinstance(file, Crash) and not file.site.function for file in attachments):
            others = [artifact for artifact in listed if artifact not in own]
            attachments = read_attachments(files, self._symbols(others))
        gone = _as_logged(sorted(set(ids) - {artifact.id for artifact in listed}), scan)
        gone.sort(key=lambda artifact: not artifact.may_hold_report)
        why = "it was deleted, or replaced by a re-run"
        return [*attachments, *(artifact.out_of_reach(why) for artifact in gone[: limits.MOST_ARTIFACTS])]

    def _list(self, run: Run) -> list[_Artifact]:
        page = (run.url or "").partition("/attempts/")[0]
        artifacts = []
        for record in self._client.pages(f"{self._path}/runs/{run.id}/artifacts", "artifacts"):
            url = f"{page}/artifacts/{record['id']}" if page and not record["expired"] else None
            artifacts.append(_Artifact(record["id"], record["name"], record["size_in_bytes"], record["expired"], url))
        return artifacts

    def _files(self, artifacts: list[_Artifact]) -> Iterator[Member | Skipped]:
        count = size = 0
        for artifact in artifacts:
            if artifact.expired:
                yield artifact.out_of_reach("it has expired")
            elif artifact.size > limits.LARGEST_ARTIFACT:
                yield artifact.out_of_reach(f"it is over {limits.LARGEST_ARTIFACT // MB} MB")
            elif count >= limits.MOST_ARTIFACTS or size + artifact.size > limits.MOST_DOWNLOADED:
                most = f"{limits.MOST_ARTIFACTS} artifacts and {limits.MOST_DOWNLOADED // MB} MB"
                yield artifact.out_of_reach(f"at most {most} are downloaded for a job")
            else:
                count, size = count + 1, size + artifact.size
                yield from self._open(artifact)

    def _symbols(self, others: list[_Artifact]) -> Listing:
        """Return the files of other jobs' symbol artifacts, such as the build's. Crashed jobs share one download."""
        named = [artifact for artifact in others if _SYMBOLS.search(artifact.name)][:MOST_SYMBOL_ARTIFACTS]
        return [file for artifact in named for file in self._once(artifact, partial(self._all_files, artifact))]

    def _all_files(self, artifact: _Artifact) -> Listing:
        return list(self._files([artifact]))

    def _open(self, artifact: _Artifact) -> Listing:
        if next(self._downloads) > self._most_downloads:
            why = "the requests that artifacts may use are spent"
            return [_skipped(artifact.name, artifact.url, why, may_hide_failure=True)]
        try:
            data = self._client.download(f"{self._path}/artifacts/{artifact.id}/zip", _whole)
        except (ApiError, BrokenOff) as problem:
            if isinstance(problem, ApiError) and problem.status == 410:
                return [replace(artifact, url=None).out_of_reach("it has expired")]
            return [_skipped(artifact.name, artifact.url, str(problem), may_hide_failure=True)]
        return in_artifact(artifact.name, data, artifact.url, artifact.may_hold_report)


def _as_logged(ids: list[int], scan: Scan) -> list[_Artifact]:
    """Describe the artifacts that GitHub no longer lists, by the name and the size that the log gives."""
    said = {int(note.captures["artifact_id"]): note.captures for note in scan.notes if "artifact_id" in note.captures}
    uploads = {known: said.get(known, {}) for known in ids}
    return [
        _Artifact(known, upload.get("artifact", f"artifact {known}"), int(upload.get("bytes", 0)), True, None)
        for known, upload in uploads.items()
    ]


def _worth_opening(artifacts: list[_Artifact], scan: Scan) -> list[_Artifact]:
    """Return the artifacts to open, the likeliest first. After a crash any of them may hold the dump."""
    if not any(match.pattern.category == CRASH for hit in scan.hits for match in hit.matches):
        artifacts = [one for one in artifacts if _PROMISING.search(one.name) or not _PRODUCT.search(one.name)]
    return sorted(artifacts, key=lambda artifact: (not _PROMISING.search(artifact.name), artifact.size))


def _skipped(name: str, url: str | None, why: str, may_hide_failure: bool = False) -> Skipped:
    return Skipped(name=redact(name), artifact=redact(name), url=url, why=why, may_hide_failure=may_hide_failure)


def _whole(chunks: Iterator[bytes]) -> bytes:
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > limits.LARGEST_ARTIFACT:
            raise BrokenOff("it is larger than GitHub said")
    return bytes(data)
