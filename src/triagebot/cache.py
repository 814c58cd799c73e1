"""Keep on disk what is slow to work out from the patterns. The cache only saves time, and is never needed."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from .paths import cache_folder

MOST_FILES = 40
_DIGEST_SIZE = hashlib.sha256().digest_size


def read(inputs: Iterable[bytes]) -> bytes | None:
    """Return what was made from these inputs, or None if it is missing or damaged."""
    try:
        with _path(inputs).open("rb", buffering=0) as stored:
            digest, content = stored.read(_DIGEST_SIZE), stored.readall()
    except OSError:
        return None
    return content if digest == hashlib.sha256(content).digest() else None


def write(inputs: Iterable[bytes], content: bytes) -> None:
    """Store the content in one step, so that no reader sees part of it. `inputs` are all that it depends on."""
    path = _path(inputs)
    unfinished = path.with_suffix(f".{os.urandom(8).hex()}")
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        unfinished.write_bytes(hashlib.sha256(content).digest() + content)
        unfinished.replace(path)
        for old in sorted(path.parent.iterdir(), key=os.path.getmtime)[:-MOST_FILES]:
            old.unlink()


def is_in_ci() -> bool:
    """Return True in CI, where other jobs, which run a pull request's code, may be able to write the cache."""
    return any(map(os.environ.get, ("CI", "RUNNER_TEMP", "JENKINS_URL", "TEAMCITY_VERSION", "TF_BUILD")))


def _path(inputs: Iterable[bytes]) -> Path:
    # A self-hosted runner keeps its home folder from one job to the next, but empties RUNNER_TEMP.
    job_folder = os.environ.get("RUNNER_TEMP")
    folder = Path(job_folder, "triagebot-cache") if job_folder else cache_folder() / "compiled"
    return folder / hashlib.sha256(b"\0".join(inputs)).hexdigest()
