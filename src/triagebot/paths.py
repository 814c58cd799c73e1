"""Where files live: those that ship with the package, and the cache."""

import os
from pathlib import Path


def bundled(folder: str) -> Path:
    """A wheel holds the data beside the code; a checkout holds it at its root."""
    package = Path(__file__).parent
    return package / "_data" / folder if (package / "_data").is_dir() else package.parent.parent / folder


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "triagebot")
