import os

import pytest
from bot import triagebot

from triagebot.forge.github import client


def pytest_configure(config):
    """Each xdist worker keeps to one core. The bot's threads and the fake's take turns, which is slow across cores."""
    if hasattr(config, "workerinput") and hasattr(os, "sched_setaffinity"):
        cores = sorted(os.sched_getaffinity(0))
        worker = int(config.workerinput["workerid"].removeprefix("gw"))
        os.sched_setaffinity(0, {cores[worker % len(cores)]})


@pytest.fixture(autouse=True, scope="session")
def private_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        for name in ("CI", "BUILD_NUMBER"):  # pytest prints more under these, so each test that runs it must choose
            patch.delenv(name, raising=False)
        patch.setenv("no_proxy", "127.0.0.1,localhost")  # the fake's two hosts
        patch.setattr(client, "PAUSES", tuple(0 for _ in client.PAUSES))
        yield


@pytest.fixture
def classify(tmp_path, monkeypatch):
    """Classifies a log given as text or bytes, beside `base`, `passing`, `diff` or `patterns`, and gives its job."""
    monkeypatch.chdir(tmp_path)

    def written(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def run(log, *options, **files):
        given = [part for option, content in files.items() for part in (f"--{option}", written(option, content))]
        ran = triagebot("classify", "--format", "json", written("job.log", log), *given, *options)
        assert ran.code == 0, ran.err
        return ran.report["jobs"][0]

    return run
