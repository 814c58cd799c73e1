"""A repository to write patterns in, and the command line run inside it."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import yaml
from bot import triagebot

FILE = ".github/triagebot/shop.yml"
FAILED = "##[error]Process completed with exit code 1."
ASLEEP = "FAILED tests/test_pay.py::test_charge - RuntimeError: payment sandbox is asleep"
WRONG_TOTAL = "FAILED tests/test_cart.py::test_total - AssertionError: assert 12 == 15"


def day(offset):
    return (datetime.now(UTC).date() + timedelta(days=offset)).isoformat()


def known_issue(**changes):
    """A sound one. A change to None removes the key."""
    spec = {"id": "shop.sandbox", "match": "payment sandbox is asleep", "verdict": "flaky", "examples": [ASLEEP]}
    spec |= {"url": "https://example.com/1", "expires": day(30), **changes}
    return {key: value for key, value in spec.items() if value is not None}


class Repo:
    def write(self, name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def log(self, *lines, name="build.log"):
        return self.write(name, "\n".join([*lines, FAILED, ""]))

    def patterns(self, *specs, name=FILE, **more):
        return self.write(name, yaml.safe_dump({"patterns": list(specs), **more}, sort_keys=False))

    def run(self, *arguments, env=None):
        return triagebot(*arguments, env=env)

    def jobs(self, *arguments):
        result = self.run("classify", *arguments, "--format", "json")
        assert result.code == 0, result.err
        return result.report["jobs"]

    def job(self, *arguments):
        (job,) = self.jobs(*arguments)
        return job

    def headline(self, *lines):
        return self.job(self.log(*lines))["findings"][0]


@pytest.fixture(name="repo")
def repo_fixture(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    return Repo()
