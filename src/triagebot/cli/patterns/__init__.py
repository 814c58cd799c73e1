"""`triagebot patterns`: teach the bot a repository's own failures."""

import argparse

from . import backtest, listing, new, schema, test

_COMMANDS = {
    "new": (new, "draft a pattern from a line of a log"),
    "test": (test, "run patterns' examples, and look for mistakes"),
    "backtest": (backtest, "show what patterns would change in past logs"),
    "list": (listing, "list patterns, and where each comes from"),
    "schema": (schema, "print the JSON Schema of a pattern file"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module, summary) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        command.set_defaults(run=module.run)
        module.configure(command)


def run(arguments: argparse.Namespace) -> int:
    return int(arguments.run(arguments))
