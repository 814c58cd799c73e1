"""Where files live: those that ship with the package, and the cache."""

import os
from pathlib import Path


def bundled(folder: str) -> Path:
    """Return a folder of bundled data, which is beside the code in a wheel and at the root of a checkout."""
    package = Path(__file__).parent
    return package / "_data" / folder if (package / "_data").is_dir() else package.parent.parent / folder


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "triagebot")
