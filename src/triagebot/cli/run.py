"""`triagebot run`: triage a run of a branch against the runs before it, or a pull request's run as that."""

import argparse

from . import options, pr, references

INTERMIXED = True


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("repository", nargs="?", metavar="OWNER/REPO", help="for a RUN-ID (default: this clone's)")
    parser.add_argument("run", metavar="RUN", help="a run's or job's URL, or a RUN-ID")
    pr.add_triage_options(parser)


def run(arguments: argparse.Namespace) -> int:
    report = pr.show_triage(references.run(arguments.run, arguments.repository), arguments)
    return options.exit_code(report, arguments.fail_on)
