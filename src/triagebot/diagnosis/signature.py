"""What stays the same when a failure happens again elsewhere.

Only what is known to vary between runs is masked. Any other number stays: `got 12` is not `got 13`, and calling
two failures one is the worse mistake.
"""

import hashlib
import re
from collections.abc import Iterable
from functools import cache

from ..redact import redact

_WORKSPACE = (
    r"(?:file://)?(?:/(?:home|Users)/runner/work/[^/\s]+/[^/\s]+|/__w/[^/\s]+/[^/\s]+|\b[A-Za-z]:/a/[^/\s]+/[^/\s]+"
    r"|(?:[A-Za-z]:)?(?:/[\w.-]+)*?/_work/[^/\s]+/[^/\s]+|/(?:home|Users)/travis/build/[^/\s]+/[^/\s]+"
    r"|/builds(?:/[\w-]{8,}/\d+)?/[^/\s]+/[^/\s]+|/github/workspace|/(?:home/circleci|Users/distiller|root)/project"
    r"|(?:/[\w.-]+)*?/jenkins/workspace/[^/\s]+)/"
)
_TEMPORARY = r"(?:(?:/private)?/(?:tmp|var/tmp|var/folders/[^/]+/[^/]+/T)|\S*/_temp|\S*/AppData/Local/Temp)/"
_UNIT = r"(?:[nuµm]?s|secs?|seconds?|milliseconds?|mins?|minutes?)"

_MASKS = (
    (r"[‘’`]", "'"),
    (r"[“”]", '"'),
    (r"(?<=[\w:.])\\{1,2}(?=[\w.@-])", "/"),
    (rf"(?<![\w./]){_WORKSPACE}", ""),
    (rf"(?<![^\s'\"(=\[]){_TEMPORARY}(?:pytest-of-[^/]+/pytest-\d+/(?:popen-gw\d+/)?)?[^/\s'\"]+", "<tmp>"),
    (r"(?<![^\s'\"(=\[])[^\s'\"(=\[]*/(?:site-packages|node_modules|registry/src/[^/]+|pkg/mod)/", ""),
    (r"(?<![\w./])\./", ""),
    (r"\b\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z| ?[+-]\d\d:?\d\d)?", "<time>"),
    (r"\b\d\d:\d\d:\d\d(?:[.,]\d+)?\b", "<time>"),
    (r"\b[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\b", "<id>"),
    (r"\b0x[0-9a-fA-F]{9,}\b|(?<=\bat )0x[0-9a-fA-F]+|(?<=\+)0x[0-9a-f]+|(?<=\w@)[0-9a-f]{6,8}\b", "<address>"),
    (r"(?<![0-9A-Za-z])(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{12,}(?![0-9A-Za-z])", "<hash>"),
    (r"(\b\d{1,3}(?:\.\d{1,3}){3}\]?|\blocalhost|\[::1?\]):\d{2,5}\b", r"\1:<port>"),
    (r"\b(?:10\.\d+|172\.(?:1[6-9]|2\d|3[01])|192\.168)\.\d+\.\d+\b", "<host>"),
    (r"(?i)\b(pid|tid|port|goroutine|process|thread|seed)([ =:#]{1,2})\d{2,}\b", r"\1\2<n>"),
    (r"==\d+==", "==<n>=="),
    (r"(\.[A-Za-z]\w{0,9})(?::\d+(?::\d+)?\b|\(\d+(?:,\d+)*\)|:\[\d+,\d+\])", r"\1"),
    (r"\b(lines?|column|col) \d+(?:-+\d+)?", r"\1 <n>"),
    (rf"(?:(?<=\bin )|(?<=\bafter )|(?<=\btook )|(?<=[(\[]))\s*(?:\d+m ?)?\d+(?:\.\d+)? ?{_UNIT}\b", "<duration>"),
    (rf"\b\d+\.\d+ ?{_UNIT}\b", "<duration>"),
    (r"\s+", " "),
)


@cache
def _masks() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(source), mask) for source, mask in _MASKS]


def normalise(text: str) -> str:
    text = redact(text)
    for varying, mask in _masks():
        text = varying.sub(mask, text)
    return text.strip()


def project_path(path: str) -> str:
    """The path from the repository's root, where the CI's workspace can be told."""
    path = path.replace("\\", "/")
    return re.sub(rf"^(?:{_WORKSPACE}|(?:\.\.?/)+)", "", path)


def signature(kind: str, parts: Iterable[str]) -> str:
    text = "\0".join([kind, *map(normalise, parts)])
    return hashlib.sha256(text.encode()).hexdigest()[:16]
