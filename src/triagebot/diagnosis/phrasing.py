"""What the words of a line suggest, where no pattern knows it."""

import re

_ALARM = re.compile(
    r"(?i)(?<![\w./=-])(?:\w*error|errors|fail(?:s|ed|ure|ures|ing)?|fatal|\w*exception|panic|cannot|can't|could ?n.t"
    r"|unable|not found|no such|missing|invalid|denied|unexpected|expected|undefined|illegal|mismatch|must|should"
    r"|forbidden|incorrect|wrong|broken|out of date|not up.to.date|timed out|unknown|unsupported|violations?"
    r"|not (?:defined|allowed|permitted|formatted)|does ?n.t|does not|did not|no \w+ found|exceeds"
    r"|too (?:long|large|many))(?![\w/=-]|\.\w)"
)
_ALL_CLEAR = re.compile(
    r"(?i)\b(?:0|no|without) (?:errors?|fail\w+)|(?:errors?|fail\w+)\W{1,30}0\b|^\W*(?:ok|pass(?:ed)?)\b|[✓✔]"
    r"|\b(?:ok|passed|skipped)(?: +\[[ \d%]+\])?$"
)
_PLACE = re.compile(r"[\w-]\.[A-Za-z][\w.]{0,12}(?::\d+|\(\d+[,)]|,? line \d+)")
_WARNING = re.compile(r"(?i)\bwarn(?:ing)?\b|deprecat|Warning:")
_FRAME = re.compile(r"^\s+(?:at |from |File \"|#\d)|:in [`']")
_POINTER = re.compile(
    r"(?i)^\W*(?:\w+\W+)?(?:see|visit|please|try|hint|note|help|for (?:more|help|details)"
    r"|run with|re-?run|learn more)\b"
)
_LOGGED = re.compile(r"^.{0,30}\b\d\d:\d\d:\d\d\b|^.{0,40}\b(?:DEBUG|INFO|TRACE)\b")
_GIVES_UP = re.compile(
    r"(?i)\b(?:err(?:ors?)?|fail\w*|fatal|exception|unable|cannot|could ?n.t|caused by|abort\w*|exit\w*|retr\w+)\b"
)
_OF_THE_OUTSIDE = re.compile(
    r"(?i)download|upload|fetch|clon|pull|push|install|connect|network|request|resolv|retr(?:y|ie)|remote|https?\b|url\b"
    r"|host|server|registry|repositor|mirror|image|cache|artifact|archive|dependenc|disk|space|writ|creat|EOF|time.?out"
    r"|exit|caused by"
)
_WORD = re.compile(r"[^\W\d_]{2,}")
# The words of a line that says that something failed, and nothing of what.
_SUMMING_UP = re.compile(
    r"(?:err(?:or)?|fail(?:ed|ure|ing)?|fatal|abort(?:ed|ing)?|exit(?:ed|ing)?|problem|issue|violation|warning"
    r"|build|test|run|job|check|task|step|suite|spec|example|assertion|case|command|process|script|compil\w+|lint\w*"
    r"|pass(?:ed|ing)?|skip(?:ped)?|ignored|pending|excluded|total|summary|result|status|code|time|duration|elapsed"
    r"|second|sec|minute|min|ms|file|found|occurred|detected|complete[d]?|finished|done|successful(?:ly)?|due|previous"
    r"|there|some|the|an|one|or|more|in|of|to|with|and|was|were|are|is|did|has|have|not|out|see|above|for|detail"
    r"|following|info|at)s?",
    re.IGNORECASE,
)


def is_alarming(text: str) -> bool:
    return bool(_ALARM.search(text)) and not _ALL_CLEAR.search(text)


def names_place(text: str) -> bool:
    return bool(_PLACE.search(text))


def is_warning(text: str) -> bool:
    return bool(_WARNING.search(text))


def is_frame(text: str) -> bool:
    return bool(_FRAME.search(text))


def is_logged(text: str) -> bool:
    """By a running program, which may report errors all day and pass."""
    return bool(_LOGGED.search(text))


def points_elsewhere(text: str) -> bool:
    return bool(_POINTER.search(text))


def only_sums_up(text: str) -> bool:
    """Such as `BUILD FAILED in 3m` or `2 tests, 1 failure`. One word of its own is allowed, for the tool's name."""
    return sum(not _SUMMING_UP.fullmatch(word) for word in _WORD.findall(text[:300])) <= 1


def continues_outage(text: str) -> bool:
    """Whether a line after a transient error may only be giving up because of it. Any other error is one of its own."""
    if text[:1].isspace():
        return True
    return bool(_GIVES_UP.search(text)) and (only_sums_up(text) or bool(_OF_THE_OUTSIDE.search(text)))


def shape(text: str) -> str:
    """What the lines of one series share: how they begin, less their names and numbers."""
    return " ".join(re.sub(r"\S*[./\\]\S+|\d+", "*", text[:200]).split()[:2])
