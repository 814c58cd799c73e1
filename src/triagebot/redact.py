"""The one door through which untrusted text enters the model.

A secret is known by its own shape, by its place in a URL, header or command, or by the name before it. Every regex
here is possessive, bounded or anchored to the start of a word, so the time is linear in the length of a line.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise

from .model.text import Safe

MASK = "***"

Span = tuple[int, int]

_CONTROLS = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,40}m")


def redact(text: str) -> Safe:
    """One line of text, without its secrets and without characters that could drive a terminal."""
    return _redacted(text) if len(text) > _LONGEST_REMEMBERED else _remembered(text)


@lru_cache(maxsize=4)
def _redacted(text: str) -> Safe:
    text = _printable(text)
    return _masked(text, _secrets(text))


# One line goes into a title, a signature, a wording and the excerpts of its neighbours. Few long ones are kept.
_remembered, _LONGEST_REMEMBERED = lru_cache(maxsize=4096)(_redacted), 1_100


def redact_part(part: str, line: str) -> Safe:
    """A piece of a line, such as a capture. What marks a secret in it may lie outside the piece."""
    part, line = _printable(part), _printable(line)
    spans, start = _secrets(part), line.find(part)
    for first, last in _secrets(line):
        if start >= 0 and first < start + len(part) and start < last:
            spans.append((max(first - start, 0), last - start))
        elif last - first >= 6 and (copy := part.find(line[first:last])) >= 0:
            spans.append((copy, copy + last - first))
    return _masked(part, spans)


def redact_lines(lines: list[str]) -> tuple[Safe, ...]:
    """Consecutive lines. Some secrets are known only by a neighbour, such as the short last line of a private key."""
    safe = [redact(line) for line in lines]
    for below, (above, line) in enumerate(pairwise(lines), 1):
        if _KEY_END.search(line) and _BASE64.fullmatch(above):
            safe[below - 1] = Safe(MASK)
        elif _BASE64.fullmatch(line) and (safe[below - 1].strip() == MASK or _KEY_BEGIN.search(above)):
            safe[below] = Safe(MASK)
        elif _CONTINUED.search(above[-20:]) or _VALUE_BELOW.match(line):
            safe[below] = redact_part(line, f"{_statement(lines[max(below - 8, 0) : below])} {line.strip()}")
    return tuple(safe)


_KEY_BEGIN = re.compile(r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY")
_KEY_END = re.compile(r"-----END [A-Z ]{0,20}PRIVATE KEY")
_BASE64 = re.compile(r"\s*+(?:\S++\s++){0,2}?[A-Za-z0-9+/]++={0,2}\s*")
_CONTINUED = re.compile(r"""(?:[\\:=]|: [|>]-?|["'],)\s*$""")
_VALUE_BELOW = re.compile(r"""\s*+["']?value["']?:""")


def _statement(lines: list[str]) -> str:
    """The last of these lines, joined to those that a backslash continues into it."""
    first = len(lines) - 1
    while first and lines[first - 1].rstrip().endswith("\\"):
        first -= 1
    return " ".join(line[-500:].rstrip("\\|>- ") for line in lines[first:])


def _printable(text: str) -> str:
    if text.isprintable():
        return text
    return _CONTROLS.sub(lambda control: " " if control[0] in "\r\n" else "", _COLOUR.sub("", text))


def _secrets(text: str) -> list[Span]:
    lowered = text.lower()
    return [*_by_shape(text, lowered), *_by_command(text, lowered), *_by_name(text, lowered), *_key_body(text)]


def _masked(text: str, spans: list[Span]) -> Safe:
    pieces: list[str] = []
    shown_from = 0
    for start, end in sorted(spans):
        if start > shown_from or not pieces:
            pieces += [text[shown_from:start], MASK]
        shown_from = max(shown_from, end)
    return Safe("".join(pieces) + text[shown_from:])


# Secrets with a shape of their own, or a fixed place in a URL, a header or a statement.

_QUOTE = r"""(?:\\{0,7}["'`]|&quot;)"""
_HEADER_IS = rf"{_QUOTE}?\]?(?: ?(?:=>|[:=])|(?<=[\"']),) *+\[?+(?:b?{_QUOTE})?+"

# Each has lower-case cues, one of which the line must hold, and a regex whose group is hidden.
_SHAPES = [
    (cue, regex)
    for cues, regex in (
        ("ghp_|gho_|ghu_|ghs_|ghr_|github_pat_", r"((?:gh[pousr]|github_pat)_[\w.-]{20,})"),
        ("glpat-|glrt-|gldt-|glcbt-|glptt-", r"(gl(?:pat|rt|dt|cbt|ptt)-[\w.-]{16,})"),
        ("akia|asia", r"\b(A[KS]IA[A-Z0-9]{16})\b"),
        ("aiza|ya29.|gocspx-", r"(AIza[\w-]{30,}|(?:ya29\.|GOCSPX-)[\w.-]{20,})"),
        ("xox|xapp-", r"((?:xox[a-z]|xapp)-[\w-]{10,})"),
        ("hooks.slack.com|/api/webhooks/", r"(?:hooks\.slack\.com/\w{1,20}|/api/webhooks)/([\w/-]{20,})"),
        ("webhook.office.com|/bot", r"(?:webhook\.office\.com/\w{1,20}/|/bot\d{6,12}:)([\w/@-]{20,})"),
        ("npm_|hf_|gsk_|lin_api_|glsa_", r"\b((?:npm|hf|gsk|lin_api|glsa)_[A-Za-z0-9]{30,}\w*)"),
        ("pypi-|dckr_pat_|ccipat_|sntry", r"((?:pypi-Ag|dckr_pat_|CCIPAT_|sntry[su]_)[\w+/=-]{20,})"),
        ("age-secret|atatt|akcp|pmak-", r"\b((?:AGE-SECRET-KEY-|ATATT3|AKCp|PMAK-)[\w=-]{30,})"),
        ("rubygems_|dop_v1_|shpat_|sqa_|sqp_|squ_", r"((?:rubygems|dop_v1|shpat|sq[apu])_[0-9a-f]{30,})"),
        ("bkua_|pul-|dapi", r"\b((?:bkua_|pul-|dapi)[0-9a-f]{32,})"),
        ("k_live_|k_test_|whsec_", r"((?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,})"),
        ("sk-|hvs.", r"(?<![\w-])((?:sk-|hvs\.)(?=[\w-]{0,60}\d)[\w-]{30,})"),
        ("sg.", r"(?<![\w-])(SG\.[\w-]{16,}+\.[\w-]{16,})"),
        ("eyj", r"(?<![\w-])(eyJ[\w-]{8,}+\.[\w-]{8,}+(?:\.[\w-]*)?)"),
        ("private key", r"BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,20}-----(.+)"),
        ("ls0tls1crudjti", r"(LS0tLS1CRUdJTi[A-Za-z0-9+/=]{20,})"),  # a PEM file in base64
        ("add-mask", r"add-mask(?:::|\])(\S.*)"),
        # A password may hold a slash, but `host:8080/@scope` has a port.
        ("://|:\\/\\/", r":\\?/\\?/[^\s/:\[]{0,200}+:(?!\d{1,5}\\?/|\\)((?:(?!://)[^\s\"']){1,2000})@(?!sha256:)"),
        ("://", r"://((?=[a-zA-Z_-]*+\d|[\w-]*+@)[\w-]{20,2000}+)(?::[\w-]{0,99}+)?@"),
        ("%3a%2f%2f", r"(?i)%3A%2F%2F[\w.-]{1,100}+%3A([\w.%-]{1,200}?)%40"),
        ("@tcp(|@unix(", r"(?<![\w:])\w++:(\S{1,200})@(?:tcp|unix)\("),
        ("oracle:|sqlplus", r"(?:oracle:\w{1,8}:|sqlplus (?:-\w )?)\w{1,99}/([^\s@]{1,200})"),
        ("sig=|signature=|credential=", r"(?i)[?&;][\w-]{0,20}(?:sig|signature|credential)=([^\s&\"']+)"),
        (
            "authorization",
            rf"(?i)authorization{_HEADER_IS}(?:(?:basic|bearer|token|digest) +)?+"
            r"(?![a-z]{1,15}(?: [a-z]{1,15})*+(?:[\"'.,)]|$))((?:[^\"'\\]|(?<==)\"[^\"]{0,999}\")+)",
        ),
        ("cookie", rf"(?i)cookies?{_HEADER_IS}[\w.-]{{1,99}}=((?:[^\"'\\]|(?<==)\"[^\"]{{0,999}}\")+)"),
        ("bearer |basic ", r"\b(?i:bearer|basic) (?![A-Z]?[a-z./_-]{0,99}(?![\w+=]))([\w.~+/=-]{16,})"),
        ("bearer ", r"\bBearer ([a-z]{16,})\b"),
        ("identified |password ", r"(?:(?i:identified (?:with \w{1,40} )?by|with password)|\bPASSWORD) \\?'([^']+)'"),
        ("-u |--user ", r"(?:-u|--user) [\"']?([\w-]{20,}+):(?![^\s\"'])"),  # a key given as the user
        ("pass:", r"-pass(?:in|out|word)? pass:(\S+)"),  # openssl
        ("_auth", r"\b_auth ?= ?[\"']?([\w+/=]{8,})"),  # .npmrc
        ("appid=", r"(?i)[?&]appid=(\w{20,})"),
        ("login ", r"\blogin \S{1,200} +password (\S+)"),  # .netrc
        (
            "auth|login|credential",  # a user and a password, as a pair
            rf"(?i)(?:auth|login|credentials?)(?:{_QUOTE}?[ =:]{{1,3}})?[(\[]b?{_QUOTE}[^\"']{{0,99}}{_QUOTE}, ?b?"
            rf"{_QUOTE}([^\"']{{1,999}}?){_QUOTE}[)\]]",
        ),
        (
            "-stdin|with-token|sudo -s|passphrase-fd",  # piped to a command that reads a password
            r"\b(?:echo|printf) (?:-n |['\"]?%s['\"]? )?['\"]?([^\s|'\"$][^|'\"]{0,999}?)['\"]? ?\|"
            r"[^|]{0,200}(?:--password-stdin|--with-token|sudo -S|--passphrase-fd)",
        ),
    )
    for cue in cues.split("|")
]
_PLACEHOLDER = re.compile(r"\*+|\$[A-Z_][A-Z0-9_]*|\$[a-z]+_\w+|\$\{[\w{} .]+\}|%\w+%|[<\[][A-Za-z _-]{1,15}[>\]]")
# A password after its user, in no URL. An image's tag or a digest is not one, as it has a single case.
_USER_AND_PASSWORD = re.compile(r":(?<=\w:)(?=[a-z\d]*+[A-Z])(?=[A-Z\d]*+[a-z])([A-Za-z\d]{16,}+)(?=[@\"']|$)")
_KEY_BODY = re.compile(r"(?:^|(?<=\s))(?=\S*[a-z])(?=\S*[G-Z])(?=\S*\d)[A-Za-z0-9+/]{60,76}={0,2}$")


def _by_shape(text: str, lowered: str) -> Iterator[Span]:
    yield from (found.span(1) for found in _USER_AND_PASSWORD.finditer(text) if _changes_often(found[1], every=2.6))
    for shape in {shape for cue, shape in _SHAPES if cue in lowered}:
        yield from (found.span(1) for found in re.finditer(shape, text) if not _PLACEHOLDER.fullmatch(found[1]))


def _key_body(text: str) -> Iterator[Span]:
    """An excerpt may begin after a private key's header, so each line of its body is known by itself."""
    body = " " not in text[-60:] and _KEY_BODY.search(text, max(len(text) - 78, 0))
    if body and _looks_generated(body[0].replace("/", "")):
        yield body.span()


# Flags that take a password only in certain commands: `-p` is also a port, and `mkdir`'s parents.

_GAP = r"""(?:["']?, ?["']| ++|=)"""  # between two arguments, in a shell or in a list
_USER = rf"{_GAP}?+{_QUOTE}?[^\s:%\"']{{0,99}}+[:%]"
_PASSWORD_FLAGS = {
    r"curl|https?(?= -)|smbclient|lftp": rf"(?:-[a-zA-Z]{{0,6}}[uU]|-a|--user|--proxy-user|--auth){_USER}",
    r"curl(?:\.exe)?": rf"(?:-b|--cookie){_GAP}{_QUOTE}?[\w.-]{{1,99}}=",
    r"mysql\w{0,9}|mariadb[\w-]{0,9}|7z[az]?|(?:un)?rar": r"-p(?![\s\"'],?\s|\s)",
    r"(?<!/)login|sshpass|mongo\w{0,9}|twine|cqlsh|cypher-shell": rf"-p{_GAP}?+(?!\d+:\d)",
    r"set-key-partition-list|(?:create|unlock)-keychain": rf"-p{_GAP}",
    r"sqlcmd|bcp|isql|(?:un)?zip|mosquitto_[ps]ub|ipmitool|security(?=\W+import)": rf"-P{_GAP}?+",
    r"(?:redis|valkey)-cli": rf"-a{_GAP}",
    r"ldap[a-z]{3,6}|add-(?:generic|internet)-password": rf"-w{_GAP}",
    r"nuget|openssl|set-key-partition-list": rf"-[kK]{_GAP}",
    r"codecov|vercel|coveralls|vsce|ovsx": rf"-[tp]{_GAP}(?=\w{{8}})",
    r"signtool": rf"/p{_GAP}",
    r"secret(?= set)": rf"(?:-b|--body){_GAP}",
    r"htpasswd": r"-[a-zA-Z]{0,4}b[a-zA-Z]{0,4} (?:\S{1,200} ){1,2}",
}
_COMMANDS = [
    (re.compile(rf"(?<![\w-])(?:{command})(?![\w-])"), re.compile(rf"(?<=[\s\"'])(?:{flag})"))
    for command, flag in _PASSWORD_FLAGS.items()
]
_ANY_FLAG = re.compile(r"[\s\"'](?:-[a-z-]|/p )")
_ANY_COMMAND = re.compile(rf"(?<![\w-])(?:{'|'.join(_PASSWORD_FLAGS)})(?![\w-])")
_NEXT_COMMAND = re.compile(r" (?:&&|\|\|?) |; ")


def _by_command(text: str, lowered: str) -> Iterator[Span]:
    for command, flag in _COMMANDS if _ANY_FLAG.search(lowered) and _ANY_COMMAND.search(text) else ():
        at = 0
        while called := command.search(text, at):
            following = _NEXT_COMMAND.search(text, called.end())
            at, end = called.end(), following.start() if following else len(text)
            while given := flag.search(text, at, end):
                start, at = _value_at(text, given.end())
                if at > start and not _PLACEHOLDER.fullmatch(text, start, at) and text[start] != "-":
                    yield start, at
                if called[0] == "sshpass":  # a later `-p` is ssh's port
                    break
            at = max(at, end)


# A value after a telling name, in any syntax.


class _Name(Enum):
    HARMLESS = auto()
    AMBIGUOUS = auto()  # `key`, `session`: only a value that looks generated is hidden
    SECRET = auto()  # `password`, `api_key`: any value is


_CUE = r"pass|pw|secret|token|key|auth|cred|sess|sid\b|salt|pepper|cookie|jwt|_pat\b|hmac|login|otp\b|code=|signature"
_ANY_NAME = re.compile(_CUE)
_NAME = re.compile(rf"(?i)(?<![\w.-])(?=[\w.-]*?(?:{_CUE}))[\w.-]++")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")

# These read a name as lower-case words with one space between.
_SECRET_NAME = re.compile(
    r"(?:pass(?:word|wd|phrase|code)|(?:\b|store|key|ssh|db)pass|\bpwd?|secret|token|\bcred(?:ential)?s?| pat| auth"
    r"|(?:api|access|account|private|secret|master|app|auth|signing|encryption|license|deploy|subscription) ?key"
    r"|key base|sonar login)$"
)
_AMBIGUOUS_NAME = re.compile(
    r"pass(?:word|wd|phrase)|secret|token|sess(?:ion)? ?id|apikey"
    r"|\b(?:pass|pwd?|keys?|o?auth|cred(?:ential)?s?|session|sid|salt|pepper|cookies?|jwt|pat|hmac|otp)\b|^code$"
    r"|^login$|^x .*signature$"
)
_HARMLESS_NAME = re.compile(
    r"^test |\b(?:cache|primary|foreign|public|pub|sort|partition|idempotency|restore|project|host|recv) keys?$"
    r"|(?:file|path|dir|url|uri|name|type|sha|commit|fingerprint|version|error|exception|tests?|key id)$"
    r"| (?:py|[jt]sx?|go|rs|rb|java|kt|cs|php|c|h|cc|cpp|json|ya?ml)$"
)

_CLOSE = rf"{_QUOTE}?\]?"
_LINK = re.compile(
    rf"(?P<assigned>{_CLOSE}(?:=(?![=>~])|%3[Dd])"
    rf"|{_QUOTE}?(?:, *+| ++){_QUOTE}?(?i:value){_QUOTE}? ?[:=] ?"  # <add key="Password" value="…">
    r"|>(?=[^<]{1,2000}</)(?:<!\[CDATA\[)?)"
    rf"|(?P<labelled>{_CLOSE}[ \t]*+(?:=>|:=|:(?!:)|=(?![=~]))[ \t]*+)"
    rf"|(?P<spaced>{_QUOTE}, ?(?=b?{_QUOTE})|[ \t]++(?:\| ++)?(?!-))"
    rf"|\((?={_QUOTE})"
)
_PROSE = re.compile(
    rf"{_QUOTE}?(?: (?:is|was|of|to|provided|given|used|set|value(?!:)|found|for \S{{1,40}}?|===?)){{1,3}}:? "
)
_NOT_A_CREDENTIAL = re.compile(
    r"(?i)(?:expected|unknown|illegal|next|last|primary|public|(?:cache|restored|saved|requested)\b.{0,40}) $"
)
_STATUS_OR_SYNTAX = re.compile(
    r"(?:\$[a-z_]+|\$?[{(\[<\\].*|--.*"
    r"|(?i:true|false|null|nil|none|undefined|yes|no|on|off|read|write|inherit|required|missing|invalid|expired|empty"
    r"|unset|unknown|not|ok|passed|failed|error|denied|str|string|bytes|int|bool|optional|include|omit|timeout))[.:]?$"
)
_LOCATION = re.compile(
    r"\w+://|(?:~|\.\.?)/|/[a-z_.][a-z\d_.-]*(?:/|$)|[A-Z]:[\\/]|(?:Linux|Windows|macOS)-|\w+\.py:\d"
)
_NO_WORD = re.compile(
    r"[a-z]{16}|[A-Z]{16}|[0-9a-f]{20}|^[0-9a-f-]{20,}$|^(?=(?:\D*+\d++[A-Za-z]){2})[A-Za-z0-9]{20,}$"
)
_LONG_WORD, _VOWEL = re.compile(r"[A-Z]?[a-z]{2,}"), re.compile(r"(?i)[aeiouy]")
_COMMIT = re.compile(r"[0-9a-f]{40}")
_CODE = re.compile(
    r"[A-Za-z_][A-Za-z_.:]*+(?:[(\[<](?:[a-z_\"']|$)|\([A-Z_]*$)|(?:self|this|os|process|env|config|settings|args|secrets)\."
)
_IDENTIFIER = re.compile(r"[A-Za-z]++(?:[_.][A-Za-z]++)++$|(?:password|token|secret|[a-z]+(?:Password|Token|Key))$")
_YAML_PASSWORD = re.compile(r" {0,40}(?:[A-Z_]{0,60}PASS[A-Z]{0,6}|(?<= )pass(?:word|phrase)): ")
_END_OF_FIELD = re.compile(r"\s*+$|[,;})\]\"']| [\w-]{1,40}[:=]")


def _by_name(text: str, lowered: str) -> Iterator[Span]:
    at = 0 if _ANY_NAME.search(lowered) else len(text)
    while name := _NAME.search(text, at):
        at = name.end()
        if (kind := _kind_of(name[0][-100:])) is _Name.HARMLESS:
            continue
        if link := _PROSE.match(text, at) or _LINK.match(text, at):
            in_query = text[name.start() - 1 : name.start()] in ("?", "&")
            # Judged by its opening, so that a long value which is no secret is not read again for each name in it.
            start, end = _value_at(text, link.end(), in_query, limit=link.end() + 200)
            if _is_secret(kind, name, link, start, end):
                start, at = _value_at(text, link.end(), in_query)
                if start == link.end() and _YAML_PASSWORD.fullmatch(text, 0, start):
                    at = len(text)  # it may hold spaces
                yield start, at


@lru_cache(maxsize=4096)
def _kind_of(name: str) -> _Name:
    words = " ".join(word for word in _WORD.findall(name) if not word.isdigit()).lower()
    if _HARMLESS_NAME.search(words):
        return _Name.HARMLESS
    if _SECRET_NAME.search(words):
        return _Name.SECRET
    return _Name.AMBIGUOUS if _AMBIGUOUS_NAME.search(words) else _Name.HARMLESS


def _is_secret(kind: _Name, name: re.Match[str], link: re.Match[str], start: int, end: int) -> bool:
    text = name.string
    value, before = text[start:end], text[max(name.start() - 50, 0) : name.start()]
    is_quoted, is_assigned = start > link.end(), link.lastgroup == "assigned"
    if len(value) < 4 or _PLACEHOLDER.fullmatch(value) or _LOCATION.match(value):
        return False
    if _CODE.match(value) and not (is_quoted or name[0].isupper()):
        return False
    if not is_assigned and (name[0] in ("PASS", "pass", "Pass") or _NOT_A_CREDENTIAL.search(before)):
        return name[0] == "pass" and _looks_generated(value)  # otherwise a test's result, or a parser's token
    if _looks_generated(value):
        return not (link.lastgroup == "spaced" and _COMMIT.fullmatch(value) and before.endswith("/"))
    if kind is _Name.AMBIGUOUS or _STATUS_OR_SYNTAX.match(value) or before.endswith(" :"):  # the last is a Gradle task
        return False
    if link.lastgroup == "spaced" and name[0].startswith("-"):  # a flag, unless a sentence speaks of it
        return not (value.isalpha() and len(value) < 6) and not re.match(r"option|argument|instead|requires", value)
    if not is_assigned and link.lastgroup != "labelled":
        return bool(re.search(r"\b(?:ENV|set|setx|requirepass) $", before)) and not value.isalpha()
    if is_quoted:
        return " " not in value or "pass" in name[0].lower()
    if _IDENTIFIER.match(value) and not name[0].isupper():  # source code: `login(password=user_password)`
        return False
    has_digit = len(value) >= 6 and any(map(str.isdigit, value))
    stands_alone = _END_OF_FIELD.match(text, end) or _YAML_PASSWORD.fullmatch(text, 0, start)
    return is_assigned or has_digit or (len(value) >= 6 and bool(stands_alone))


def _looks_generated(value: str) -> bool:
    """Names that people make up are a few long words. Random text keeps changing between cases and digits."""
    parts = re.split(r"[-_./: =]", value)
    if (
        sum(bool(re.fullmatch(r"[A-Za-z][a-z]{2,14}|go|v\d", part)) and bool(part.strip("abcdef")) for part in parts)
        > 1
    ):
        return False  # a path, or a cache key such as `Linux-pip-3f9a…`
    if re.fullmatch(r"0x[0-9a-fA-F]{1,16}|[0-9A-F]{16}:?|[0-9A-F]{40}|[\d.:TZ+-]+|v?\d+\.\d+\..*", value):
        return False  # an address, a PGP key's public id, a number, a time or a version
    return bool(_NO_WORD.search(value)) or _changes_often(value, every=3.3) or _lacks_words(value)


def _lacks_words(value: str) -> bool:
    is_mixed = len(value) >= 20 and value.isalnum() and not value.isupper()
    return is_mixed and sum(len(word) for word in _LONG_WORD.findall(value) if _VOWEL.search(word)) < len(value) * 0.6


def _changes_often(value: str, every: float) -> bool:
    words = _WORD.findall(value)
    length = sum(map(len, words))
    return length >= 14 and length / len(words) < every


_OPENING_QUOTE = re.compile(rf"(?:[bu]|[A-Z]\w{{1,20}}\()?({_QUOTE})")  # also `b"…"` and `Some("…")`
# A bare value ends at a space, or at punctuation that closes it or starts another field.
_BARE_END = r"""\s|</|\]\]>|\\[nr"']|["'`](?!\w)|[,;&](?=[\w .-]{1,40}[=:]|\s|$)|[)\]}]{1,9}+(?![^\s,;.:"'])"""
_BARE_ENDS = {False: re.compile(_BARE_END), True: re.compile(rf"{_BARE_END}|[&#]")}


def _value_at(text: str, at: int, in_query: bool = False, limit: int | None = None) -> Span:
    """Within its quotes, if it has them. A line that was cut may lack the closing one."""
    limit = min(limit or len(text), len(text))
    if opening := _OPENING_QUOTE.match(text, at):
        at, closing = opening.end(), re.compile(rf"(?<!\\){re.escape(opening[1])}")
    else:
        closing = _BARE_ENDS[in_query]
    end = closing.search(text, at, limit)
    return at, end.start() if end else limit
