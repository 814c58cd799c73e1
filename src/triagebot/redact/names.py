"""Find secrets by the name beside them, such as `password`, in any syntax."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from ..knowledge import find
from .tables import Rule, one_of, regex, rules
from .values import WORD, Span, looks_generated, looks_like_password, value_at


class _Name(Enum):
    HARMLESS = auto()
    AMBIGUOUS = auto()  # `session`, `token_url_v2`: only a value that looks generated is hidden
    KEY = auto()  # `key`, `STRIPE_KEY`, `auth`: so is one that looks like a password
    SECRET = auto()  # `password`, `api_key`: any value is


class _Pair(NamedTuple):
    """A name and the value after it, which may be a secret."""

    name: str
    kind: _Name
    link: re.Match[str]  # what joins them, such as `=` or `is`
    value: str
    end: int  # of the value, in the line
    before: str  # the text before the name
    is_quoted: bool

    @property
    def is_assigned(self) -> bool:
        return self.link.lastgroup == "assigned" or self.before.endswith(" /")  # as in `/password abc`

    @property
    def is_labelled(self) -> bool:
        return self.link.lastgroup == "labelled"

    @property
    def is_flag(self) -> bool:
        return self.link.lastgroup == "spaced" and self.name.startswith("-")


_NAME = r"(?i:(?:seed|recovery|pass) phrase|(?:api|secret|licen[cs]e) key)(?![\w.-])|[\w.-]{2,}+"
_LINK = (
    r"(?P<assigned>{quote}?\]?(?:=(?![=>~])|%3[Dd])"
    r"|{quote}?(?:, *+| ++){quote}?(?i:value){quote}? ?[:=] ?"  # <add key="Password" value="…">
    r"|>(?=[^<]{1,2000}</)(?:<!\[CDATA\[)?)"
    r"|(?P<labelled>{quote}?\]?[ \t]*+(?:=>|(?<= )->|:=|:(?!:)|=(?![=~]))[ \t]*+)"
    r"|(?P<spaced>{quote}, ?(?=b?{quote})|[ \t]++(?:\| ++)?(?!-))"
    r"|\((?={quote})"
)
_PROSE = r"{quote}?(?: (?:is|was|of|to|be|provided|given|used|set|value(?!:)|found|for \S{1,40}?|[=!]==?)){1,3}:? "
_NOT_A_CREDENTIAL = (
    r"(?i)(?:expected|unknown|illegal|next|last|primary|public|(?:cache|restored|saved|requested)\b.{0,40}) $"
)
_LOCATION = r"\w+://|(?:~|\.\.?)/|/[a-z_.][a-z\d_.-]*(?:/|$)|[A-Z]:[\\/]|(?:Linux|Windows|macOS)-|\w+\.py:\d"
_CODE = (
    r"[A-Za-z_][A-Za-z_.:]*+(?:[(\[<](?:[a-z_\"']|$)|\([A-Z_]*$)"
    r"|(?:self|this|os|process|env|config|settings|args|secrets)\."
)
_IDENTIFIER = r"[A-Za-z]++(?:[_.][A-Za-z]++)++$|(?:password|token|secret|[a-z]+(?:Password|Token|Key))$"
_KIND_OF_TOKEN = r"(?:[A-Z][a-z]+)+(?:\(.*)?|[A-Z_]+"  # as a parser names one
_IN_INDEX_OR_SORT = r"\w\[[^] ]*$|\b(?:sort|sorted|min|max)\("
_END_OF_FIELD = r"\s*+$|[,;})\]\"']| [\w-]{1,40}[:=]"
_MORE_WORDS = r"(?: [\w!?.]{1,40}+(?:'[a-z]{1,2})?+(?![=:/-])){1,30}(?=\s*+$|[,;})\]\"'<]| [\w-]{1,40}[:=]| -)"


def by_name(text: str) -> Iterator[Span]:
    at, has_telling_name = 0, False
    while name := regex(_NAME).search(text, at):
        at = name.end()
        if (kind := _kind_of(name[0][-100:])) is _Name.HARMLESS:
            continue
        has_telling_name |= kind is not _Name.AMBIGUOUS
        if link := regex(_PROSE).match(text, at) or regex(_LINK).match(text, at):
            in_query = text[name.start() - 1 : name.start()] in ("?", "&")
            # Judged by its opening, so that a long value which is no secret is not read again for each name in it.
            start, end = value_at(text, link.end(), in_query, limit=link.end() + 200)
            before = text[max(name.start() - 100, 0) : name.start()]
            pair = _Pair(name[0], kind, link, text[start:end], end, before, is_quoted=start > link.end())
            if last := _end_of_words(pair):
                at = last
                yield start, at
            elif _is_secret(pair):
                start, at = value_at(text, link.end(), in_query)
                yield start, at
    if has_telling_name:
        for rule in rules("secret-before-name"):
            yield from by_name_elsewhere(rule, text)


def by_name_elsewhere(rule: Rule, text: str) -> Iterator[Span]:
    """Apply a rule that finds a `value` and a `name`, where the name does not come right before the value."""
    if not any(cue in text for cue in rule["cues"]):
        return
    for found in regex(rule["hide"]).finditer(text):
        name, value = found["name"], found["value"]
        kind = _kind_of(name)
        if kind is _Name.HARMLESS or _is_never_secret(value) or find("status-or-syntax", value):
            continue
        is_telling = kind is _Name.SECRET or (kind is _Name.KEY and name.isupper())
        if is_telling and rule.get("says") and not name.endswith("token"):  # which may be a parser's
            is_secret = not find("remark", value)
        else:
            is_secret = is_telling and (looks_like_password(value) or looks_generated(value))
        if is_secret:
            yield found.span("value")


@cache
def _name_cue() -> re.Pattern[str]:
    return re.compile(one_of(rules("name-cues")[0]["cues"]))


@lru_cache(maxsize=4096)
def _kind_of(name: str) -> _Name:
    if not _name_cue().search(f"{name.lower()}="):  # one cue is `code=`
        return _Name.HARMLESS
    words = " ".join(word for word in WORD.findall(name) if not word.isdigit()).lower()
    if find("harmless-name", words):
        return _Name.HARMLESS
    if find("secret-name", words):
        return _Name.SECRET
    if find("key-name", words):
        return _Name.KEY
    return _Name.AMBIGUOUS if find("ambiguous-name", words) else _Name.HARMLESS


def _is_never_secret(value: str) -> bool:
    return bool(find("placeholder", value) or regex(_LOCATION).match(value))


def _end_of_words(pair: _Pair) -> int | None:
    """Return where a secret of several words ends, if the value is its first word."""
    if pair.kind is not _Name.SECRET or pair.is_quoted or not regex(r"[\w!@#%^&*+-]+").fullmatch(pair.value):
        return None
    more = regex(_MORE_WORDS).match(pair.link.string, pair.end)
    if not more or _is_never_secret(pair.value) or find("status-or-syntax", pair.value):
        return None
    is_phrase = regex(r"(?i)phrase|mnemonic|words").search(pair.name)
    is_setting = pair.name.isupper() or pair.before.isspace()
    starts_line = is_setting and regex(r"[^\w+]*(?:export )?").fullmatch(pair.before)
    if pair.is_assigned:  # in `TOKEN=a1b2 npm test`, the other words are a command
        # A shell's trace quotes `'NAME=two words'` whole.
        is_enclosed = pair.before.endswith(("'", '"', ";", "<")) and "Command" not in pair.before
        is_field = pair.link.string.startswith(";", more.end()) and pair.name.istitle()  # of a connection string
        is_plain = pair.value.isalpha() or pair.value.isdigit()
        are_one_value = is_phrase or is_enclosed or is_field or (starts_line and is_plain)
    elif pair.is_labelled:
        is_app_password = regex(r"[a-z]{4}(?: [a-z]{4}){3}").fullmatch(pair.value + more[0])
        are_one_value = is_phrase or starts_line or is_app_password
    else:
        are_one_value = is_phrase and more[0].count(" ") >= 3
    return more.end() if are_one_value and not find("remark", pair.value + more[0]) else None


def _is_secret(pair: _Pair) -> bool:
    value, before = pair.value, pair.before
    is_code = regex(_CODE).match(value) and not (pair.is_quoted or pair.name.isupper())
    is_maven_group = pair.link[0] == ":" and pair.name.startswith(("com.", "org.", "io."))
    if len(value) < 4 or is_code or is_maven_group or _is_never_secret(value) or _means_something_else(pair):
        return False
    if looks_generated(value):
        is_commit_of_branch = before.endswith("/") and regex(r"[0-9a-f]{40}").fullmatch(value)
        return not (pair.link.lastgroup == "spaced" and is_commit_of_branch)
    is_gradle_task = before.endswith(" :")
    if is_gradle_task or find("status-or-syntax", value) or regex("{test-name}").search(before):
        return False
    if pair.kind is _Name.SECRET:
        return _is_weak_secret(pair)
    return pair.kind is _Name.KEY and _is_weak_key(pair)


def _means_something_else(pair: _Pair) -> bool:
    """Return True if the name is a test's result, the verb "pass", a parser's token or a cache's key."""
    if pair.is_assigned:
        return False
    if pair.name == "pass" or (pair.name == "Pass" and pair.before.strip()):
        is_field = pair.is_labelled and (pair.is_quoted or looks_like_password(pair.value))
        return not (is_field or looks_generated(pair.value))
    return pair.name in ("PASS", "Pass") or bool(regex(_NOT_A_CREDENTIAL).search(pair.before[-50:]))


def _is_weak_secret(pair: _Pair) -> bool:
    """Judge a value that does not look generated, after a name that can only be a secret's."""
    name, value = pair.name, pair.value
    if name in ("token", "Token") and regex(_KIND_OF_TOKEN).fullmatch(value):
        return False
    if pair.is_flag:  # unless a sentence speaks of the flag
        return not (value.isalpha() and len(value) < 6) and not re.match(r"option|argument|instead|requires", value)
    if not pair.is_assigned and not pair.is_labelled:
        if regex(r"\b(?:ENV|set|setx|requirepass) $").search(pair.before):
            return not value.isalpha()
        is_phrase = pair.is_quoted and " " in value and not find("remark", value)
        return bool(find("password-name", name)) and (is_phrase or looks_like_password(value.rstrip(".")))
    if pair.is_quoted:
        return " " not in value or not find("remark", value) or "phrase" in name.lower()
    is_variable = regex(_IDENTIFIER).match(value) or value == name  # as in `login(password=user_password)`
    if is_variable and not name.isupper():
        return False
    ends_field = regex(_END_OF_FIELD).match(pair.link.string, pair.end)
    return pair.is_assigned or (len(value) >= 6 and bool(ends_field or regex(r"\d").search(value)))


def _is_weak_key(pair: _Pair) -> bool:
    """Judge a value whose name stands as often before the key of a map, a cache or a sort."""
    value = pair.value.rstrip(".:")
    if pair.name.upper().endswith(("PIN", "OTP")) and value.isdigit():
        return pair.is_assigned or pair.is_labelled or pair.is_flag
    is_word = regex(r"(?![0-9a-f]+$|oauth)[\w!@#$%^&*+-]+").fullmatch(value)  # not a commit, a number or a path
    if not is_word or regex(_IN_INDEX_OR_SORT).search(pair.before):
        return False
    if pair.is_assigned and pair.before.endswith(("?", "&")):
        return True
    is_one_word = len(value) >= 6 and not re.search(r"[_-]", value)
    if pair.name.isupper():
        return is_one_word and (pair.is_assigned or pair.is_labelled) and not value.isupper()
    return is_one_word and (pair.is_assigned or pair.is_flag) and not value.isalpha()
