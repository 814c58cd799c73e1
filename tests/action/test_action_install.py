"""The Action's install step, and the command that it writes."""

import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from places import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses LD_LIBRARY_PATH and /proc")

SCRIPT = runpy.run_path(str(ROOT / "scripts" / "action_install.py"))
SET_BY_ANY_SHELL = ("_", "PWD", "SHLVL")


@pytest.mark.parametrize("bots_libraries", ["", "/opt/python/lib"])
@pytest.mark.parametrize(
    "own",
    [
        {},
        {"LD_LIBRARY_PATH": "", "LC_CTYPE": "C"},
        {"LD_LIBRARY_PATH": "build/lib:/it's here", "spring.profiles.active": "ci", "PYTHONPATH": "src"},
    ],
)
def test_gate_gives_the_tests_the_callers_environment(bots_libraries, own, tmp_path, monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", bots_libraries)
    command = SCRIPT["write_command"](tmp_path / "triagebot", Path(sys.executable))
    given = {"PATH": os.environ["PATH"], **own}
    printed = subprocess.check_output([command, "gate", "--", "env"], env=given, text=True)
    seen = dict(line.split("=", 1) for line in printed.splitlines())
    assert {name: value for name, value in seen.items() if name not in SET_BY_ANY_SHELL} == given


def test_the_command_works_from_a_folder_with_a_space(tmp_path, monkeypatch):
    monkeypatch.delenv("LD_LIBRARY_PATH", raising=False)
    (tmp_path / "my runner").symlink_to(sys.prefix)
    command = SCRIPT["write_command"](tmp_path / "triagebot", tmp_path / "my runner" / "bin" / "python")
    assert subprocess.run([command, "gate", "--", "sh", "-c", "exit 7"], capture_output=True).returncode == 7


def test_uv_is_given_pips_index_and_none_of_the_jobs_own_settings(tmp_path, monkeypatch):
    pytest.importorskip("pip")
    (tmp_path / "pip.conf").write_text(
        "[global]\nindex-url = http://127.0.0.1/old\nfind-links =\n  /a\n  /b\n"
        "[install]\nindex-url = http://127.0.0.1/private\n[download]\nindex-url = http://127.0.0.1/other\n"
    )
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    monkeypatch.setenv("PIP_TRUSTED_HOST", "127.0.0.1")
    monkeypatch.setenv("UV_DEFAULT_INDEX", "http://127.0.0.1/the-projects")
    monkeypatch.delenv("PIP_INDEX_URL", raising=False)
    monkeypatch.delenv("PIP_FIND_LINKS", raising=False)
    told = SCRIPT["uv_environment"](SCRIPT["pip_settings"]())
    assert told["UV_INDEX_URL"] == "http://127.0.0.1/private"
    assert (told["UV_FIND_LINKS"], told["UV_INSECURE_HOST"]) == ("/a,/b", "127.0.0.1")
    assert "UV_DEFAULT_INDEX" not in told
