"""Keep on disk what is slow to work out from the patterns. The cache only saves time, and is never needed."""

import hashlib
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from .paths import cache_folder

MOST_FILES = 40
_DIGEST_SIZE = hashlib.sha256().digest_size


def cached(inputs: Iterable[bytes], make: Callable[[], bytes]) -> bytes:
    """Return what `make` gives. `inputs` are all that it depends on. A damaged file is a miss."""
    key = hashlib.sha256(b"\0".join(inputs)).hexdigest()
    path = _folder() / key
    with suppress(OSError):
        stored = path.read_bytes()
        digest, content = stored[:_DIGEST_SIZE], stored[_DIGEST_SIZE:]
        if digest == hashlib.sha256(content).digest():
            return content
    content = make()
    with suppress(OSError):
        _write(path, hashlib.sha256(content).digest() + content)
    return content


def is_in_ci() -> bool:
    """Return True where other jobs, which run a pull request's code, may be able to write the cache."""
    return any(map(os.environ.get, ("CI", "RUNNER_TEMP", "JENKINS_URL", "TEAMCITY_VERSION", "TF_BUILD")))


def _folder() -> Path:
    """A self-hosted runner keeps its home folder from one job to the next, but empties RUNNER_TEMP."""
    job_folder = os.environ.get("RUNNER_TEMP")
    return Path(job_folder, "triagebot-cache") if job_folder else cache_folder() / "compiled"


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    unfinished = path.with_suffix(f".{os.urandom(8).hex()}")
    unfinished.write_bytes(content)
    unfinished.replace(path)
    for old in sorted(path.parent.iterdir(), key=os.path.getmtime)[:-MOST_FILES]:
        old.unlink()
