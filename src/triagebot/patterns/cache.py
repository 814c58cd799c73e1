"""Keep on disk what takes longer to work out than most logs take to scan. The cache is never needed."""

import contextlib
import hashlib
import os
from collections.abc import Callable, Iterable

from .. import __version__, paths

_VERSION = f"{__version__} 7".encode()  # raise the number when what is stored for the same input changes


class Entry:
    """The place for whatever is made from these inputs."""

    def __init__(self, inputs: Iterable[bytes]) -> None:
        self._key = _digest(b"\0".join([_VERSION, *inputs]))
        self._path = paths.cache_folder() / "patterns" / self._key.decode()

    def exists(self) -> bool:
        return os.path.isfile(self._path)

    def get(self, make: Callable[[], bytes]) -> bytes:
        """What `make` gives, or gave before."""
        with contextlib.suppress(OSError):
            checksum, _, body = self._path.read_bytes().partition(b"\n")
            if checksum == _digest(self._key + body):
                return body
        body = make()
        with contextlib.suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_bytes(_digest(self._key + body) + b"\n" + body)  # a torn write fails its checksum
        return body


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest()[:32].encode()
