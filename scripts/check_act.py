"""Run the real action.yml under `act`, against the fake GitHub, with no network but loopback.

Needs Linux, root (for the network namespace), `act` and `ip` on the PATH, and the project's test environment:

    .venv/bin/python scripts/check_act.py
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from action_install import UV  # noqa: E402
from fake_github import FakeGitHub, load  # noqa: E402
from fake_github.events import action_environment  # noqa: E402

USES = "example/triagebot@v1"
BASE_PYTHON = Path(sys.base_prefix, "bin", "python3")
# The two actions that ours uses cannot be downloaded, so folders stand in for them.
STAND_INS = {
    "actions/setup-python": {"outputs": {"python-path": {"description": "", "value": str(BASE_PYTHON)}}},
    "actions/cache": {},
}
CHECK_OUTPUTS = """
      - run: test -s "$REPORT" && test "$COUNTS" = "new 1"
        env:
          REPORT: ${{ steps.bot.outputs.report }}
          COUNTS: ${{ steps.bot.outputs.status }} ${{ steps.bot.outputs.new }}
      - run: test "$("$BOT" gate -- printenv LD_LIBRARY_PATH)" = build/lib
        env:
          BOT: ${{ steps.bot.outputs.command }}
          LD_LIBRARY_PATH: build/lib
      - run: grep -qx uv "${BOT%/*}"/lib/*/site-packages/regex-*/INSTALLER
        env:
          BOT: ${{ steps.bot.outputs.command }}
"""


def prepare(folder: Path) -> None:
    """This runs outside the namespace, while packages can still be fetched."""
    requirements = ROOT / "scripts" / "action-requirements.txt"
    download = ["download", "--quiet", "--no-deps", "--requirement", requirements, UV, "--dest", folder / "wheels"]
    subprocess.run([BASE_PYTHON, "-m", "pip", *download], check=True)
    (folder / "empty-index").mkdir()
    shutil.copytree(ROOT, folder / "action", ignore=shutil.ignore_patterns(".*", "tests"))
    workflows = folder / "shop" / ".github" / "workflows"
    workflows.mkdir(parents=True)
    (workflows / "ci.yml").write_text("name: CI\non: pull_request\n")
    commit = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm.", "--allow-empty"]
    for command in (["git", "init", "-q"], commit):
        subprocess.run(command, cwd=folder / "shop", check=True)
    subprocess.run([sys.executable, "-m", "triagebot", "init", "--uses", USES], cwd=folder / "shop", check=True)
    (workflows / "ci.yml").unlink()
    written = workflows / "triagebot.yml"
    written.write_text(
        written.read_text().replace(f"uses: {USES}\n", f"uses: {USES}\n        id: bot{CHECK_OUTPUTS}", 1)
    )


def local_repositories(folder: Path) -> list[str]:
    options = ["--local-repository", f"{USES}={folder / 'action'}"]
    for step in yaml.safe_load((ROOT / "action.yml").read_bytes())["runs"]["steps"]:
        if "uses" in step:
            path, _, ref = step["uses"].partition("@")
            repository = "/".join(path.split("/")[:2])
            runs = {"using": "composite", "steps": [{"run": "true", "shell": "bash"}]}
            (folder / path).mkdir(parents=True)
            (folder / path / "action.yml").write_text(yaml.safe_dump({"runs": runs} | STAND_INS[repository]))
            options += ["--local-repository", f"{repository}@{ref}={folder / repository}"]
    return options


def play(folder: Path) -> None:
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    with FakeGitHub(load(ROOT / "tests" / "scenarios" / "fork-pr.yml").world) as github:
        event = action_environment(github.world, {"event": "workflow_run"}, folder)["GITHUB_EVENT_PATH"]
        variables = {
            "GITHUB_REPOSITORY": "example/shop",
            "GITHUB_API_URL": github.world.api,
            "GITHUB_SERVER_URL": github.world.web,
            "GITHUB_GRAPHQL_URL": f"{github.world.web}/graphql",
            "PIP_INDEX_URL": (folder / "empty-index").as_uri(),  # which uv must be told, or it would need the network
            "PIP_FIND_LINKS": folder / "wheels",
        }
        command = ["act", "workflow_run", "-e", event, "-P", "ubuntu-latest=-self-hosted", "--action-offline-mode"]
        command += ["--no-cache-server", "--container-daemon-socket", "-", "-s", f"GITHUB_TOKEN={github.api.token}"]
        command += ["--artifact-server-addr", "127.0.0.1", "--cache-server-addr", "127.0.0.1"]
        command += [*local_repositories(folder), *(f"--env={name}={value}" for name, value in variables.items())]
        offline = {"ACT_DISABLE_VERSION_CHECK": "1", "DOCKER_HOST": f"unix://{folder}/none.sock", "HOME": str(folder)}
        subprocess.run(command, cwd=folder / "shop", env={"PATH": os.environ["PATH"], **offline}, check=True)
        (comment,) = github.world.pull.bot_comments
        assert "rounds_half_up" in comment.body, comment.body
    print("action.yml ran under act: it installed with uv, set its outputs and posted the comment.")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        play(Path(sys.argv[1]))
    else:
        with tempfile.TemporaryDirectory() as name:
            prepare(Path(name))
            sys.exit(subprocess.run(["unshare", "--net", sys.executable, __file__, name]).returncode)
