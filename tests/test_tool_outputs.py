"""What real tools printed, each beside the findings that it must give: all of them, in order.

An expectation is a list of findings, or a mapping of `findings`, `not_run` and `retried_tests`.
"""

from pathlib import Path

import pytest
import yaml
from bot import triagebot

OUTPUTS = sorted((Path(__file__).parent / "outputs").glob("*.log"))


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
        assert {key: job[key] for key in expected} == expected
