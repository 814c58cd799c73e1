"""The one door through which untrusted text enters the model."""

import re
from functools import cache

from .model.text import Safe

MASK = "***"

_CONTROLS = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")

# Each rule is some lower-case cues, one of which a secret's line must hold, and a regex whose group `secret` is hidden.
# The cues keep an ordinary run from compiling any of the regexes.
_RULES: tuple[tuple[tuple[str, ...], str], ...] = (
    (("ghp_", "gho_", "ghu_", "ghs_", "ghr_"), r"(?P<secret>gh[pousr]_[\w.-]{20,})"),
    (("github_pat_",), r"(?P<secret>github_pat_\w{20,})"),
    (("glpat-", "glrt-", "gldt-", "glcbt-", "glptt-"), r"(?P<secret>gl(?:pat|rt|dt|cbt|ptt)-[\w.-]{16,})"),
    (("akia", "asia"), r"\b(?P<secret>A[KS]IA[A-Z0-9]{16})\b"),
    (("aiza", "ya29."), r"(?P<secret>AIza[\w-]{30,}|ya29\.[\w.-]{20,})"),
    (("xox", "xapp-"), r"(?P<secret>(?:xox[a-z]|xapp)-[\w-]{10,})"),
    (("hooks.slack.com", "/api/webhooks/"), r"(?:hooks\.slack\.com/\w+|/api/webhooks)/(?P<secret>[\w/-]{20,})"),
    (("npm_", "hf_"), r"\b(?P<secret>(?:npm|hf)_[A-Za-z0-9]{30,})"),
    (("pypi-", "dckr_pat_", "ccipat_"), r"(?P<secret>(?:pypi-Ag|dckr_pat_|CCIPAT_)[\w-]{20,})"),
    (("rubygems_", "dop_v1_", "shpat_"), r"(?P<secret>(?:rubygems|dop_v1|shpat)_[0-9a-f]{30,})"),
    (("k_live_", "k_test_", "whsec_"), r"(?P<secret>(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,})"),
    (("sk-", "hvs."), r"\b(?P<secret>(?:sk-|hvs\.)(?=[\w-]{0,60}\d)[\w-]{30,})"),
    (("sg.",), r"\b(?P<secret>SG\.[\w-]{16,}\.[\w-]{16,})"),
    (("eyj",), r"\b(?P<secret>eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)"),
    (("private key",), r"BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?P<secret>.+)"),
    (("://",), r"://[^\s/:@]{0,200}:(?P<secret>[^\s/]{1,2000})@"),
    (("://",), r"://(?P<secret>[\w-]{20,2000})@"),
    (("sig=", "signature=", "credential="), r"(?i)[?&;][\w-]{0,20}(?:sig|signature|credential)=(?P<secret>[^\s&\"']+)"),
    (
        ("authorization",),
        r"(?i)authorization\\?[\"']?\s*(?:[:=]|=>)\s*\\?[\"']?"
        r"(?:(?:basic|bearer|token|digest) +)?(?P<secret>[^\"']+)",
    ),
    (("bearer ",), r"(?i)\bbearer (?P<secret>[\w.~+/=-]{16,})"),
    (("--password", "--token", "--api-key"), r"--(?:password|token|api-key)[= ](?P<secret>[^\s-]\S{5,})"),
    (
        ("token", "secret", "passw", "key"),
        # A name as variables and configuration spell it. Prose such as "unexpected token: identifier" has no digit.
        r"(?i)(?:token|secret|passw(?:or)?d|(?:api|access|account|private|secret)[_-]?key)[\"']?"
        r"(?:=[\"']?(?=[^\s\"'=]{6})|\s*[:=]\s*[\"']?(?=[^\s\"']{0,80}\d)(?=[^\s\"'(:]{8}))(?P<secret>[^\s\"'&;,]+)",
    ),
    (("passw",), r"(?i)passw(?:or)?d[\"']?\s*[:=]\s*[\"'](?P<secret>[^\"']{4,})[\"']"),
)
_CUES = re.compile("|".join(sorted({re.escape(cue) for cues, _ in _RULES for cue in cues})))

# A private key's body. An excerpt may begin after its header, so each line is known by itself.
_KEY_BODY = re.compile(r"(?:^|(?<=\s))(?=\S*[a-z])(?=\S*[G-Z])(?=\S*\d)[A-Za-z0-9+/]{60,76}={0,2}$")
_KEY_END = re.compile(r"-----END [A-Z ]*PRIVATE KEY")

_compiled = cache(re.compile)


def redact(text: str) -> Safe:
    """One line of text, without its secrets and without characters that could drive a terminal."""
    text = _CONTROLS.sub(lambda control: " " if control[0] in "\r\n" else "", text)
    lowered = text.lower()
    if _CUES.search(lowered):
        for cues, rule in _RULES:
            if any(cue in lowered for cue in cues):
                text = _compiled(rule).sub(_hide, text)
    return Safe(_KEY_BODY.sub(MASK, text) if len(text) >= 60 and " " not in text[-60:] else text)


def redact_lines(lines: list[str]) -> tuple[Safe, ...]:
    """Consecutive lines. A key's last line is short, and is known only by its neighbours."""
    safe = [redact(line) for line in lines]
    for at, line in enumerate(lines):
        if at and _KEY_END.search(line):
            safe[at - 1] = Safe(MASK)
        elif at and safe[at - 1].strip() == MASK and re.fullmatch(r"\s*[A-Za-z0-9+/]+={0,2}", line):
            safe[at] = Safe(MASK)
    return tuple(safe)


def _hide(match: re.Match[str]) -> str:
    start, end = (at - match.start() for at in match.span("secret"))
    return match[0][:start] + MASK + match[0][end:]
