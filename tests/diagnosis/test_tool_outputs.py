"""What real tools printed, each beside the findings that it must give: all of them, in order.

An expectation is a list of findings, or a mapping of `findings`, `not_run` and `retried_tests`.
"""

import pytest
import yaml
from bot import triagebot
from places import DATA

OUTPUTS = sorted((DATA / "outputs").glob("*.log"))
UNKNOWN_WORK = "anything that the command does after the failure"  # these logs do not show their commands


@pytest.mark.parametrize("log", OUTPUTS, ids=lambda path: path.stem)
def test_findings(log):
    expected = yaml.safe_load(log.with_suffix(".yml").read_bytes())
    expected = expected if isinstance(expected, dict) else {"findings": expected}
    findings, job = expected.pop("findings"), triagebot("classify", "--format", "json", log).report["jobs"][0]
    assert [found["pattern"] for found in job["findings"]] == [wanted["pattern"] for wanted in findings]
    pairs = zip(job["findings"], findings, strict=True)
    assert [{key: found[key] for key in wanted} for found, wanted in pairs] == findings
    if expected:  # only an excused job says what did not run
        job = triagebot("classify", "--format", "json", log, "--base", log).report["jobs"][0]
        job["not_run"] = [work.replace(str(log), "the job") for work in job["not_run"] if work != UNKNOWN_WORK]
        assert {key: job[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("jest-failures", "Expected: 100, Received: 90"),
        ("jest-bail", '- "jam": 3, + "jam": 2'),
        ("cargo-test", "left: 12, right: 15"),
        ("cargo-fail-fast", "assertion 'left == right' failed: the rate (left: 19, right: 20)"),
        ("ctest-repeat", "sum is 90"),
        ("node-spec", "90 !== 100"),
        ("rspec-failures", "expected: 100 got: 90"),
        ("exunit-failures", "left: 90, right: 100"),
    ],
)
def test_a_failed_tests_title_has_the_values_that_differ(name, said):
    job = triagebot("classify", "--format", "json", OUTPUTS[0].with_stem(name)).report["jobs"][0]
    assert said in [found["title"].partition(" failed: ")[2].strip("`") for found in job["findings"]]
