"""A real clone with remotes that are never contacted, and a stand-in for `gh`."""

import os
import subprocess


def git(*arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    return subprocess.run(["git", *identity, *arguments], check=True, capture_output=True, text=True).stdout.strip()


def clone(branch="main", **remotes):
    """In the current folder."""
    git("init", "--quiet", "--initial-branch", branch)
    for name, address in remotes.items():
        git("remote", "add", name, address)


def gh(folder, tokens):
    """The PATH with a `gh` that has those hosts' tokens stored. Like the real one, it prefers the environment's."""
    cases = "".join(f'"auth token --hostname {host}") echo {token};;\n' for host, token in tokens.items())
    (folder / "bin").mkdir()
    (folder / "bin/gh").write_text(
        '#!/bin/sh\n[ -n "$GH_ENTERPRISE_TOKEN" ] && echo "$GH_ENTERPRISE_TOKEN" && exit\n'
        f'case "$*" in\n{cases}*) echo "no oauth token found" >&2; exit 1;;\nesac\n'
    )
    (folder / "bin/gh").chmod(0o755)
    return f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"
