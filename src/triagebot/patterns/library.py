"""Gather pattern files into the set that is in force."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from ..knowledge import read_bundled
from ..model.errors import InputError
from ..paths import bundled as bundled_folder
from .literals import required_literals
from .pattern import Pattern, Spec, listed

REPOSITORY_FOLDER = ".github/triagebot"
SUFFIXES = (".yml", ".yaml")

# Logs have plain spaces by the time a regex sees them. The end of a range stays as it is.
_NO_BREAK_SPACE = re.compile(rb"(?<![\\-])\\(?:x|u00)[aA]0(?!-[\\\x80-\xff])")


@dataclass(frozen=True)
class PatternFile:
    patterns: tuple[Pattern, ...]
    disabled: tuple[str, ...] = ()


class Library:
    """The unexpired patterns of `files`, and then the bundled ones that those neither replace nor turn off."""

    def __init__(self, files: Iterable[PatternFile] = (), today: date | None = None) -> None:
        files = list(files)
        own = [pattern for file in files for pattern in file.patterns if not is_expired(pattern, today)]
        replaced, disabled = {pattern.id for pattern in own}, [glob for file in files for glob in file.disabled]
        kept = [
            pattern
            for pattern in bundled_patterns()
            if pattern.id not in replaced and not any(fnmatchcase(pattern.id, glob) for glob in disabled)
        ]
        self.patterns: tuple[Pattern, ...] = (*own, *kept)
        # They excuse nothing, but whoever meets the failure should hear why.
        self.expired_quarantines = tuple(
            pattern for file in files for pattern in file.patterns if pattern.is_quarantine and pattern not in own
        )


@cache
def bundled_patterns() -> tuple[Pattern, ...]:
    paths = sorted(bundled_folder("patterns").glob("*.yml"))
    code = Path(__file__).read_bytes() + Path(__file__).with_name("literals.py").read_bytes()
    files = read_bundled(paths, lambda file: [_prepared(spec) for spec in file["patterns"]], version=code)
    return tuple(
        Pattern(spec, literals, path.name, bundled=True)
        for path, file in zip(paths, files, strict=True)
        for spec, literals in file
    )


def parse_file(name: str, content: bytes) -> PatternFile:
    """Parse and check a user's file, or raise FileMistake."""
    from .checks import read_checked  # it loads PyYAML, which a run with no such file does not need

    data = read_checked(name, _NO_BREAK_SPACE.sub(rb"\\x20", content)).data
    specs = map(_with_our_categories, data.get("patterns") or ())
    patterns = tuple(Pattern(*_prepared(spec), name, bundled=False) for spec in specs)
    return PatternFile(patterns, listed(data.get("disable")))


def _with_our_categories(spec: Spec) -> Spec:
    """Respell a category such as `Test` as the bundled one, since some categories bear on verdicts."""
    from ..yamlfile import spelled_as  # it loads PyYAML

    ours = {pattern.category for pattern in bundled_patterns()}
    changed = dict(spec)
    if "category" in spec:
        changed["category"] = spelled_as(spec["category"], ours)
    if "explained-by" in spec:
        changed["explained-by"] = [spelled_as(category, ours) for category in listed(spec["explained-by"])]
    return changed


def _prepared(spec: Spec) -> tuple[Spec, list[list[str] | None]]:
    """Return the pattern without its examples, and the literals of each of its regexes."""
    literals = [required_literals(source) for source in listed(spec.get("match"))]
    return {key: spec[key] for key in spec if "examples" not in key}, literals


def read_files(paths: Iterable[Path]) -> list[PatternFile]:
    return [parse_file(str(path), read_bytes(path)) for path in yaml_files(paths)]


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(16 * 1024 * 1024)  # far past the limit, which the parser reports
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.", "Name a YAML file of patterns, or a folder of them.") from None


def yaml_files(paths: Iterable[Path]) -> list[Path]:
    """Return the files, with each folder replaced by the YAML files in it. A file that is named twice counts once."""
    found: dict[str, Path] = {}
    for path in paths:
        files = _yaml_files_in(path) if os.path.isdir(path) else [path]
        for file in files:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def _yaml_files_in(folder: Path) -> list[Path]:
    """List a folder's YAML files, except hidden ones, which editors and macOS leave beside the real ones."""
    try:
        return sorted(file for file in folder.iterdir() if file.suffix.lower() in SUFFIXES and file.name[0] != ".")
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}.", "Check the folder's permissions.") from None


def repository_root(start: Path) -> Path | None:
    """Return the nearest folder, from `start` upwards, that is a checkout or holds patterns."""
    folders = (start.resolve(), *start.resolve().parents)
    return next((path for path in folders if (path / ".git").exists() or (path / REPOSITORY_FOLDER).is_dir()), None)


def local_paths(given: Iterable[Path] = ()) -> list[Path]:
    """Return the patterns of the repository that holds the working folder, and then those given."""
    folder = repository_folder()
    return [folder, *given] if folder.is_dir() else list(given)


def repository_folder() -> Path:
    """Return where the repository keeps its patterns, or would. Outside one, the working folder stands for it."""
    return Path(os.path.relpath((repository_root(Path.cwd()) or Path.cwd()) / REPOSITORY_FOLDER))


def is_expired(pattern: Pattern, today: date | None) -> bool:
    return today is not None and str(pattern.spec.get("expires", "9999")) < today.isoformat()
