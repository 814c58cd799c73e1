"""Secrets and control characters reach no output. The secrets are put together here, so that no file holds one."""

import base64
import json
import random
import shlex
import string

import pytest
from bot import triage, triagebot
from fake_github import FakeGitHub
from fake_github.acceptance.markdown import outside_code
from made_up import LETTERS_AND_DIGITS, filled, shows_any
from places import DATA
from samples import REFUND, step

from triagebot.redact import MASK, redact, redact_lines, redact_part

BODY = "Zq7xW2mK9pL4vB8nR3tY6uH1jC5dF0gS2aE7iO9k"
HEX = BODY.encode().hex()
SECRETS = {
    **{prefix: f"{prefix}{BODY}" for prefix in ("ghp_", "ghs_", "github_pat_", "glpat-", "xoxb-", "npm_", "hf_")},
    **{prefix: f"{prefix}{BODY}" for prefix in ("sk_live_", "sk-ant-", "AIza", "pypi-Ag", "dckr_pat_", "CCIPAT_")},
    "aws id": f"AKIA{BODY[:16].upper()}",
    "aws key": f"aws_secret_access_key = {BODY}",
    "rubygems": f"rubygems_{HEX}",
    "sendgrid": f"SG.{BODY}.{BODY}",
    "bearer": f"sent Bearer {BODY}",
    "password in quotes": f"password: 'so {BODY}'",
    "jwt": f"eyJ{BODY}.{BODY}.{BODY}",
    "password in a url": f"https://deploy:{BODY}@git.example.com/shop",
    "password with an at sign": f"postgres://deploy:p@{BODY}@db.example.com/shop",
    "token as a user": f"https://{BODY}@git.example.com/shop",
    "signed url": f"https://files.example.com/a?sv=1&sig={BODY}",
    "header": f"Authorization: Basic {BODY}",
    "header in json": f'{{"authorization": "token {BODY}"}}',
    "header with another scheme": f"Authorization: ApiKey {BODY}",
    "variable": f"DEPLOY_TOKEN={BODY}",
    "flag": f"--password {BODY}",
    "webhook": f"https://hooks.slack.com/services/T0/B0/{BODY}",
    "key on one line": "-----BEGIN " + f"PRIVATE KEY-----\\n{BODY}\\n",
    "split by a colour": f"ghp_\x1b[1m{BODY}",
    "split by a control": f"ghp_\x08{BODY}",
}


def everything_shown(log, folder):
    (folder / "a.log").write_text(log)
    forms = ("text", "json", "markdown", "agent")
    return "".join(triagebot("classify", folder / "a.log", "--explain", "--format", form).out for form in forms)


@pytest.mark.parametrize("kind", SECRETS)
def test_secret(kind, tmp_path):
    secret = SECRETS[kind]
    shown = everything_shown(f"{secret}\nFAILED tests/test_a.py::test_b[{secret}] - ValueError: {secret}\n", tmp_path)
    assert "test_b" in shown and "***" in shown
    assert BODY[4:16].lower() not in shown.lower() and HEX[:16] not in shown


@pytest.mark.parametrize("form", ["SMTP_PWD: {}", "web-1 | token = {}", "<ApiKey>{}</ApiKey>", "redis://:{}@cache/0"])
def test_a_secrets_name_on_every_line_is_not_taken_off_as_a_label(form, tmp_path):
    values = [f"{start}{BODY}" for start in string.ascii_letters[:10] + string.digits]
    shown = everything_shown("".join(f"{form.format(value)}\n" for value in values), tmp_path)
    assert BODY not in shown + triagebot("log", tmp_path / "a.log").out


@pytest.mark.parametrize("error_first", [False, True], ids=["above", "below"])
def test_a_private_key_of_which_an_excerpt_holds_part(error_first, tmp_path):
    lines = base64.encodebytes(random.Random(0).randbytes(57 * (4 if error_first else 20) + 18)).decode().split()
    key = "\n".join([*lines, "-----END " + "RSA PRIVATE KEY-----"])
    error = "ERROR: the key was refused"
    shown = everything_shown(f"{error}\n{key}\n" if error_first else f"{key}\n{error}\n", tmp_path)
    assert "was refused" in shown and [line for line in lines if line in shown] == []


def test_the_last_line_of_a_key_at_the_top_of_an_excerpt(tmp_path):
    log = f"{BODY}==\n-----END " + "PRIVATE KEY-----\nERROR: the key was refused\n"
    assert BODY not in everything_shown(log, tmp_path)


def test_a_steps_name_a_files_name_and_an_error_message(tmp_path):
    token = SECRETS["ghp_"]
    shown = everything_shown(step(f"deploy {token}", f"{token}/a.c:1:1: error: no\n"), tmp_path)
    assert "deploy ***" in shown and BODY not in shown + triagebot("classify", tmp_path / token).err


def test_a_name_cannot_leave_its_code_span():
    job = {"step": "a ` @step-mention", "log": REFUND}
    with FakeGitHub({"pr": {"jobs": {"b ` @job-mention": job}}}) as github:
        comment = triage(github, "--format", "markdown").out
    assert "@job-mention" in comment and "-mention" not in outside_code(comment)


def test_json_that_a_runner_cannot_obey_still_holds_the_text(classify):
    assert classify("ERROR: a ##[warning]b came up\n")["findings"][0]["text"] == "ERROR: a ##[warning]b came up"


def test_a_secret_at_the_place_where_a_long_line_is_cut(tmp_path):
    for start in (280, 490, 1980, 2980):
        assert BODY[:8] not in everything_shown(f"ERROR: {'x' * start} ghp_{BODY} {'y ' * 3000}\n", tmp_path)


def test_names_from_github_are_redacted_too():
    job = {"step": f"Deploy with {SECRETS['ghp_']}", "log": REFUND}
    with FakeGitHub({"pr": {"jobs": {f"test {SECRETS['ghp_']}": job}}}) as github:
        ran = triagebot("pr", "example/shop#42", "--post", env=github.environment())
        assert BODY not in ran.out + github.world.pull.bot_comments[0].body


def test_a_log_cannot_drive_the_terminal_or_the_runner(tmp_path):
    controls = "\x1b]0;title\x07\x1bP\x9b2J\x08\x07\u202e"
    shown = everything_shown(f"::add-mask::a\nERROR: {controls} ##[warning]b\n  ::error::c\n", tmp_path)
    assert not set(shown) & set("\x1b\x9b\x08\x07\u202e") and "##[" not in shown
    assert not any(line.strip().startswith("::") for line in shown.split("\n"))


@pytest.mark.parametrize(
    "line", ["SyntaxError: Unexpected token: identifier", "error: key `price` is missing in task-runner-configuration"]
)
def test_ordinary_errors_stay_whole(line, classify):
    assert classify(f"{line}\n")["findings"][0]["text"] == line


def listed(name):
    return (DATA / "redaction" / name).read_text().splitlines()


@pytest.mark.parametrize("shape", listed("secrets.txt"))
def test_a_named_secret_is_hidden_whatever_its_characters(shape):
    tries = [filled(shape, seed) for seed in range(10)]
    assert [line for line, secrets in tries if shows_any(redact(line), secrets)] == []
    assert all(redact(redact(line)) == redact(line) for line, _ in tries)


@pytest.mark.parametrize("shape", listed("unnamed.txt"))
def test_random_text_is_hidden_with_no_name_beside_it(shape):
    """It is judged by its characters alone, so now and then it passes for a name."""
    tries = [filled(shape, seed) for seed in range(20)]
    assert len([line for line, secrets in tries if shows_any(redact(line), secrets)]) <= 3


@pytest.mark.parametrize(
    ("alphabet", "length", "least"),
    [
        (LETTERS_AND_DIGITS, 16, 0.95),
        (LETTERS_AND_DIGITS, 24, 0.99),
        (LETTERS_AND_DIGITS + "+/", 40, 0.99),
        (LETTERS_AND_DIGITS + "-_", 43, 0.98),
        (LETTERS_AND_DIGITS + "!@#$%^&*", 24, 0.95),
        (string.ascii_lowercase, 17, 0.95),
        ("0123456789abcdef", 32, 1),
    ],
)
def test_the_share_of_unnamed_random_text_that_is_hidden(alphabet, length, least):
    dice = random.Random(0)
    values = ["".join(dice.choices(alphabet, k=length)) for _ in range(500)]
    assert sum(redact(f"bad input '{value}'") == "bad input '***'" for value in values) >= least * len(values)


@pytest.mark.parametrize(
    ("cut", "shown"),
    [
        (f"{BODY[:12]}...{BODY[-13:]}' == 'a'", "***' == 'a'"),
        (f"{HEX[:12]}...{HEX[-13:]}'", "***'"),
        (f"{BODY[:9]}...", MASK),
    ],
)
def test_a_random_value_that_a_test_runner_cut(cut, shown):
    assert redact(f"assert '{cut}") == f"assert '{shown}"


def test_a_secret_that_one_line_names_is_hidden_in_its_neighbours():
    lines = [
        "E  assert 'hunter' == 'a'",
        "E   +  where 'hunter' = settings.DB_PASSWORD",
        "E   + hunter",
        "src/hunter/a.py",
    ]
    assert redact_lines(lines) == (*(line.replace("hunter", MASK) for line in lines[:3]), lines[3])


def test_a_plain_password_does_not_hide_a_user_of_that_name():
    assert redact_lines(["POSTGRES_PASSWORD: postgres", 'role "postgres" is locked'])[1] == 'role "postgres" is locked'


@pytest.mark.parametrize(
    "told",
    [
        "Command '{}' returned non-zero exit status 1.".format,
        "{} failed with exit code 1".format,
        lambda command: json.dumps({"cmd": command}),
        lambda command: f"Command '{shlex.split(command)}' timed out",
    ],
    ids=["quoted", "in a sentence", "json", "list"],
)
def test_a_command_that_an_error_repeats(told):
    for command in (
        "vault login {}",
        'htpasswd -b users ann "{}"',
        "htpasswd -nbB -C 10 ann {}",
        "redis-cli auth {}",
        "net user ann {} /add",
        "gh secret set DEPLOY --body {}",
    ):
        assert redact(told(command.format("hunter"))) == told(command.format(MASK))


@pytest.mark.parametrize("line", listed("harmless.txt"))
def test_a_harmless_line_stays_whole(line):
    line, _ = filled(line)
    assert redact(line) == line


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("GET /a?key={}&page=2 failed", "GET /a?key=***&page=2 failed"),
        ("Server=db;Pwd={};Port=1433", "Server=db;Pwd=***;Port=1433"),
        ("sshpass -p {} ssh -p 2222 ci@host", "sshpass -p *** ssh -p 2222 ci@host"),
        ("mysql://ci:{}@db:3306/shop", "mysql://ci:***@db:3306/shop"),
        ("curl -u ci:{} localhost:8080", "curl -u ci:*** localhost:8080"),
    ],
)
def test_only_the_secret_is_hidden(line, shown):
    assert redact(line.format(BODY)) == shown


@pytest.mark.parametrize(
    "text",
    [
        "- name: DB_PASSWORD\n  value: hunter22",
        "docker login \\\n  -u ci \\\n  -p hunter22",
        "deploy --password \\\n  hunter22",
        '"client_secret":\n  "hunter22"',
        "password: |\n  hunter22",
    ],
)
def test_a_secret_below_its_name(text):
    *above, last = redact_lines(text.split("\n"))
    assert above == text.split("\n")[:-1]
    assert last == text.split("\n")[-1].replace("hunter22", MASK)


@pytest.mark.parametrize(
    ("part", "shown"),
    [("hunter22 was refused", "*** was refused"), ("ter22 was", "*** was"), ("ci", "ci"), ("a hunter22", "a ***")],
)
def test_a_piece_of_a_line_is_judged_with_the_rest_of_it(part, shown):
    assert redact_part(part, "ci password: hunter22 was refused") == shown
