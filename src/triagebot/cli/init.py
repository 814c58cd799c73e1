"""`triagebot init`: write the workflow that runs the Action, from the workflows that the repository has."""

import argparse
import json
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import webencodings
from jinja2 import Environment, Template

from .. import paths
from ..forge.github import workflows
from ..forge.github.hosts import is_enterprise_server
from ..forge.github.workflows import DAILY_PATH, OWN_PATHS, USUAL_PATH, WorkflowFile
from ..model.errors import InputError
from ..patterns.library import SUFFIXES, repository_root
from ..redact import redact
from ..settings import FILE_NAMES, Settings, parse_settings
from . import checkout, console, yaml_merge
from .yaml_merge import Entry

PLACEHOLDER = "OWNER/triagebot@REF"
WAITING_MINUTES = 70  # with `status: true` the bot may wait for CI, for an hour at most

_HEADER = "# Written by `triagebot init`. With `--force`, that updates this file and keeps your edits."
_NO_WORKFLOWS = '"CI" # TODO: name your workflows'
_USUAL_CRON = "43 4 * * *"
_OPT_INS = ("rerun", "status", "annotations", "issues")
_OTHER_CI_FILES = (".circleci", ".travis.yml", ".buildkite", "Jenkinsfile", "appveyor.yml", ".appveyor.yml")
_START_AFRESH = "Correct it, or delete it to start afresh."


@dataclass(frozen=True)
class Existing:
    """One of the bot's workflow files, as it is in the checkout. Its text is empty if there is none."""

    file: WorkflowFile
    text: str = ""
    root: Entry = field(default_factory=Entry)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--uses", metavar="OWNER/REPO@REF", help="where the Action is; a commit is the safest REF")
    parser.add_argument("--force", action="store_true", help=f"update {USUAL_PATH}, keeping your edits")


def run(arguments: argparse.Namespace) -> int:
    if arguments.uses and not re.fullmatch(r"[\w.-]+/[\w./-]+@[\w./-]+", arguments.uses):
        raise InputError(f"`{arguments.uses}` does not name an action.", "Write it like --uses my-org/triagebot@v1.")
    root = repository_root(Path.cwd()) or (Path.cwd() if Path(".github").is_dir() else None)
    if root is None:
        raise InputError(f"{Path.cwd()} is not in a git repository.", "Run this in a checkout of yours.")
    settings, merge = _settings(root), yaml_merge.Merge()
    names = _workflows_to_follow(root, settings)
    old = {path: _existing(root, path) for path in OWN_PATHS}
    texts = _texts(root, old, names, settings, merge)
    if arguments.uses:
        former = WorkflowFile.read(USUAL_PATH, texts[USUAL_PATH].encode()).actions_used
        texts = {path: _with_action(text, former, arguments.uses) for path, text in texts.items()}
    changed = {path: text for path, text in texts.items() if text != old[path].text}
    for path, text in changed.items():
        WorkflowFile.read(f"{path}, once updated,", text.encode())
        if old[path].text and not arguments.force:
            raise InputError(f"{root / path} is there already.", "Pass --force to update it. Your edits are kept.")
    for path, text in changed.items():
        _write(root / path, text)
    lines = [f"Wrote {path}." if path in changed else f"{path} needs no change." for path in texts]
    for key, text in merge.conflicts.items():
        advice = f"Check it against what init would write:\n{textwrap.indent(text, '    ').rstrip()}"
        lines.append(f"Your edit of `{key}` was kept. {advice if text else 'init would remove that key.'}")
    if old[DAILY_PATH].text and not settings.issues:
        lines.append(f"Without `issues: true`, {DAILY_PATH} does nothing, and can be deleted.")
    console.show("".join(f"{line}\n" for line in (*lines, *_next_steps(names, texts[USUAL_PATH]))))
    return 0


def _settings(root: Path) -> Settings:
    paths = (root / ".github" / name for name in FILE_NAMES)
    return next((parse_settings(str(path), path.read_bytes()) for path in paths if path.is_file()), Settings())


def _workflows_to_follow(root: Path, settings: Settings) -> list[str]:
    names = []
    for path in sorted((root / workflows.FOLDER).glob("*")):
        name = path.relative_to(root).as_posix()
        if path.suffix in SUFFIXES and name not in OWN_PATHS:
            try:
                workflow = WorkflowFile.read(name, path.read_bytes())
            except (OSError, InputError) as error:
                console.warn(f"{name} was left out, as it cannot be read: {error}")
                continue
            if workflow.runs_for_pulls or (settings.issues and workflow.runs_for_a_branch):
                names.append(workflow.name)
    return list(dict.fromkeys(names))


def _existing(root: Path, path: str) -> Existing:
    try:
        text = webencodings.decode((root / path).read_bytes(), "utf-8", "strict")[0].replace("\r\n", "\n")
    except FileNotFoundError:
        text = ""
    except (OSError, UnicodeError) as error:
        raise InputError(f"{path} cannot be read: {error}.", _START_AFRESH) from None
    file = WorkflowFile.read(path, text.encode())
    if not text.strip():
        return Existing(file)
    if not (document := yaml_merge.parse(text)).children:
        raise InputError(f"{path} cannot be updated: it needs each key once, on a line of its own.", _START_AFRESH)
    return Existing(file, text, document)


def _texts(
    root: Path, old: dict[str, Existing], names: list[str], settings: Settings, merge: yaml_merge.Merge
) -> dict[str, str]:
    """Return what each of the bot's workflow files should hold, by its path."""
    main = old[USUAL_PATH]
    choices = _choices(main)
    followed = [entry for entry in choices["workflows"] if entry != _NO_WORKFLOWS]
    followed += [_quoted(workflows.as_entry(name)) for name in names if not (followed and main.file.follows(name))]
    other_ci = any((root / name).exists() for name in _OTHER_CI_FILES)
    wanted = {"workflows": followed or [_NO_WORKFLOWS], "settings": settings, "other_ci": other_ci}
    text = fresh = _template("workflow").render(choices | wanted)
    if main.text:
        text = merge.of(_original(main, choices), main.root, yaml_merge.parse(fresh))
        if _HEADER not in text:
            text = f"{_HEADER}\n{text}"
    daily = old[DAILY_PATH].text
    if settings.issues and not daily:
        daily = _daily(text, fresh, choices["cron"])
    return {USUAL_PATH: text, DAILY_PATH: daily} if daily else {USUAL_PATH: text}


def _choices(main: Existing) -> dict[str, Any]:
    """Return the template's values that are a maintainer's to choose. A job that is added gets those of the first."""
    job = main.root["jobs"][next(iter(main.file.bot_jobs), "")]
    runner = "self-hosted" if _is_on_enterprise_server() else "ubuntu-latest"
    step = f"- uses: {PLACEHOLDER} # TODO: name your copy of triagebot"
    cron = re.search(r"cron: *['\"]?([\w*/, -]*[\w*])", main.root["on"]["schedule"].text())
    is_unnamed = _NO_WORKFLOWS in main.text
    entries = [_NO_WORKFLOWS if is_unnamed and entry == "CI" else _quoted(entry) for entry in main.file.followed]
    return {
        "header": _HEADER,
        "waiting_minutes": WAITING_MINUTES,
        "runs_on": job["runs-on"].text(4).rstrip() or f"    runs-on: {runner}",
        "own_steps": job["steps"].text(4).rstrip() or f"    steps:\n      {step}",
        "workflows": entries,
        "cron": cron[1] if cron else _USUAL_CRON,
    }


def _original(main: Existing, choices: dict[str, Any]) -> Entry:
    """Return the file as it was before anyone edited it: the nearest to it of all that `init` could have written."""

    def distance(version: str) -> int:
        lines = Counter(map(str.strip, version.splitlines()))
        lines.subtract(map(str.strip, main.text.splitlines()))
        return sum(map(abs, lines.values()))

    may_be_of_0_1 = _HEADER not in main.text and "triage" in main.file.jobs
    releases = (None, "0.2", "0.1") if may_be_of_0_1 else (None, "0.2")
    versions = (
        _template("workflow").render(
            choices, release=release, other_ci=other_ci, settings=dict(zip(_OPT_INS, opted, strict=True))
        )
        for release in releases
        for other_ci, *opted in product((False, True), repeat=1 + len(_OPT_INS))
    )
    return yaml_merge.parse(min(versions, key=distance))


def _daily(main_text: str, fresh_text: str, cron: str) -> str:
    """Return the daily workflow. Its job starts as a copy of the default branch's job, with the maintainer's edits."""
    main = yaml_merge.parse(main_text)
    job = main["jobs"]["branch"].children or yaml_merge.parse(fresh_text)["jobs"]["branch"].children
    copied = "".join(entry.text(4) for key, entry in job.items() if key not in ("name", "if", "needs"))
    shared = main["env"].text() + main["defaults"].text()
    return _template("daily-workflow").render(cron=cron, shared=shared, job=copied)


def _with_action(text: str, former: set[str], uses: str) -> str:
    """Replace the Action's name. A comment beside it speaks of the old one, and goes too."""
    for was in former - {uses}:
        text = re.sub(rf"(?m)(?<=uses:) +(['\"]?){re.escape(was)}\1(?![\w./-])( +#.*)?", f" {uses}", text)
    return text


@cache
def _template(name: str) -> Template:
    environment = Environment("[%", "%]", "[[", "]]", trim_blocks=True, keep_trailing_newline=True)
    return environment.from_string((paths.bundled("templates") / f"{name}.yml.j2").read_text("utf-8"))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _is_on_enterprise_server() -> bool:
    try:
        return is_enterprise_server(checkout.repository().host or checkout.GITHUB)
    except InputError:
        return False


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.", "Check that the folder can be written.") from None


def _next_steps(names: list[str], text: str) -> Iterator[str]:
    if names:
        yield f"It follows: {redact(', '.join(names))}."
    elif _NO_WORKFLOWS in text:
        yield "No workflow here runs for pull requests, so it holds a placeholder name. Run this again once one does."
    if PLACEHOLDER in text:
        yield f"It holds the placeholder {PLACEHOLDER}. Replace that, or run again with --force --uses OWNER/REPO@REF."
    yield "GitHub runs it only from the default branch, so it starts working once it is merged."
    yield "After that, `triagebot doctor` checks the set-up."
