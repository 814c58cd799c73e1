"""Run the real action.yml, and `gate --upstream` in a matrix, under `act`: against the fake GitHub, on loopback only.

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
GATED = """\
name: CI
on: pull_request
jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      matrix: {python: ["3.11", "3.12"]}
    steps:
      - run: printf %s "$TESTS" > test_tax.py
      - run: '"$PYTHON" -m triagebot gate --upstream --job "test (${{ matrix.python }})" -- "$PYTHON" -m pytest'
        env: {GITHUB_TOKEN: "${{ github.token }}"}
  deploy:
    needs: test
    runs-on: ubuntu-latest
    steps:
      - run: touch "$DEPLOYED"
"""
BROKEN_TEST = "def test_rate(): assert 19 == 20"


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


def act(folder: Path, github: FakeGitHub, event: str, *options: str, **variables: object) -> int:
    variables |= {
        "GITHUB_REPOSITORY": "example/shop",
        "GITHUB_API_URL": github.world.api,
        "GITHUB_SERVER_URL": github.world.web,
        "GITHUB_GRAPHQL_URL": f"{github.world.web}/graphql",
    }
    payload = action_environment(github.world, {"event": event}, folder)["GITHUB_EVENT_PATH"]
    command = ["act", event, "-e", payload, "-P", "ubuntu-latest=-self-hosted", "--action-offline-mode"]
    command += ["--no-cache-server", "--container-daemon-socket", "-", "-s", f"GITHUB_TOKEN={github.api.token}"]
    command += ["--artifact-server-addr", "127.0.0.1", "--cache-server-addr", "127.0.0.1"]
    command += [*options, *(f"--env={name}={value}" for name, value in variables.items())]
    offline = {"ACT_DISABLE_VERSION_CHECK": "1", "DOCKER_HOST": f"unix://{folder}/none.sock", "HOME": str(folder)}
    return subprocess.run(command, cwd=folder / "shop", env={"PATH": os.environ["PATH"], **offline}).returncode


def check_the_action(folder: Path) -> None:
    with FakeGitHub(load(ROOT / "tests" / "scenarios" / "fork-pr.yml").world) as github:
        index = (folder / "empty-index").as_uri()  # which uv must be told, or it would need the network
        options = local_repositories(folder)
        assert not act(folder, github, "workflow_run", *options, PIP_INDEX_URL=index, PIP_FIND_LINKS=folder / "wheels")
        (comment,) = github.world.pull.bot_comments
        assert "rounds_half_up" in comment.body, comment.body
    print("action.yml ran under act: it installed with uv, set its outputs and posted the comment.")


def check_the_gate(folder: Path) -> None:
    (folder / "gated.yml").write_text(GATED)
    (folder / "test_tax.py").write_text(BROKEN_TEST)
    broken = subprocess.run([sys.executable, "-m", "pytest", "test_tax.py"], cwd=folder, capture_output=True, text=True)
    names, deployed = ("test (3.11)", "test (3.12)"), folder / "deployed"
    main = [{"jobs": {name: {"script": "pytest", "log": broken.stdout} for name in names}}]
    with FakeGitHub({"main": main, "pr": {"jobs": dict.fromkeys(names, "running")}}) as github:
        run = github.world.runs[-1]
        runner = {"GITHUB_RUN_ID": run.id, "SHA_REF": run.merge.sha, "PYTHON": sys.executable, "DEPLOYED": deployed}
        for tests, is_green in ((f"{BROKEN_TEST}\ndef test_total(): assert 2 == 3", False), (BROKEN_TEST, True)):
            code = act(folder, github, "pull_request", "-W", str(folder / "gated.yml"), TESTS=tests, **runner)
            assert (code == 0, deployed.exists()) == (is_green, is_green)
    print("gate ran under act: the job that needs the matrix ran only when the base's was the only failure.")


def play(folder: Path) -> None:
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    check_the_gate(folder)
    check_the_action(folder)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        play(Path(sys.argv[1]))
    else:
        with tempfile.TemporaryDirectory() as name:
            prepare(Path(name))
            sys.exit(subprocess.run(["unshare", "--net", sys.executable, __file__, name]).returncode)
