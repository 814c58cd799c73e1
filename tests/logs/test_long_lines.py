"""Long lines and captures are cut. What is cut must still count, and cutting must bare no secret."""

import pytest

from triagebot.diagnosis import Circumstances, Scanner, diagnose
from triagebot.patterns.library import Library, parse_file

FILLER = "and so on " * 500
SECRET = "hunter2hunter2"
OWN = rb"""
patterns:
  - {id: on-its-line, match: '^till refused .* (?P<message>\S+)$', title: 'Refused: {message}'}
  - id: below
    match: '^till stopped$'
    title: 'Stopped: {message}'
    context: [{after: ' (?P<message>\S+)$', within: 1}]
"""


def diagnosis_of(log):
    scanner = Scanner(Library([parse_file("own.yml", OWN)]))
    return diagnose(scanner.scan([log.encode()]), Circumstances(failed=True))


def pytest_diff(word):
    rows = [f"E     - row {number} of the receipt" for number in range(300)]
    rows[200] = f"E     + {word}"
    return "\n".join(
        ["____ test_receipt ____", "E   AssertionError: receipts differ", *rows, "=== 1 failed in 1s ===\n"]
    )


@pytest.mark.parametrize(
    "log",
    [
        pytest_diff,
        lambda word: f"src/till.c:3:1: error: {FILLER}{word} {FILLER}\n",
        lambda word: f"src/till.c:3:1: error: {FILLER}password={word}4242 {FILLER}\n",
        lambda word: f"the till went wrong {FILLER}{word}\n",
    ],
    ids=["capture", "line", "secret", "unmatched"],
)
def test_failures_that_differ_only_in_what_is_cut_are_not_the_same(log):
    def compared(word):
        wording = diagnosis_of(log(word)).findings[0].wording
        return wording.shape, wording.values

    assert compared("apples") == compared("apples") != compared("plums!")


@pytest.mark.parametrize("after", range(975, 992))
def test_the_cut_does_not_part_a_secret_from_its_name(after):
    log = f"src/till.c:3:1: error: {FILLER}--password {SECRET} {'x' * after}\n"
    [hit] = Scanner(Library()).scan([log.encode()]).hits
    assert SECRET not in repr(hit.matches)


@pytest.mark.parametrize("opening", ["till refused", "till stopped\n"])
def test_a_capture_is_redacted_by_a_command_in_the_part_that_is_cut(opening):
    diagnosis = diagnosis_of(f"{opening} {FILLER}sshpass {FILLER}-p {SECRET}\n")
    assert "***" in diagnosis.findings[0].title
    assert SECRET not in repr(diagnosis)
