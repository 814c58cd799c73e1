"""The one definition of a pattern file, behind both its validation and the schema that editors read."""

from typing import Any

FORMAT_VERSION = 1
ID = r"[\w.+-]+"
FARTHEST = 400  # lines that a pattern may look from its match

RANKS = {
    "cause": "a failure in itself",
    "symptom": "a failure, unless a cause in its step explains it",
    "hint": "a catch-all, shown as a guess when its step has no cause or symptom",
    "roll-up": "says only that something failed",
    "detail": "adds its captures to the failure of the same `test`, and is none itself",
    "retried": "says that `test` passed when retried or, without that capture, that a transient error was retried",
    "note": "is no failure, but says how far the tool got: see `not-run` and `tally`",
    "noise": "is never a failure, whatever else matches it",
}


def _text(description: str, **more: Any) -> dict[str, Any]:
    return {"type": "string", "minLength": 1, "description": description, **more}


def _texts(description: str) -> dict[str, Any]:
    item = {"type": "string", "minLength": 1}
    return {"type": ["string", "array"], "items": item, "minLength": 1, "minItems": 1, "description": description}


def _flag(description: str) -> dict[str, Any]:
    return {"type": "boolean", "description": description}


def _mapping(properties: dict[str, Any], *required: str) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}


def _reach(description: str) -> dict[str, Any]:
    return {"type": "integer", "minimum": 1, "maximum": FARTHEST, "description": description}


_CONTEXT = _mapping(
    {
        "after": _texts("A regex for a line below the match. The nearest one gives its captures."),
        "before": _texts("A regex for a line above the match. The nearest one gives its captures."),
        "within": _reach("How many lines to look through. 10 by default."),
        "until": _texts("A regex for a line at which to stop looking."),
        "all": _flag("Take every such line, not only the nearest. Their captures are joined by line breaks."),
        "shared": _flag("The line heads or closes many failures. It gives captures, but is no part of this one."),
        "presence": {
            "enum": ["optional", "required", "forbidden"],
            "description": "Whether the pattern needs such a line, or needs there to be none. `optional` by default.",
        },
    }
)

_BLOCK = _mapping(
    {
        "until": _texts("A regex for the first line that no longer belongs to this failure."),
        "within": _reach("The longest that the block can be. 100 lines by default. One with no end in reach is none."),
    },
    "until",
)

_EXAMPLE = _mapping(
    {
        "log": _text("One or more lines that the pattern must match."),
        "captures": {
            "type": "object",
            "additionalProperties": {"type": ["string", "integer"]},
            "description": "What its named groups must hold.",
        },
    },
    "log",
)

_PATTERN = _mapping(
    {
        "id": _text(
            "Letters, digits and `._+-`, as in `shop.sandbox-asleep`. A bundled id replaces that pattern.",
            pattern=f"^{ID}$",
        ),
        "match": _texts("A regex, or a list of them, searched for in each cleaned line."),
        "tests": _texts("In place of `match`, the tests to quarantine. `*` is a wildcard. Needs `verdict`, `expires`."),
        "exact": _flag("With `tests`: each is a test's whole name, and fits no test whose name only ends so."),
        "unless": _texts("A regex that the line must not match."),
        "context": {"type": "array", "items": _CONTEXT, "description": "Lines near the match that belong to it."},
        "block": _BLOCK | {"description": "The lines below that are this failure's own output, not failures."},
        "title": _texts("What broke, with `{capture}` for captures. Of several, the first that can be filled is used."),
        "advice": _texts("What to do about it. Filled like `title`."),
        "command": _texts("A command that fixes or reproduces it. Filled like `title`, and quoted for a shell."),
        "category": _text("The kind of failure, such as compile, type, lint, test, crash or network."),
        "rank": {"enum": list(RANKS), "description": " ".join(f"`{rank}`: {what}." for rank, what in RANKS.items())},
        "explained-by": _texts("For a symptom, the only categories of cause that explain it."),
        "signature": _text("What tells this failure from others, as `{capture}`s. By default, all that it matched."),
        "generic": _flag("The text could stand for any failure, so it is never excused by looking the same."),
        "transient": _flag("It comes from outside, and a re-run may pass: a suspected flake if it ended the step."),
        "identity": _texts("A test's full name, such as `{package}.{test}`. Filled like `title`. `{test}` by default."),
        "not-run": _texts("The work that was left undone when this line appears. Filled like `title`."),
        "keep-going": _texts("With `not-run`, what would let that work run, such as a flag. Filled like `title`."),
        "tally": _flag("The line is a tool's closing count, with the captures `passed`, `failures` or `total`."),
        "harmless": _flag("On a note: its lines, such as warnings, are no failure beside a quarantined test."),
        "jobs": _texts("Apply only in jobs with these names. `*` is a wildcard."),
        "steps": _texts("Apply only in steps with these names. `*` is a wildcard."),
        "verdict": {"enum": ["flaky", "upstream"], "description": "Makes this a known issue, with that verdict."},
        "url": _text("Where the known issue is tracked, as an http or https address.", pattern=r"^https?://\S+$"),
        "expires": _text("The last day, in UTC, on which the pattern applies.", format="date"),
        "examples": {
            "type": "array",
            "items": _EXAMPLE | {"type": ["object", "string"]},
            "description": "Logs that it must match: text, or a mapping with `log`.",
        },
        "counter-examples": {
            "type": "array",
            "items": {"type": "string"},
            "description": "Logs that it must not match.",
        },
    },
    "id",
)

SCHEMA = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "title": "triagebot patterns",
    "description": "A pattern file starts with `patterns:`, and a list below it.",
    **_mapping(
        {
            "version": {"enum": [FORMAT_VERSION], "description": "The version of this format. 1 by default."},
            "patterns": {"type": ["array", "null"], "items": _PATTERN, "description": "Each starts with `- id:`."},
            "disable": _texts("Ids of bundled patterns to turn off. `*` is a wildcard."),
        }
    ),
}
