"""The command line: arguments in, output out, and the one place where errors end."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from .. import __version__
from ..model.errors import InputError, TriageError
from . import console

# Each is a module here, with `configure(parser)` and `run(arguments)`. Only the one that is named gets imported.
COMMANDS = {
    "classify": "say what broke in CI logs",
    "pr": "triage a pull request on GitHub",
    "gate": "run the tests, and pass if only quarantined ones or the base's failed",
    "run": "triage a run of a branch, such as a red nightly, against the runs before it",
    "log": "show part of a job's log, cleaned and redacted",
    "report": "show what is broken and what is flaky in a repository",
    "backtest": "replay past pull requests, and compare the verdicts with what happened",
    "init": "write the workflow file for this repository",
    "doctor": "check the token, the workflow, the settings and the patterns; it only reads",
    "action": "handle a GitHub Actions event; action.yml runs this",
    "mcp": "serve triage to a coding agent, over the Model Context Protocol",
    "patterns": "draft, test, backtest and list patterns",
}

INTERRUPTED = 130


def start() -> int:
    """Run as a process of its own. The garbage collector's defaults would take a tenth of the time, and free little."""
    gc.set_threshold(50_000)
    code = main()
    gc.freeze()  # or Python searches every object once more as it exits
    return code


def main(argv: Sequence[str] | None = None) -> int:
    console.use_utf8()
    try:
        code = _run(sys.argv[1:] if argv is None else list(argv))
        if console.lost_output:
            console.error(console.lost_output.pop())
            code = code or InputError.exit_code
    except TriageError as error:
        console.error(error)
        return error.exit_code
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if os.environ.get("TRIAGEBOT_DEBUG"):
            raise
        fix = "Please report it, with the traceback that TRIAGEBOT_DEBUG=1 shows."
        console.error(TriageError(f"internal failure ({type(error).__name__}: {error}).", fix))
        return TriageError.exit_code
    return code


def _run(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="triagebot", description="What broke in CI, whether it is this change's doing, and what to do."
    )
    parser.add_argument("--version", action="version", version=f"triagebot {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if argv[:1] == [name]:
            module = import_module(f"{__name__}.{name}")
            module.configure(command)
            # So that `classify a.log --base b.log c.log` works, which a parser with subcommands cannot allow.
            parse = command.parse_intermixed_args if getattr(module, "INTERMIXED", False) else command.parse_args
            return int(module.run(parse(argv[1:])))
    parser.parse_args(argv or ["--help"])
    return 2
