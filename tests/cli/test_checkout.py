"""What is learned from a clone and from `gh`. No request is made."""

import os

import pytest
from clones import clone, gh, git

from triagebot.api import Login
from triagebot.cli import checkout
from triagebot.cli.checkout import Remote
from triagebot.model.errors import InputError

SHOP, FORK = "https://github.com/example/shop.git", "git@github.com:contributor/shop.git"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("GITHUB_", "GH_", "GIT_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("PATH", gh(tmp_path, {"github.com": "public", "git.example.com": "company"}))


@pytest.mark.parametrize(
    "address",
    [
        SHOP,
        "https://user:pass@word@GitHub.com/example/shop/",
        "git@github.com:example/shop.git",
        "github.com:/example/shop",
        "ssh://git@ssh.github.com:443/example/shop.git",
    ],
)
def test_every_form_of_a_remotes_address(address):
    clone(origin=address)
    assert checkout.repository() == Remote("github.com", "example/shop")


def test_upstream_comes_before_the_fork_and_ghs_choice_before_both():
    clone(origin=FORK, upstream=SHOP, mirror="https://mirror.example.com/example/shop", local="../shop")
    assert [remote.name for remote in checkout.remotes()] == ["example/shop", "contributor/shop"]
    git("config", "remote.origin.gh-resolved", "base")
    assert checkout.repository().name == "contributor/shop"
    git("config", "remote.origin.gh-resolved", "acme/shop")
    assert checkout.repository() == checkout.Remote("github.com", "acme/shop")


def test_no_clone_and_no_remote_are_told_apart():
    with pytest.raises(InputError, match="no clone"):
        checkout.repository()
    clone(origin="../shop")
    with pytest.raises(InputError, match="no remote"):
        checkout.repository()


def test_a_branch_is_not_taken_for_the_one_that_it_was_started_from():
    clone("fix", origin=FORK, upstream=SHOP)
    git("config", "branch.fix.remote", "origin")
    git("config", "branch.fix.merge", "refs/heads/other")
    assert (checkout.branch().name, checkout.branch().owners) == ("fix", ("contributor", "example"))
    git("config", "push.default", "upstream")
    assert checkout.branch().name == "other"
    git("config", "branch.fix.merge", "refs/pull/42/head")
    assert checkout.branch().pull == 42


COMPANY = "https://git.example.com/api/v3"


@pytest.mark.parametrize(
    ("host", "environment", "expected"),
    [
        (None, {}, Login("https://api.github.com", "public")),
        ("github.com", {"GH_TOKEN": "set"}, Login("https://api.github.com", "set")),
        ("github.com", {"GH_ENTERPRISE_TOKEN": "set"}, Login("https://api.github.com", "public")),
        ("git.example.com", {"GITHUB_TOKEN": "set"}, Login(COMPANY, "company")),
        ("github.com", {"GITHUB_API_URL": COMPANY}, Login(COMPANY, "company")),
        (None, {"GITHUB_API_URL": COMPANY, "GITHUB_TOKEN": "set"}, Login(COMPANY, "set")),
        (None, {"GITHUB_API_URL": COMPANY, "GH_TOKEN": "set", "GH_ENTERPRISE_TOKEN": "own"}, Login(COMPANY, "own")),
        ("github.com", {"GITHUB_API_URL": "https://other.example.com/api/v3"}, None),
        ("other.example.com", {"GITHUB_TOKEN": "set", "GH_ENTERPRISE_TOKEN": "set"}, None),
    ],
)
def test_a_token_goes_only_to_its_own_host(host, environment, expected, monkeypatch):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    if expected:
        assert checkout.login(host) == expected
    else:
        with pytest.raises(InputError, match=r"gh auth login --hostname other\.example\.com"):
            checkout.login(host)
