"""`triagebot init`: write this repository's workflow file."""

import argparse
import re
from pathlib import Path

from ..action.workflow_file import PATH, PLACEHOLDER, Survey, survey, workflow_text
from ..model.errors import InputError
from ..patterns.library import repository_root
from ..redact import redact
from . import console


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--uses", metavar="OWNER/REPO@REF", help="where the Action is; a commit is the safest REF")
    parser.add_argument("--force", action="store_true", help=f"replace {PATH.as_posix()} if it is there")


def run(arguments: argparse.Namespace) -> int:
    if arguments.uses and not re.fullmatch(r"[\w.-]+/[\w./-]+@[\w./-]+", arguments.uses):
        raise InputError(f"`{arguments.uses}` does not name an action.", "Write it like --uses my-org/triagebot@v1.")
    root = repository_root(Path.cwd()) or (Path.cwd() if Path(".github").is_dir() else None)
    if root is None:
        raise InputError(f"{Path.cwd()} is not in a git repository.", "Run this in a checkout of yours.")
    found = survey(root)
    for problem in found.problems:
        console.warn(problem)
    _write(root / PATH, workflow_text(root, found, arguments.uses), arguments.force)
    console.show("".join(f"{line}\n" for line in _account(found, arguments.uses)))
    return 0


def _write(path: Path, text: str, force: bool) -> None:
    try:
        if path.exists() and not force and path.read_bytes() != text.encode():
            raise InputError(f"{path} is there already, and differs.", "Pass --force to replace it.")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.", "Check that the folder can be written.") from None


def _account(found: Survey, uses: str | None) -> list[str]:
    following = f"It follows: {redact(', '.join(found.names))}."
    nothing = "No workflow here runs for pull requests, so it holds a placeholder name. Run this again once one does."
    placeholder = (
        f"It holds the placeholder {PLACEHOLDER}. Replace that, or run again with --force --uses OWNER/REPO@REF."
    )
    return [
        f"Wrote {PATH.as_posix()}.",
        following if found.names else nothing,
        *([] if uses else [placeholder]),
        "GitHub runs it only from the default branch, so it starts working once it is merged.",
    ]
