"""What stays the same when a failure happens again elsewhere.

Only what is known to vary between runs is masked. Any other number stays: `got 12` is not `got 13`, and calling
two failures one is the worse mistake.
"""

import hashlib
import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from ..redact import redact

_WORKSPACE = (
    r"(?:file://)?(?:/(?:home|Users)/runner/work/[^/\s]+/[^/\s]+|/__w/[^/\s]+/[^/\s]+|\b[A-Za-z]:/a/[^/\s]+/[^/\s]+"
    r"|(?:[A-Za-z]:)?(?:/[\w.-]+)*?/_work/[^/\s]+/[^/\s]+|/(?:home|Users)/travis/build/[^/\s]+/[^/\s]+"
    r"|/builds(?:/[\w-]{8,}/\d+)?/[^/\s]+/[^/\s]+|/github/workspace|/(?:home/circleci|Users/distiller|root)/project"
    r"|(?:/[\w.-]+)*?/jenkins/workspace/[^/\s]+)/"
)
_WORKSPACE_CUES = ("work", "/__w/", ":/a/", "/build", "/project")
_TEMPORARY = r"(?:(?:/private)?/(?:tmp|var/tmp|var/folders/[^/]+/[^/]+/T)|\S*/_temp|\S*/AppData/Local/Temp)/"
_UNIT = r"(?:[nuµm]?s|secs?|seconds?|milliseconds?|mins?|minutes?)"

# Each is some text, one of which a line must hold; a regex; and what its matches become.
_MASKS: tuple[tuple[tuple[str, ...], str, str], ...] = (
    (("‘", "’", "`"), r"[‘’`]", "'"),
    (("“", "”"), r"[“”]", '"'),
    (("\\",), r"(?<=[\w:.])\\{1,2}(?=[\w.@-])", "/"),
    (_WORKSPACE_CUES, rf"(?<![\w./]){_WORKSPACE}", ""),
    (
        ("/tmp/", "/var/folders/", "/_temp/", "/Temp/"),
        rf"(?<![^\s'\"(=\[]){_TEMPORARY}(?:pytest-of-[^/]+/pytest-\d+/(?:popen-gw\d+/)?)?[^/\s'\"]+",
        "<tmp>",
    ),
    (
        ("/site-packages/", "/node_modules/", "/registry/src/", "/pkg/mod/"),
        r"(?<![^\s'\"(=\[])[^\s'\"(=\[]*/(?:site-packages|node_modules|registry/src/[^/]+|pkg/mod)/",
        "",
    ),
    (("./",), r"(?<![\w./])\./", ""),
)
_NUMBER_MASKS: tuple[tuple[tuple[str, ...], str, str], ...] = (
    ((":",), r"\b(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z| ?[+-]\d\d:?\d\d)?\b", "<time>"),
    (("-",), r"\b[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\b", "<id>"),
    (
        ("0x", "@"),
        r"\b0x[0-9a-fA-F]{9,}\b|(?<=\bat )0x[0-9a-fA-F]+|(?<=\+)0x[0-9a-f]+|(?<=\w@)[0-9a-f]{6,8}\b",
        "<address>",
    ),
    (("",), r"(?<![0-9A-Za-z])(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{12,}(?![0-9A-Za-z])", "<hash>"),
    ((":",), r"(\b\d{1,3}(?:\.\d{1,3}){3}\]?|\blocalhost|\[::1?\]):\d{2,5}\b", r"\1:<port>"),
    (("10.", "172.", "192.168."), r"\b(?:10\.\d+|172\.(?:1[6-9]|2\d|3[01])|192\.168)\.\d+\.\d+\b", "<host>"),
    (
        ("id", "ID", "ort", "goroutine", "rocess", "hread", "eed"),
        r"(?i)\b(pid|tid|port|goroutine|process|thread|seed)([ =:#]{1,2})\d{2,}\b",
        r"\1\2<n>",
    ),
    (("==",), r"==\d+==", "==<n>=="),
    ((".",), r"(\.[A-Za-z]\w{0,9})(?::\d+(?::\d+)?\b|\(\d+(?:,\d+)*\)|:\[\d+,\d+\])", r"\1"),
    (("line", "col"), r"\b(lines?|column|col) \d+(?:-+\d+)?", r"\1 <n>"),
    (("s", "min"), rf"(\bin |\bafter |\btook |[(\[] *)(?:\d+m ?)?\d+(?:\.\d+)? ?{_UNIT}\b", r"\1<duration>"),
    ((".",), rf"\b\d+\.\d+ ?{_UNIT}\b", "<duration>"),
)
_DIGIT = re.compile(r"\d")

_compiled: Callable[[str], re.Pattern[str]] = cache(re.compile)


@lru_cache(maxsize=4096)
def normalise(text: str) -> str:
    text = redact(text)
    for cues, varying, mask in _MASKS + (_NUMBER_MASKS if _DIGIT.search(text) else ()):
        if any(cue in text for cue in cues):
            text = _compiled(varying).sub(mask, text)
    return " ".join(text.split())


def without_numbers(text: str) -> str:
    """For lines that only support a signature, where a count or an index would make it differ each time."""
    return re.sub(r"\d+", "0", normalise(text))


def project_path(path: str) -> str:
    """The path from the repository's root, where the CI's workspace can be told."""
    path = path.replace("\\", "/")
    is_absolute = path.startswith(("/", "file:")) or path[1:3] == ":/"
    return _compiled(f"^{_WORKSPACE}" if is_absolute else r"^(?:\.\.?/)+").sub("", path)


def signature(kind: str, parts: Iterable[str]) -> str:
    text = "\0".join([kind, *map(normalise, parts)])
    return hashlib.sha256(text.encode()).hexdigest()[:16]
