"""What the user's clone and `gh` know: the repository, the branch, and the token for its server."""

import os
import re
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from ..api import Login
from ..forge.github.hosts import api_url_from_environment, is_enterprise_server, usual_api_url
from ..model.errors import InputError

GITHUB = "github.com"
PATIENCE = 20  # seconds, for git, ssh or gh; a keyring may be waiting to be unlocked

_TOKENS = ("GITHUB_TOKEN", "GH_TOKEN")
_ENTERPRISE_TOKENS = ("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN")
_USUAL_REMOTES = ("upstream", "github", "origin")  # in a fork's clone, pull requests are upstream's
_ADDRESS = re.compile(
    r"(?:(?P<scheme>[a-z+]+)://)?(?:[^/]*@)?(?P<host>\w[\w.-]*)(?(scheme)(?::\d+)?/|:/?)"
    r"(?P<name>[\w-]+/(?!\.+/?$)[\w.-]+?)(?:\.git)?/?",
    re.ASCII,
)


@dataclass(frozen=True)
class Remote:
    """A repository. It has no host when it was named as OWNER/REPO."""

    host: str | None
    name: str

    @property
    def owner(self) -> str:
        return self.name.partition("/")[0]


@dataclass(frozen=True)
class LocalBranch:
    """What a pull request of a local branch can be known by."""

    name: str | None  # where it is pushed; None on a detached HEAD
    owners: tuple[str, ...] = ()  # of the repositories that may hold it, the likeliest first
    commit: str | None = None
    pull: int | None = None  # it tracks a pull request itself, as after `gh pr checkout`


def repository() -> Remote:
    """Return the repository that this clone's pull requests go to."""
    return remotes()[0]


def remotes(example: str = "OWNER/REPO") -> list[Remote]:
    """List this clone's repositories on one server, the likeliest to hold its pull requests first.

    `example` shows how to name what is wanted without a clone.
    """
    found = _remotes_by_name()
    if not found:
        is_clone = _git("rev-parse", "--git-dir")
        problem = "this clone has no remote on GitHub" if is_clone else "git finds no clone in this folder"
        raise InputError(f"{problem}, so the repository is not known.", f"Write {example}, or give a URL.")
    server = _host_of(api_url_from_environment()).partition(":")[0]

    names = sorted(found, key=lambda name: (*_USUAL_REMOTES, name).index(name))
    chosen = filter(None, (_chosen_with_gh(name, found[name]) for name in names))
    ordered = sorted([*chosen, *(found[name] for name in names)], key=lambda remote: remote.host != server)
    return [remote for remote in dict.fromkeys(ordered) if remote.host == ordered[0].host]


def _chosen_with_gh(name: str, remote: Remote) -> Remote | None:
    """Return the choice of `gh repo set-default`, which stores `base` on the chosen remote, or else OWNER/REPO."""
    choice = _git("config", f"remote.{name}.gh-resolved")
    return remote if choice == "base" else _parse(f"https://{remote.host}/{choice}")


def current_branch() -> str | None:
    return _git("symbolic-ref", "--quiet", "--short", "HEAD") or None


def branch(name: str | None = None) -> LocalBranch:
    """Describe that branch, which need not exist here, or else the current one."""
    commit = _git("rev-parse", "--verify", "--quiet", f"refs/heads/{name}" if name else "HEAD") or None
    if not (name := name or current_branch()):
        return LocalBranch(None, commit=commit)
    tracked, remote = _git("config", f"branch.{name}.merge"), _git("config", f"branch.{name}.remote")
    if number := re.fullmatch(r"refs/pull/(\d+)/head", tracked):
        return LocalBranch(name, commit=commit, pull=int(number[1]))
    pushed_to = _git("config", f"branch.{name}.pushRemote") or _git("config", "remote.pushDefault") or remote
    # A branch often tracks the one that it was started from, so that name counts only where pushes go there too.
    if tracked and (_parse(remote) or _git("config", "push.default") in ("upstream", "tracking")):
        name = tracked.removeprefix("refs/heads/")
    known = _remotes_by_name()
    holders = [known.get(pushed_to) or _parse(pushed_to), known.get("origin"), *known.values()]
    return LocalBranch(name, tuple(dict.fromkeys(holder.owner for holder in holders if holder)), commit)


def login(host: str | None = None) -> Login:
    """Return the API's address for a repository on that host, and the token for it.

    GITHUB_API_URL decides where it is set, and github.com is the default. The environment's tokens go only there. Any
    other host, which a remote or a URL can name freely, gets only the token that `gh` has stored for that very host.
    """
    if host not in (None, GITHUB, f"www.{GITHUB}") and not os.environ.get("GITHUB_API_URL"):
        api_url = usual_api_url(host)
        if token := _stored_token(host):
            return Login(api_url, token)
        fix = f"Run `gh auth login --hostname {host}`, or set GITHUB_API_URL, probably to {api_url}."
        raise InputError(f"{host} is not github.com.", fix)
    api_url = api_url_from_environment()
    host = _host_of(api_url)
    names = (*_ENTERPRISE_TOKENS, *_TOKENS) if is_enterprise_server(host) else _TOKENS
    given = (os.environ.get(name, "").strip() for name in names)
    if token := next(filter(None, given), "") or _stored_token(host):
        return Login(api_url, token)
    fix = f"Set GITHUB_TOKEN, or run `gh auth login --hostname {host}`."
    raise InputError("there is no token, and GitHub serves no logs without one.", fix)


def _host_of(api_url: str) -> str:
    """Return the server's host, as `gh` names it."""
    host = urlsplit(api_url).netloc.rpartition("@")[2].lower()
    return host if is_enterprise_server(bare := host.removeprefix("api.")) else bare


def _stored_token(host: str) -> str:
    """Ask `gh` for the host's token. The environment's tokens are hidden from it, since they may be another host's."""
    without = {name: value for name, value in os.environ.items() if name not in (*_TOKENS, *_ENTERPRISE_TOKENS)}
    return _ask("gh", "auth", "token", "--hostname", host, environment=without)


def _remotes_by_name() -> dict[str, Remote]:
    listed = re.findall(r"(?m)^(\S+)\t(\S+) \(fetch\)", _git("remote", "--verbose"))
    return {name: remote for name, address in listed if (remote := _parse(address))}


def _parse(address: str) -> Remote | None:
    if not (parts := _ADDRESS.fullmatch(address)):
        return None
    host = parts["host"].lower()
    if host != GITHUB and "ssh" in (parts["scheme"] or "ssh"):  # perhaps an alias; -G only prints the settings
        real = re.search(r"(?m)^hostname (\S+)", _ask("ssh", "-G", parts["host"]))
        host = real[1] if real else host
    return Remote(GITHUB if host in (f"ssh.{GITHUB}", f"www.{GITHUB}") else host, parts["name"])


def _git(*arguments: str) -> str:
    return _ask("git", *arguments)


def _ask(program: str, *arguments: str, environment: Mapping[str, str] | None = None) -> str:
    """Return what the program prints, or nothing if it is missing or fails."""
    path = shutil.which(program)
    if not path or not os.path.isabs(path):  # Windows looks in the current folder first, which a pull request fills
        return ""
    try:
        printed = subprocess.check_output(
            [path, *arguments], stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment, timeout=PATIENCE
        )
    except (OSError, ValueError, subprocess.SubprocessError):
        return ""
    return printed.decode(errors="replace").strip()
