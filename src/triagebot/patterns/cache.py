"""Keep on disk what takes longer to work out than most logs take to scan. The cache is never needed."""

import contextlib
import hashlib
from collections.abc import Callable, Iterable

from .. import __version__, places

_VERSION = f"{__version__} 3".encode()  # raise the number when what is stored for the same input changes


def cached(inputs: Iterable[bytes], make: Callable[[], bytes]) -> bytes:
    """What `make` gives, or gave before for the same inputs."""
    key = _digest(b"\0".join([_VERSION, *inputs]))
    path = places.cache_folder() / "patterns" / key.decode()
    with contextlib.suppress(OSError):
        checksum, _, body = path.read_bytes().partition(b"\n")
        if checksum == _digest(key + body):
            return body
    body = make()
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_digest(key + body) + b"\n" + body)  # a torn write fails its checksum
    return body


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest()[:32].encode()
