"""`triagebot patterns schema`."""

import argparse
import json
from collections.abc import Mapping
from typing import Any

from ...patterns.schema import SCHEMA
from ...settings import SCHEMA as SETTINGS_SCHEMA
from .. import console


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--settings", action="store_true", help="print that of .github/triagebot.yml instead")


def run(arguments: argparse.Namespace) -> int:
    console.show(as_json(SETTINGS_SCHEMA if arguments.settings else SCHEMA))
    return 0


def as_json(schema: Mapping[str, Any]) -> str:
    return json.dumps(schema, indent=2) + "\n"
