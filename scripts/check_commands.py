"""Check with the real tools that each suggested command, run from the root, gives the failure that it is for.

    .venv/bin/python scripts/check_commands.py NODE_MODULES [JOB...]

It needs pytest, mypy, go, cargo with nextest, npm, yarn, pnpm, mvn and gradle on the PATH, Debian's junit5, and a
`node_modules` folder with jest, vitest and mocha.
It renews the logs in tests/support/monorepo, which tests/tree/test_commands.py reads.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests" / "support"))

from monorepo import FOLDER, JOBS, check_out

WORKSPACE = "/home/runner/work/shop/shop"


def main(node_modules: Path, chosen: list[str]) -> int:
    wrong = 0
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary).resolve()
        check_out(root)
        (root / "js" / "node_modules").symlink_to(node_modules)
        for name in chosen or JOBS:
            job = JOBS[name]
            log = run_as_step(job["run"], root / job.get("in", ""), root, node_modules)
            (FOLDER / f"{name}.log").write_text(log)
            found = first_finding(log, root)
            again = found["command"] and first_finding(run_as_step(found["command"], root, root, node_modules), root)
            is_expected = (found["path"], found["command"]) == (job["path"], job["command"])
            is_same = not again or all(again[key] == found[key] for key in ("path", "file_line", "message"))
            print(f"{name}: {found['path']}: {found['command']}", flush=True)
            if not is_expected:
                print("  WRONG: repository.yml expects another path or command")
            if not is_same:
                print(f"  WRONG: it gives {again['title']} in {again['path']}, not {found['title']}")
            wrong += not (is_expected and is_same)
    return 1 if wrong else 0


def run_as_step(script: str, directory: Path, root: Path, node_modules: Path) -> str:
    """The log that GitHub would have, which does not show the working directory."""
    environment = os.environ | {"CI": "true", "NO_COLOR": "1"}
    ran = subprocess.run(["bash", "-ec", f"exec 2>&1\n{script}"], cwd=directory, env=environment, capture_output=True)
    output = re.sub(r"\x1b\[[\d;]*m|info Visit .*\n", "", ran.stdout.decode())
    output = re.sub(rf"(?:/|(?:\.\./)+)\S*?{node_modules.parent.name}/node_modules", "../../node_modules", output)
    lines = [f"##[group]Run {script.splitlines()[0]}", script.rstrip(), "shell: /usr/bin/bash -e {0}", "##[endgroup]"]
    lines += [output.replace(str(root), WORKSPACE), f"##[error]Process completed with exit code {ran.returncode}.\n"]
    return "\n".join(lines)


def first_finding(log: str, root: Path) -> dict:
    command = [sys.executable, "-m", "triagebot", "classify", "--format", "json", "-"]
    ran = subprocess.run(command, cwd=root, input=log, text=True, capture_output=True)
    return json.loads(ran.stdout)["jobs"][0]["findings"][0]


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]) if sys.argv[1:] else __doc__)
