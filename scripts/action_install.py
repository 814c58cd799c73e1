"""The Action's install step: pinned dependencies in an environment of their own, under RUNNER_TEMP.

Every run pays for this. So pip fetches only uv, which installs the rest in a fraction of pip's time. No bytecode is
written, now or later, since a job seldom runs the bot twice. The package is used where the runner put it.
"""

import ast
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
REQUIREMENTS = ROOT / "scripts" / "action-requirements.txt"
BUILT_WITHOUT_A_COMPILER = ("pyyaml",)  # it has no wheel for Python 3.11 on Windows on Arm
UV = "uv==0.14.0"
PIP = [sys.executable, "-I", "-m", "pip", "--disable-pip-version-check"]
LONGEST_SHEBANG = 127  # bytes, on older kernels

# uv does not read pip's settings, so it is told those that say where packages come from. Each has its variable, and
# the separator that uv expects between several values.
UV_VARIABLES = {
    "index-url": ("UV_INDEX_URL", " "),
    "pypi-url": ("UV_INDEX_URL", " "),
    "extra-index-url": ("UV_EXTRA_INDEX_URL", " "),
    "find-links": ("UV_FIND_LINKS", ","),
    "trusted-host": ("UV_INSECURE_HOST", " "),
    "cert": ("SSL_CERT_FILE", " "),
    "client-cert": ("SSL_CLIENT_CERT", " "),
    "proxy": ("ALL_PROXY", " "),
}


def install(folder: Path) -> Path:
    """Return the path of the command."""
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": str(folder), "platbase": str(folder)})
    python = Path(paths["scripts"], "python.exe" if os.name == "nt" else "python")
    if not install_with_uv(python, folder / "installer"):
        subprocess.run([*PIP, "--python", python, "install", "--no-compile", *install_options()], check=True)
    Path(paths["purelib"], "triagebot.pth").write_text(f"{ROOT / 'src'}\n")
    return write_command(folder / "triagebot", python)


def install_options() -> list[str]:
    """Return the options that pip and uv share."""
    pinned = re.findall(r"(?m)^([\w-]+)==", REQUIREMENTS.read_text())
    wheels_only = [f"--only-binary={name}" for name in pinned if name not in BUILT_WITHOUT_A_COMPILER]
    return ["--quiet", "--no-deps", *wheels_only, "--requirement", str(REQUIREMENTS)]


def install_with_uv(python: Path, folder: Path) -> bool:
    """Return False if pip must do the work, as where a private index lacks uv or will not let it in."""
    settings = pip_settings()
    if "no-index" in settings:  # it is reading an index's pages that makes pip slow
        return False
    fetch = [*PIP, "install", "--no-deps", "--no-compile", "--only-binary=uv", "--target", folder, UV]
    # The job's own uv settings and cache, and the settings in the checkout, are for the project under test.
    isolated = ["--no-config", "--no-python-downloads", "--cache-dir", str(folder / "cache")]
    as_pip_does = ["--index-strategy", "unsafe-best-match"]
    uv = [folder / "bin" / "uv", "pip", "install", "--python", python, *isolated, *as_pip_does, *install_options()]
    try:
        subprocess.run(fetch, check=True, capture_output=True)
        subprocess.run(uv, env=uv_environment(settings), check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        print("triagebot: uv could not be used here, so pip installs the dependencies.", flush=True)
        return False
    return True


def pip_settings() -> dict[str, str]:
    """Return what `pip install` takes from its configuration files and variables."""
    listed = subprocess.run([*PIP, "config", "list"], check=True, stdout=subprocess.PIPE, errors="replace").stdout
    settings = {}
    for section in ("global", "install", ":env:"):  # a later one overrides an earlier one
        for name, quoted in re.findall(rf"(?m)^{section}\.([\w-]+)=(.+)$", listed):
            if value := ast.literal_eval(quoted):
                settings[name] = value
    return settings


def uv_environment(pip_settings: dict[str, str]) -> dict[str, str]:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("UV_")}
    for setting, (variable, separator) in UV_VARIABLES.items():
        if setting in pip_settings:
            environment[variable] = separator.join(pip_settings[setting].split())
    return environment


def write_command(command: Path, python: Path) -> Path:
    """Write a script that starts the bot, and through which `gate` gets the caller's environment whole.

    A shell is avoided where possible: macOS strips DYLD_LIBRARY_PATH from one. Where one is needed it is bash, since
    dash drops variables with names such as `spring.profiles.active`.
    """
    shebang = f"#!{python} -IB"
    libraries = os.environ.get("LD_LIBRARY_PATH") if sys.platform == "linux" else None  # as this Python needs to start
    if libraries or os.name == "nt" or len(shebang.split()) > 2 or len(shebang.encode()) > LONGEST_SHEBANG:
        lines = ["#!/usr/bin/env bash"]
        if libraries:  # cli/child.py puts the caller's back
            lines += ['export TRIAGEBOT_CALLERS_LIBRARIES="${LD_LIBRARY_PATH+LD_LIBRARY_PATH=$LD_LIBRARY_PATH}"']
            lines += [f"export LD_LIBRARY_PATH={shlex.quote(libraries)}"]
        lines += [f'exec {shlex.quote(python.as_posix())} -IB -m triagebot "$@"']
    else:
        lines = [shebang, "import triagebot.__main__"]
    command.write_text("\n".join([*lines, ""]), encoding="utf-8", newline="\n")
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
