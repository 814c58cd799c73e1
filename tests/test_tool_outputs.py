"""What real tools printed, each beside the findings that it must give: all of them, in order."""

import json
from pathlib import Path

import pytest
import yaml

from triagebot.cli import main

OUTPUTS = sorted((Path(__file__).parent / "outputs").glob("*.log"))


@pytest.mark.parametrize("log", OUTPUTS, ids=lambda path: path.stem)
def test_findings(log, capsys):
    expected = yaml.safe_load(log.with_suffix(".yml").read_bytes())
    assert main(["classify", "--format", "json", str(log)]) == 0
    findings = json.loads(capsys.readouterr().out)["jobs"][0]["findings"]
    assert [each["pattern"] for each in findings] == [each["pattern"] for each in expected]
    assert [{key: found[key] for key in wanted} for found, wanted in zip(findings, expected, strict=True)] == expected
