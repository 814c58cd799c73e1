"""Bazel keeps each failed try of a target in `test_attempts/`, beside the `test.xml` of its last try."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...model.attachments import Attachment, Skipped, TestResults

_ATTEMPT = re.compile(r"(?:^|(?<=/))test_attempts/attempt_\d+\.xml$")


def with_attempts_as_retries(files: list[Attachment]) -> Iterator[Attachment]:
    """Let the last try decide which tests failed. If its report is missing or incomplete, every failure stands."""
    incomplete = {(file.artifact, file.name) for file in files if isinstance(file, Skipped)}
    reports = {(file.artifact, str(file.name)): file for file in files if isinstance(file, TestResults)}
    for file in files:
        if isinstance(file, TestResults) and _ATTEMPT.search(file.name):
            place = file.artifact, _ATTEMPT.sub("test.xml", file.name)
            last = reports.get(place)
            if last and place not in incomplete and last.total >= file.total:
                failing = {(case.suite, case.name) for case in last.failed}
                passed = tuple(case for case in file.failed if (case.suite, case.name) not in failing)
                file = replace(file, failed=(), retried=file.retried + passed)
        yield file
