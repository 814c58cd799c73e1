"""`triagebot action`: what `action.yml` runs."""

import argparse

from ..action.main import handle_event
from . import console


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It reads GITHUB_EVENT_NAME, GITHUB_EVENT_PATH, GITHUB_REPOSITORY and GITHUB_TOKEN."


def run(arguments: argparse.Namespace) -> int:
    handle_event(console.warn)
    return 0
