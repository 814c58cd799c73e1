"""`triagebot mcp`: serve the Model Context Protocol on standard input and output."""

import argparse
from importlib.util import find_spec

from ..model.errors import InputError
from . import console, options, references


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"An agent starts this, in a clone. It writes nothing to GitHub. {options.TOKEN_HELP}"


def run(arguments: argparse.Namespace) -> int:
    if not (find_spec("mcp") and find_spec("mcp.server.mcpserver")):
        fix = "Install triagebot with its extra: in triagebot's own folder, run `pip install '.[mcp]'`."
        raise InputError("version 2 of the MCP SDK is not installed.", fix)
    from ..mcp import server  # only now: the SDK is optional

    server(references.pull_or_run, console.warn).run()
    return 0
