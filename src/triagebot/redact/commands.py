"""Passwords among a command's arguments."""

import re
from collections.abc import Iterator
from functools import lru_cache

from .values import PLACEHOLDER, QUOTE, STATUS_OR_SYNTAX, Span, value_at

# Flags that take a password only in certain commands: `-p` is also a port, and `mkdir`'s parents.

_GAP = r"""(?:["']?, ?["']| ++|=)"""  # between two arguments, in a shell or in a list
_USER = rf"{_GAP}?+{QUOTE}?[^\s:%\"']{{0,99}}+[:%]"
_PASSWORD_FLAGS = {
    r"curl|https?(?= -)|smb[a-z]{3,7}|rpcclient|net(?= ads| rpc)|lftp|winexe|etcdctl": (
        rf"(?:-[a-zA-Z]{{0,6}}[uU]|-a|--user|--proxy-user|--auth){_USER}"
    ),
    r"ab(?= -)|transmission-remote": rf"-[APn]{_USER}",
    r"hatch(?= publish)": rf"-a{_GAP}",
    r"lftp": rf"-u{_GAP}[\w.@-]{{1,99}},",
    r"curl(?:\.exe)?": rf"(?:-b|--cookie){_GAP}{QUOTE}?[\w.-]{{1,99}}=",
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
    r"codecov|vercel|coveralls|vsce|ovsx|doctl|anaconda": rf"-[tp]{_GAP}(?={QUOTE}?(?:\w{{8}}|[a-z]+\d))",
    r"ssh-keygen": rf"-[NP]{_GAP}",
    r"snmp[a-z]{3,8}": rf"-[cAX]{_GAP}",
    r"keytool": rf"-new{_GAP}",
    r"(?i:signtool|schtasks|psexec|[wx]freerdp)": rf"/(?i:r?p)(?:{_GAP}|:)",
    r"secrets?(?= set| create)|put-parameter|put-secret-value|create-secret": (
        rf"(?:-b{_GAP}?+|--(?:body|value|secret-string){_GAP})"
    ),
    r"secret(?= generic)": rf"--from-literal{_GAP}{QUOTE}?[\w.-]{{1,99}}=",
}
_FLAGS = [
    (rf"(?<![\w-])(?:{command})(?![\w/-]|\.(?:c|cc|cpp|h|o)\b)", rf"(?<=[\s\"'])(?:{flag})")
    for command, flag in _PASSWORD_FLAGS.items()
]
ANY_FLAG = re.compile(r"""[-/](?<=[\s"'].)(?:(?<=-)[a-z-]|r?p[ :])""")
_ANY_COMMAND = re.compile(rf"(?<![\w-])(?:{'|'.join(_PASSWORD_FLAGS)})(?![\w-])")
_NEXT_COMMAND = re.compile(r" (?:&&|\|\|?) |; ")
# In any command, `-p` after a user's name is a password, unless it is a port or a path.
_AS_USER = rf"(?:-[uU]|--user(?:name)?){_GAP}{QUOTE}?\w[\w\\-]{{0,99}}+(?:[\w.]{{0,99}}+@[\w.-]{{1,99}}+)?"
_AFTER_A_USER = re.compile(rf"(?<=[\s\"']){_AS_USER}{QUOTE}??{_GAP}-[pP]{_GAP}(?![\d.:]++(?![\w!])|[\w.~:]{{0,99}}+/)")


def by_flag(text: str) -> Iterator[Span]:
    for flagged in _AFTER_A_USER.finditer(text):
        yield from _argument(text, value_at(text, flagged.end(), limit=flagged.end() + 2000), shortest=5)
    for command, flag in _FLAGS if _ANY_COMMAND.search(text) else ():
        at = 0
        while called := re.compile(command).search(text, at):
            following = _NEXT_COMMAND.search(text, called.end())
            at, end = called.end(), following.start() if following else len(text)
            while given := re.compile(flag).search(text, at, end):
                start, at = value_at(text, given.end())
                yield from _argument(text, (start, at))
                if called[0] == "sshpass":  # a later `-p` is ssh's port
                    break
            at = max(at, end)


def _argument(text: str, span: Span, shortest: int = 1) -> list[Span]:
    value = text[slice(*span)]
    return [span] if len(value) >= shortest and value[0] != "-" and not PLACEHOLDER.fullmatch(value) else []


# Passwords that only their place in a command marks. Here a space also passes over flags, and `…` is one argument.

_GOES_ON = r"\s(?!failed|exited|returned)[A-Za-z]"
_SETTING = r"(?=\S{0,200}?(?i:token|[_.:]auth\b|oauth|authident|passw|requirepass|secret|(?:api|access).?key))…"
PASSWORD_PLACES = {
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
    before = PASSWORD_PLACES[cues].replace(" ", _SPACE).replace("…", _ARGUMENT)
    return re.compile(rf"(?<![\w-])(?:{before}){_SPACE}(?={_ARGUMENT})")


def by_place(text: str, lowered: str) -> Iterator[Span]:
    for cues in (cues for cues in PASSWORD_PLACES if re.search(cues, lowered)):
        for given in _place(cues).finditer(text):
            start, end = value_at(text, given.end(), limit=given.end() + 2000)
            is_prose = start == given.end() and _SENTENCE.match(text, start)  # "run cargo login before publishing"
            if not is_prose and not STATUS_OR_SYNTAX.match(text[start:end]):
                yield from _argument(text, (start, end), shortest=4)
