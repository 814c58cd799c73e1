"""Secrets with a shape of their own, or a fixed place in a URL, a header or a statement."""

import re
from collections.abc import Iterator

from .values import PLACEHOLDER, QUOTE, Span, changes_often, looks_generated

_HEADER_IS = rf"{QUOTE}?\]?(?: ?(?:=>|[:=])|(?<=[\"']),) *+\[?+(?:b?{QUOTE})?+"
_PIPED = rf"{QUOTE}?+([^\s|'\"$][^|'\"]{{0,999}}?)"

# Each has lower-case cues, one of which the line must hold, and a regex whose group is hidden.
SHAPES = [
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
            rf"(?i)(?:auth|login|credentials?)(?:{QUOTE}?[ =:]{{1,3}})?[(\[]b?{QUOTE}[^\"']{{0,99}}{QUOTE}, ?b?"
            rf"{QUOTE}([^\"']{{1,999}}?){QUOTE}[)\]]",
        ),
        (
            "-stdin|with-token|sudo -s|passphrase-fd|passwd|kinit|secret ",  # piped to a command that reads a password
            rf"\b(?:echo|printf) (?:-[ne] |['\"]?%s['\"]? )?{_PIPED}{QUOTE}? ?\|"
            r"(?: ?(?:sudo )?(?:\w{0,4}passwd|kinit)\b"
            r"|[^|]{0,200}(?:--password-stdin|--with-token|sudo -S|--passphrase-fd|secret (?:set|put|create) ))",
        ),
        ("<<<", rf"(?:-stdin|--with-token|sudo -S|passwd|kinit|secret set)[^|<]{{0,200}}<<< ?{_PIPED}(?:{QUOTE}|$)"),
    )
    for cue in cues.split("|")
]
# A password after its user, in no URL. An image's tag or a digest is not one, as it has a single case.
_USER_AND_PASSWORD = re.compile(r":(?<=\w:)(?=[a-z\d]*+[A-Z])(?=[A-Z\d]*+[a-z])([A-Za-z\d]{16,}+)(?=[@\"']|$)")
_KEY_BODY = re.compile(r"(?:^|(?<=\s))(?=\S*[a-z])(?=\S*[G-Z])(?=\S*\d)[A-Za-z0-9+/]{60,76}={0,2}$")


def by_shape(text: str, lowered: str) -> Iterator[Span]:
    for shape in {shape for cue, shape in SHAPES if cue in lowered}:
        yield from (found.span(1) for found in re.finditer(shape, text) if not PLACEHOLDER.fullmatch(found[1]))


def without_cues(text: str) -> list[Span]:
    """An excerpt may begin after a private key's header, so each line of its body is known by itself."""
    spans = [found.span(1) for found in _USER_AND_PASSWORD.finditer(text) if changes_often(found[1], every=2.6)]
    body = " " not in text[-60:] and _KEY_BODY.search(text, max(len(text) - 78, 0))
    return [*spans, body.span()] if body and looks_generated(body[0].replace("/", "")) else spans
