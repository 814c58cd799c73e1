"""The Action's install step: pinned dependencies in an environment of their own, under RUNNER_TEMP.

Every run pays for this, so nothing is byte-compiled, and the package is used where the runner put it.
"""

import os
import re
import shlex
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILT_WITHOUT_A_COMPILER = ("pyyaml",)  # it has no wheel for Python 3.11 on Windows on Arm


def install(folder: Path) -> Path:
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": str(folder), "platbase": str(folder)})
    python = Path(paths["scripts"], "python.exe" if os.name == "nt" else "python")
    options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--no-compile"]
    requirements = ROOT / "scripts" / "action-requirements.txt"
    pinned = re.findall(r"(?m)^([\w-]+)==", requirements.read_text())
    options += ["--only-binary", ",".join(name for name in pinned if name not in BUILT_WITHOUT_A_COMPILER)]
    pip = [sys.executable, "-I", "-m", "pip", "--python", python]
    subprocess.run([*pip, "install", *options, "--requirement", requirements], check=True)
    Path(paths["purelib"], "triagebot.pth").write_text(f"{ROOT / 'src'}\n")
    command = folder / "triagebot"
    libraries = os.environ.get("LD_LIBRARY_PATH")  # as this Python needed to start
    setting = f"export LD_LIBRARY_PATH={shlex.quote(libraries)}\n" if libraries else ""
    script = f'#!/bin/sh\n{setting}exec {shlex.quote(python.as_posix())} -I -m triagebot "$@"\n'
    command.write_text(script, newline="\n")
    command.chmod(0o755)
    return command


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036  (the input `python` may name any)
        sys.exit(f"triagebot: {sys.executable} is older than Python 3.11. Give the input `python` a newer one.")
    try:
        installed = install(Path(tempfile.mkdtemp(prefix="triagebot-", dir=os.environ["RUNNER_TEMP"])))
    except subprocess.CalledProcessError:
        sys.exit("triagebot: its dependencies could not be installed. pip's message is above.")
    with open(os.environ["GITHUB_OUTPUT"], "a", encoding="utf-8") as outputs:
        outputs.write(f"command={installed.as_posix()}\n")
