"""The one door through which untrusted text enters the model.

A secret is known by its own shape, by its place in a URL, header or command, or by the name before it. Every regex
here is possessive, bounded or anchored to the start of a word, so the time is linear in the length of a line.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import accumulate, groupby, pairwise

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
    spans = _in_line(text)
    if "', '" in text or '", "' in text or '","' in text:  # a command may be printed as a list of its arguments
        pieces = re.split(r"""(', '|", ?")""", text)
        gaps = list(accumulate(len(argument) + 1 for argument in pieces[::2]))
        shifts = [0, *accumulate(len(comma) - 1 for comma in pieces[1::2])]
        for start, end in _in_line(" ".join(pieces[::2]), with_names=False):
            at = bisect_right(gaps, start)
            spans.append((start + shifts[at], min(end, gaps[at] - 1) + shifts[at]))
    return spans


def _in_line(text: str, with_names: bool = True) -> list[Span]:
    lowered, spans = text.lower(), _without_cues(text)
    if _ANY_FLAG.search(lowered):
        spans += _by_flag(text)
    if _ANY_CUE.search(lowered):  # few lines have one
        spans += [*_by_shape(text, lowered), *_by_place(text, lowered)]
        spans += _by_name(text, lowered) if with_names else ()
    return spans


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
_PIPED = rf"{_QUOTE}?+([^\s|'\"$][^|'\"]{{0,999}}?)"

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
        (
            "oracle:|sqlplus|sqlldr|expdp|impdp|rman ",
            r"(?:oracle:\w{1,8}:|\b(?:sqlplus|sqlldr|expdp|impdp|rman target) (?:-\w{1,9} ){0,3}(?:userid=)?\\?[\"']?)"
            r"\w{1,99}/([^\s@]{1,200})",
        ),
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
        (
            "identified by|password for",
            r"(?:IDENTIFIED BY (?!PASSWORD|RANDOM)|(?i:set password for) \S{1,99} ?= ?)\\?[\"']?+([^\s;'\"\\]+)",
        ),
        ("-auth ", r"\s--?auth [\"']?[\w.@-]{1,99}:(?!//)([^\s\"']+)"),
        ("-u |--user ", r"(?:-u|--user) [\"']?([\w-]{20,}+):(?![^\s\"'])"),  # a key given as the user
        ("pass:", r"(?:-pass(?:in|out|word)? \\?[\"']?pass|\s/pass):(\S+)"),  # openssl and cmdkey
        ("_auth", r"\b_auth ?= ?[\"']?([\w+/=]{8,})"),  # .npmrc
        ("appid=", r"(?i)[?&]appid=(\w{20,})"),
        ("login ", r"\blogin \S{1,200} +password (\S+)"),  # .netrc
        (
            "auth|login|credential",  # a user and a password, as a pair
            rf"(?i)(?:auth|login|credentials?)(?:{_QUOTE}?[ =:]{{1,3}})?[(\[]b?{_QUOTE}[^\"']{{0,99}}{_QUOTE}, ?b?"
            rf"{_QUOTE}([^\"']{{1,999}}?){_QUOTE}[)\]]",
        ),
        (
            "-stdin|with-token|sudo -s|passphrase-fd|passwd|kinit|secret ",  # piped to a command that reads a password
            rf"\b(?:echo|printf) (?:-[ne] |['\"]?%s['\"]? )?{_PIPED}{_QUOTE}? ?\|"
            r"(?: ?(?:sudo )?(?:\w{0,4}passwd|kinit)\b"
            r"|[^|]{0,200}(?:--password-stdin|--with-token|sudo -S|--passphrase-fd|secret (?:set|put|create) ))",
        ),
        ("<<<", rf"(?:-stdin|--with-token|sudo -S|passwd|kinit|secret set)[^|<]{{0,200}}<<< ?{_PIPED}(?:{_QUOTE}|$)"),
    )
    for cue in cues.split("|")
]
_PLACEHOLDER = re.compile(r"\*+|\$[A-Z_][A-Z0-9_]*|\$[a-z]+_\w+|\$\{[\w{} .]+\}|%\w+%|[<\[][A-Za-z _-]{1,15}[>\]]")
# A password after its user, in no URL. An image's tag or a digest is not one, as it has a single case.
_USER_AND_PASSWORD = re.compile(r":(?<=\w:)(?=[a-z\d]*+[A-Z])(?=[A-Z\d]*+[a-z])([A-Za-z\d]{16,}+)(?=[@\"']|$)")
_KEY_BODY = re.compile(r"(?:^|(?<=\s))(?=\S*[a-z])(?=\S*[G-Z])(?=\S*\d)[A-Za-z0-9+/]{60,76}={0,2}$")


def _by_shape(text: str, lowered: str) -> Iterator[Span]:
    for shape in {shape for cue, shape in _SHAPES if cue in lowered}:
        yield from (found.span(1) for found in re.finditer(shape, text) if not _PLACEHOLDER.fullmatch(found[1]))


def _without_cues(text: str) -> list[Span]:
    """An excerpt may begin after a private key's header, so each line of its body is known by itself."""
    spans = [found.span(1) for found in _USER_AND_PASSWORD.finditer(text) if _changes_often(found[1], every=2.6)]
    body = " " not in text[-60:] and _KEY_BODY.search(text, max(len(text) - 78, 0))
    return [*spans, body.span()] if body and _looks_generated(body[0].replace("/", "")) else spans


# Flags that take a password only in certain commands: `-p` is also a port, and `mkdir`'s parents.

_GAP = r"""(?:["']?, ?["']| ++|=)"""  # between two arguments, in a shell or in a list
_USER = rf"{_GAP}?+{_QUOTE}?[^\s:%\"']{{0,99}}+[:%]"
_PASSWORD_FLAGS = {
    r"curl|https?(?= -)|smb[a-z]{3,7}|rpcclient|net(?= ads| rpc)|lftp|winexe|etcdctl": (
        rf"(?:-[a-zA-Z]{{0,6}}[uU]|-a|--user|--proxy-user|--auth){_USER}"
    ),
    r"ab(?= -)|transmission-remote": rf"-[APn]{_USER}",
    r"hatch(?= publish)": rf"-a{_GAP}",
    r"lftp": rf"-u{_GAP}[\w.@-]{{1,99}},",
    r"curl(?:\.exe)?": rf"(?:-b|--cookie){_GAP}{_QUOTE}?[\w.-]{{1,99}}=",
    r"mysql\w{0,14}|mariadb[\w-]{0,9}|7z[arz]?|(?:un)?rar": r"-h?p(?![\s\"'],?\s|\s)",
    r"(?<!/)login|sshpass|mongo\w{0,9}|twine|cqlsh|cypher-shell|beeline": rf"-p{_GAP}?+(?!\d+:\d)",
    r"set-key-partition-list|(?:create|unlock)-keychain|set-keychain-password|certutil|altool|(?i:psexec)"
    r"|user(?:add|mod)|conan(?= user)|dev-certs|credential(?= reset)": rf"-p{_GAP}",
    r"sqlcmd|bcp|[iot]sql|(?:un)?zip|zipcloak|mosquitto_[ps]ub|ipmitool|security(?=\W+(?:import|export))": (
        rf"-[qorje]{{0,3}}P{_GAP}?+"
    ),
    r"(?:redis|valkey|keydb)-(?:cli|benchmark)": rf"-a{_GAP}",
    r"ldap[a-z]{3,7}|add-(?:generic|internet)-password|beeline|kadmin|smbpasswd|vsql": rf"-w{_GAP}?+",
    r"pk12util": rf"-[WK]{_GAP}",
    r"(?:ldap|slap)passwd": rf"-[as]{_GAP}",
    r"nuget|openssl|set-key-partition-list|choco": rf"-[kK]{_GAP}",
    r"codecov|vercel|coveralls|vsce|ovsx|doctl|anaconda": rf"-[tp]{_GAP}(?={_QUOTE}?(?:\w{{8}}|[a-z]+\d))",
    r"ssh-keygen": rf"-[NP]{_GAP}",
    r"snmp[a-z]{3,8}": rf"-[cAX]{_GAP}",
    r"keytool": rf"-new{_GAP}",
    r"(?i:signtool|schtasks|psexec|[wx]freerdp)": rf"/(?i:r?p)(?:{_GAP}|:)",
    r"secrets?(?= set| create)|put-parameter|put-secret-value|create-secret": (
        rf"(?:-b{_GAP}?+|--(?:body|value|secret-string){_GAP})"
    ),
    r"secret(?= generic)": rf"--from-literal{_GAP}{_QUOTE}?[\w.-]{{1,99}}=",
}
_FLAGS = [
    (rf"(?<![\w-])(?:{command})(?![\w/-]|\.(?:c|cc|cpp|h|o)\b)", rf"(?<=[\s\"'])(?:{flag})")
    for command, flag in _PASSWORD_FLAGS.items()
]
_ANY_FLAG = re.compile(r"""[-/](?<=[\s"'].)(?:(?<=-)[a-z-]|r?p[ :])""")
_ANY_COMMAND = re.compile(rf"(?<![\w-])(?:{'|'.join(_PASSWORD_FLAGS)})(?![\w-])")
_NEXT_COMMAND = re.compile(r" (?:&&|\|\|?) |; ")
# In any command, `-p` after a user's name is a password, unless it is a port or a path.
_AS_USER = rf"(?:-[uU]|--user(?:name)?){_GAP}{_QUOTE}?\w[\w\\-]{{0,99}}+(?:[\w.]{{0,99}}+@[\w.-]{{1,99}}+)?"
_AFTER_A_USER = re.compile(rf"(?<=[\s\"']){_AS_USER}{_QUOTE}??{_GAP}-[pP]{_GAP}(?![\d.:]++(?![\w!])|[\w.~:]{{0,99}}+/)")


def _by_flag(text: str) -> Iterator[Span]:
    for flagged in _AFTER_A_USER.finditer(text):
        yield from _argument(text, _value_at(text, flagged.end(), limit=flagged.end() + 2000), shortest=5)
    for command, flag in _FLAGS if _ANY_COMMAND.search(text) else ():
        at = 0
        while called := re.compile(command).search(text, at):
            following = _NEXT_COMMAND.search(text, called.end())
            at, end = called.end(), following.start() if following else len(text)
            while given := re.compile(flag).search(text, at, end):
                start, at = _value_at(text, given.end())
                yield from _argument(text, (start, at))
                if called[0] == "sshpass":  # a later `-p` is ssh's port
                    break
            at = max(at, end)


def _argument(text: str, span: Span, shortest: int = 1) -> list[Span]:
    value = text[slice(*span)]
    return [span] if len(value) >= shortest and value[0] != "-" and not _PLACEHOLDER.fullmatch(value) else []


# Passwords that only their place in a command marks. Here a space also passes over flags, and `…` is one argument.

_GOES_ON = r"\s(?!failed|exited|returned)[A-Za-z]"
_SETTING = r"(?=\S{0,200}?(?i:token|[_.:]auth\b|oauth|authident|passw|requirepass|secret|(?:api|access).?key))…"
_PASSWORD_PLACES = {
    "config|npm set": (
        rf"(?:(?:config|configure|npm) set|(?:git|poetry|pdm|composer) config) (?:{_SETTING}|http-basic\.… …)"
    ),
    "bundle config": r"bundle config(?: set)? …(?=\s\S{1,200}:(?!//))",
    "-password|wifi": r"(?:reset-admin|set-initial)-password|wifi connect … password",
    "connect to": r"connect to … user … using",
    "secret": r"user-secrets set …",
    "login|auth|unseal": r"(?:vault|cargo|wandb) login|snyk auth|cf auth …|(?:add-|ngrok )authtoken|operator unseal",
    "setapikey|securestring": r"(?i:setapikey|ConvertTo-SecureString)",
    "-cli": rf"(?:redis|valkey)-cli(?: …){{0,4}}? (?i:auth)(?: [a-z_-]++(?={_GOES_ON}|\s['\"*]))?",
    "admin": r"(?:mysql|mariadb-)admin(?: …){0,4}? password",
    "rabbitmqctl": r"(?:add_user|change_password|authenticate_user) …",
    "passwd": (  # with -n, it names no file
        r"(?:ht|mosquitto_)passwd(?=.{0,40}?\s-[a-zA-Z]{0,4}b)(?: httpd:…)?"
        r"(?:(?=.{0,20}?\s-[a-zA-Z]{0,4}n)|(?: \d++)? …)(?: \d++)? …"
        r"|(?:openssl |mk)passwd(?: (?:(?<=-salt\s)|(?<=-m\s))…)?"
    ),
    "net use|net.exe use": r"(?i:net(?:\.exe)? use(?:r …|(?: [a-z*]:?)? (?=.?\\\\)…))",
    "smbclient": r"smbclient (?=.?//)…",
    "mc alias|mc config|mc admin": r"mc (?:alias set|config host add) … … …|mc admin user add … …",
    "dscl|ipmitool": r"-passwd …|user set password …",
}
_ARGUMENT = r"""(?:\\?"[^"]{1,200}+"|'[^']{1,200}+'|(?![-|&;<>]|\d>|/\w+(?:[: ]|$))[^\s"'`]{1,200}+)"""
_SPACE = rf"{_GAP}(?:(?:-[\w-]{{1,40}}+(?:=\S{{1,200}}+)?|/\w{{1,20}}+:\S{{1,200}}+){_GAP}){{0,6}}+"
_SENTENCE = re.compile(rf"[A-Za-z]++(?:[.,:](?:\s|$)|{_GOES_ON})")


@lru_cache
def _place(cues: str) -> re.Pattern[str]:
    before = _PASSWORD_PLACES[cues].replace(" ", _SPACE).replace("…", _ARGUMENT)
    return re.compile(rf"(?<![\w-])(?:{before}){_SPACE}(?={_ARGUMENT})")


def _by_place(text: str, lowered: str) -> Iterator[Span]:
    for cues in (cues for cues in _PASSWORD_PLACES if re.search(cues, lowered)):
        for given in _place(cues).finditer(text):
            start, end = _value_at(text, given.end(), limit=given.end() + 2000)
            is_prose = start == given.end() and _SENTENCE.match(text, start)  # "run cargo login before publishing"
            if not is_prose and not _STATUS_OR_SYNTAX.match(text[start:end]):
                yield from _argument(text, (start, end), shortest=4)


# A value after a telling name, in any syntax.


class _Name(Enum):
    HARMLESS = auto()
    AMBIGUOUS = auto()  # `session`, `token_url_v2`: only a value that looks generated is hidden
    BARE = auto()  # `key`, `STRIPE_KEY`, `auth`: so is one that looks like a password
    SECRET = auto()  # `password`, `api_key`: any value is


_CUE = r"pass|pw|secret|token|key|auth|cred|sess|sid\b|salt|pepper|cookie|jwt|_pat\b|hmac|login|otp\b|code=|signature"
_ANY_NAME = re.compile(_CUE)
_CUES = sorted(
    {(cue[0], re.escape(cue[1:])) for cue, _ in _SHAPES}
    | {(cue[0], cue[1:]) for cue in "|".join([_CUE, *_PASSWORD_PLACES]).split("|")}
)
# Grouped by their first character, which makes the search three times as fast.
_ANY_CUE = re.compile(
    "|".join(
        f"{re.escape(first)}(?:{'|'.join(rest for _, rest in cues)})" for first, cues in groupby(_CUES, lambda c: c[0])
    )
)
_NAME = re.compile(rf"(?i)(?<![\w.-])(?=[\w.-]*?(?:{_CUE}))[\w.-]++")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")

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
    r"|success(?:ful)?|succeeded|first|again"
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
_IN_TEST_OR_CALL = re.compile(r"\w\[[^] ]*$|\bTest\w+/\S*$|\b(?:sort|sorted|min|max)\(")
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
    if re.search(r"\b(?:key|auth|sid)$", words):
        return _Name.BARE
    return _Name.AMBIGUOUS if _AMBIGUOUS_NAME.search(words) else _Name.HARMLESS


def _is_secret(kind: _Name, name: re.Match[str], link: re.Match[str], start: int, end: int) -> bool:
    text = name.string
    value, before = text[start:end], text[max(name.start() - 50, 0) : name.start()]
    is_quoted, is_assigned = start > link.end(), link.lastgroup == "assigned" or before.endswith(" /")
    is_code = _CODE.match(value) and not (is_quoted or name[0].isupper())
    if len(value) < 4 or is_code or _PLACEHOLDER.fullmatch(value) or _LOCATION.match(value):
        return False
    if not is_assigned and (name[0] in ("PASS", "pass", "Pass") or _NOT_A_CREDENTIAL.search(before)):
        return name[0] == "pass" and _looks_generated(value)  # otherwise a test's result, or a parser's token
    if _looks_generated(value):
        return not (link.lastgroup == "spaced" and _COMMIT.fullmatch(value) and before.endswith("/"))
    if _STATUS_OR_SYNTAX.match(value) or before.endswith(" :"):  # the last is a Gradle task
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
