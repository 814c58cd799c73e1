"""A value after a telling name, in any syntax."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from .values import PLACEHOLDER, QUOTE, STATUS_OR_SYNTAX, WORD, Span, looks_generated, value_at


class _Name(Enum):
    HARMLESS = auto()
    AMBIGUOUS = auto()  # `session`, `token_url_v2`: only a value that looks generated is hidden
    BARE = auto()  # `key`, `STRIPE_KEY`, `auth`: so is one that looks like a password
    SECRET = auto()  # `password`, `api_key`: any value is


NAME_CUE = (
    r"pass|pw|secret|token|key|auth|cred|sess|sid\b|salt|pepper|cookie|jwt|_pat\b|hmac|login|otp\b|code=|signature"
)
_ANY_NAME = re.compile(NAME_CUE)
_NAME = re.compile(rf"(?i)(?<![\w.-])(?=[\w.-]*?(?:{NAME_CUE}))[\w.-]++")

# These read a name as lower-case words with one space between.
_SECRET_NAME = re.compile(
    r"(?:pass(?:word|wd|phrase|code)|(?:\b|store|key|ssh|db|require)pass|\bpwd?|secret|token"
    r"|\bcred(?:ential)?s?| pat| auth"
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

_CLOSE = rf"{QUOTE}?\]?"
_LINK = re.compile(
    rf"(?P<assigned>{_CLOSE}(?:=(?![=>~])|%3[Dd])"
    rf"|{QUOTE}?(?:, *+| ++){QUOTE}?(?i:value){QUOTE}? ?[:=] ?"  # <add key="Password" value="…">
    r"|>(?=[^<]{1,2000}</)(?:<!\[CDATA\[)?)"
    rf"|(?P<labelled>{_CLOSE}[ \t]*+(?:=>|:=|:(?!:)|=(?![=~]))[ \t]*+)"
    rf"|(?P<spaced>{QUOTE}, ?(?=b?{QUOTE})|[ \t]++(?:\| ++)?(?!-))"
    rf"|\((?={QUOTE})"
)
_PROSE = re.compile(
    rf"{QUOTE}?(?: (?:is|was|of|to|provided|given|used|set|value(?!:)|found|for \S{{1,40}}?|===?)){{1,3}}:? "
)
_NOT_A_CREDENTIAL = re.compile(
    r"(?i)(?:expected|unknown|illegal|next|last|primary|public|(?:cache|restored|saved|requested)\b.{0,40}) $"
)
_LOCATION = re.compile(
    r"\w+://|(?:~|\.\.?)/|/[a-z_.][a-z\d_.-]*(?:/|$)|[A-Z]:[\\/]|(?:Linux|Windows|macOS)-|\w+\.py:\d"
)
_COMMIT = re.compile(r"[0-9a-f]{40}")
_CODE = re.compile(
    r"[A-Za-z_][A-Za-z_.:]*+(?:[(\[<](?:[a-z_\"']|$)|\([A-Z_]*$)|(?:self|this|os|process|env|config|settings|args|secrets)\."
)
_IDENTIFIER = re.compile(r"[A-Za-z]++(?:[_.][A-Za-z]++)++$|(?:password|token|secret|[a-z]+(?:Password|Token|Key))$")
_IN_TEST_OR_CALL = re.compile(r"\w\[[^] ]*$|\bTest\w+/\S*$|\b(?:sort|sorted|min|max)\(")
_YAML_PASSWORD = re.compile(r" {0,40}(?:[A-Z_]{0,60}PASS[A-Z]{0,6}|(?<= )pass(?:word|phrase)): ")
_END_OF_FIELD = re.compile(r"\s*+$|[,;})\]\"']| [\w-]{1,40}[:=]")


def by_name(text: str, lowered: str) -> Iterator[Span]:
    at = 0 if _ANY_NAME.search(lowered) else len(text)
    while name := _NAME.search(text, at):
        at = name.end()
        if (kind := _kind_of(name[0][-100:])) is _Name.HARMLESS:
            continue
        if link := _PROSE.match(text, at) or _LINK.match(text, at):
            in_query = text[name.start() - 1 : name.start()] in ("?", "&")
            # Judged by its opening, so that a long value which is no secret is not read again for each name in it.
            start, end = value_at(text, link.end(), in_query, limit=link.end() + 200)
            if _is_secret(kind, name, link, start, end):
                start, at = value_at(text, link.end(), in_query)
                if start == link.end() and _YAML_PASSWORD.fullmatch(text, 0, start):
                    at = len(text)  # it may hold spaces
                yield start, at


@lru_cache(maxsize=4096)
def _kind_of(name: str) -> _Name:
    words = " ".join(word for word in WORD.findall(name) if not word.isdigit()).lower()
    if _HARMLESS_NAME.search(words):
        return _Name.HARMLESS
    if _SECRET_NAME.search(words):
        return _Name.SECRET
    if re.search(r"\b(?:key|auth|sid)$", words):
        return _Name.BARE
    return _Name.AMBIGUOUS if _AMBIGUOUS_NAME.search(words) else _Name.HARMLESS


def _is_secret(kind: _Name, name: re.Match[str], link: re.Match[str], start: int, end: int) -> bool:
    text = name.string
    value, before = text[start:end], text[max(name.start() - 50, 0) : name.start()]
    is_quoted, is_assigned = start > link.end(), link.lastgroup == "assigned" or before.endswith(" /")
    is_code = _CODE.match(value) and not (is_quoted or name[0].isupper())
    if len(value) < 4 or is_code or PLACEHOLDER.fullmatch(value) or _LOCATION.match(value):
        return False
    if not is_assigned and (name[0] in ("PASS", "pass", "Pass") or _NOT_A_CREDENTIAL.search(before)):
        return name[0] == "pass" and looks_generated(value)  # otherwise a test's result, or a parser's token
    if looks_generated(value):
        return not (link.lastgroup == "spaced" and _COMMIT.fullmatch(value) and before.endswith("/"))
    if STATUS_OR_SYNTAX.match(value) or before.endswith(" :"):  # the last is a Gradle task
        return False
    if kind is not _Name.SECRET:
        return kind is _Name.BARE and _is_weak_password(value.rstrip(".:"), name[0], link, before)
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


def _is_weak_password(value: str, name: str, link: re.Match[str], before: str) -> bool:
    """After a name that as often stands before the key of a map, a cache or a sort."""
    if _IN_TEST_OR_CALL.search(before) or not re.fullmatch(r"(?![0-9a-f]+$|oauth)[\w!@#$%^&*+-]+", value):
        return False  # a commit, a number or a path
    if link.lastgroup == "assigned" and before.endswith(("?", "&")):
        return True
    is_one_word = len(value) >= 6 and not re.search(r"[_-]", value)
    if name.isupper():
        return is_one_word and link.lastgroup in ("assigned", "labelled") and not value.isupper()
    is_given = link.lastgroup == "assigned" or (link.lastgroup == "spaced" and name.startswith("-"))
    return is_one_word and is_given and not value.isalpha()
