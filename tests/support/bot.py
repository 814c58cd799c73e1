"""Run the command in this process, as a user would from a shell."""

import io
import json
import os
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest.mock import patch

from triagebot.cli import main

PULL = "example/shop#42"


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def report(self):
        return json.loads(self.out)

    @property
    def jobs(self):
        return {job["name"]: job for job in self.report["jobs"]}


def triagebot(*arguments, env=None):
    """Nothing of a real CI's environment, or of a real token, gets in."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("GITHUB_", "GH_", "RUNNER_"))}
    out, err = io.StringIO(), io.StringIO()
    with patch.dict(os.environ, kept | (env or {}), clear=True), redirect_stdout(out), redirect_stderr(err):
        try:
            code = main([str(each) for each in arguments])
        except SystemExit as exit:
            code = exit.code
    return Ran(code, out.getvalue(), err.getvalue())


def triage(github, *options, env=None):
    """`pr` against the fake GitHub."""
    return triagebot("pr", PULL, "--format", "json", *options, env=github.environment() | (env or {}))


def for_scenarios(arguments, env):
    ran = triagebot(*arguments, env=env)
    return ran.code, ran.out, ran.err
