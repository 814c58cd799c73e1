"""Read a YAML file that a person wrote, check it against a JSON Schema, and name the line of any mistake."""

import difflib
import unicodedata
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import webencodings
import yaml

from .model.errors import FileMistake
from .model.lines import as_typed

if TYPE_CHECKING:
    from jsonschema import ValidationError

MOST_BYTES = 2 * 1024 * 1024
MOST_DEPTH = 20
MOST_VALUES = 200_000  # with aliases written out
MOST_CHARACTERS = 4 * MOST_BYTES  # likewise

Where = Iterable[str | int]

_TYPE_NAMES = {"string": "text", "array": "a list", "object": "a mapping", "boolean": "true or false"}
_SINGLE_QUOTES = "Put a regex in single quotes: '\\d+'."

# Words in PyYAML's account of a problem, and ours: the cause and the fix.
_SYNTAX_MISTAKES = {
    "escape": ("a backslash inside double quotes is a YAML escape.", _SINGLE_QUOTES),
    "'\\t'": ("YAML does not allow a tab here.", "Indent with spaces."),
    "'`'": ("YAML cannot start with a backtick.", "Remove the Markdown fence, or put the text in single quotes."),
    "another document": ("a second YAML document starts here.", "Remove the `---` and join the two."),
    "alias": ("text that starts with `*` is a YAML alias.", "Put it in single quotes."),
    "for the tag": ("text that starts with `!` is a YAML tag.", "Put it in single quotes."),
    "quoted scalar": ("this quote is never closed.", "Close it. Inside single quotes, write ' as ''."),
}


class _TooManyValues(Exception):
    pass


class _Loader(yaml.SafeLoader):
    """A loader that leaves dates as text, for the schema to check, and gives every error a line."""

    _values = 0

    def compose_node(self, parent: yaml.Node | None, index: Any) -> Any:
        """Count the nodes, so that a file that is too large is refused before the slow parser reaches its end."""
        self._values += 1
        if self._values > MOST_VALUES:
            raise _TooManyValues
        return super().compose_node(parent, index)

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except (ValueError, LookupError):
            raise yaml.MarkedYAMLError(problem="this value cannot be read", problem_mark=node.start_mark) from None


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)


@dataclass(frozen=True)
class Document:
    name: str
    data: Any
    root: yaml.Node | None

    def line(self, where: Where) -> int:
        """Return the line of the value at a path of keys and indexes, or of the nearest value above it."""
        node, line = self.root, 0
        for step in where:
            if isinstance(node, yaml.MappingNode):
                key, node = next(((k, v) for k, v in node.value if k.value == str(step)), (None, None))
                line = key.start_mark.line if key else line
            elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
                node = node.value[step]
                line = node.start_mark.line
        return line + 1

    def mistake(self, where: Where, cause: str, fix: str = "") -> FileMistake:
        return FileMistake(self.name, self.line(where), cause, fix)


def read(name: str, content: bytes, schema: Mapping[str, Any]) -> Document:
    """Parse and check a file, or raise FileMistake. An empty file is an empty mapping."""
    if len(content) > MOST_BYTES:
        raise FileMistake(name, 1, f"the file is over {MOST_BYTES >> 20} MB.", "Split it into several.")
    try:
        text = as_typed(webencodings.decode(content, "utf-8", errors="strict")[0])
        document = _parse(name, text)
    except UnicodeDecodeError as error:
        raise _not_text(name, content.count(b"\n", 0, error.start) + 1, error.reason) from None
    except yaml.MarkedYAMLError as error:
        raise _syntax_mistake(name, error) from None
    except (ValueError, OverflowError):
        raise FileMistake(name, 1, "an escape names no character.", _SINGLE_QUOTES) from None
    except _TooManyValues:
        cause = f"the file expands to over {MOST_VALUES:,} values or {MOST_CHARACTERS >> 20} MB."
        raise FileMistake(name, 1, cause, "Use fewer aliases, or split it.") from None
    except RecursionError:
        raise _too_deep(name, 1) from None
    except yaml.reader.ReaderError as error:
        raise _not_text(name, text.count("\n", 0, error.position) + 1, error.reason) from None
    document = replace(document, data=_with_choices_respelled(document.data, schema))
    _validate(document, schema)
    return document


def spelled_as(word: str, choices: Container[Any]) -> str:
    """Return the choice that a word such as `FLAKY` or `Flaky.` stands for, or else the word itself."""
    plain = unicodedata.normalize("NFKC", word).lower().strip(" .")
    return plain if plain in choices else word


def _with_choices_respelled(value: Any, schema: Mapping[str, Any]) -> Any:
    if isinstance(value, dict):
        properties = schema.get("properties", {})
        return {key: _with_choices_respelled(item, properties.get(key, {})) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_choices_respelled(item, schema.get("items", {})) for item in value]
    return spelled_as(value, schema["enum"]) if isinstance(value, str) and "enum" in schema else value


def _parse(name: str, text: str) -> Document:
    loader = _Loader(text)
    if (root := loader.get_single_node()) is None:
        return Document(name, {}, None)
    _check_shape(name, root)
    return Document(name, loader.construct_document(root) or {}, root)


def _check_shape(name: str, root: yaml.Node) -> None:
    """Check the depth, the size and the keys. Aliases are followed, so that an alias bomb or a loop stops here."""
    waiting, seen, characters = [(root, 1)], 0, 0
    while waiting:
        node, depth = waiting.pop()
        seen += 1
        characters += len(node.value) if isinstance(node, yaml.ScalarNode) else 0
        if depth > MOST_DEPTH:
            raise _too_deep(name, node.start_mark.line + 1)
        if seen + len(waiting) > MOST_VALUES or characters > MOST_CHARACTERS:
            raise _TooManyValues
        if isinstance(node, yaml.SequenceNode):
            waiting += [(item, depth + 1) for item in node.value]
        elif isinstance(node, yaml.MappingNode):
            _check_keys(name, node)
            waiting += [(part, depth + 1) for pair in node.value for part in pair]


def _check_keys(name: str, mapping: yaml.MappingNode) -> None:
    lines: dict[str, int] = {}
    keys = [key for key, _ in mapping.value if isinstance(key, yaml.ScalarNode)]
    for key in keys:
        if key.value in lines:
            cause = f"`{key.value}` is repeated from line {lines[key.value]}."
            raise FileMistake(name, key.start_mark.line + 1, cause, "Keep one; several values go in a list.")
        lines[key.value] = key.start_mark.line + 1


def _not_text(name: str, line: int, reason: str) -> FileMistake:
    fix = "Save it as UTF-8, without colour codes or control characters."
    return FileMistake(name, line, f"this is not UTF-8 text ({reason}).", fix)


def _too_deep(name: str, line: int) -> FileMistake:
    return FileMistake(name, line, f"values are nested over {MOST_DEPTH} deep.", "Flatten them.")


def _syntax_mistake(name: str, error: yaml.MarkedYAMLError) -> FileMistake:
    problem, line = error.problem or "", error.problem_mark.line + 1 if error.problem_mark else 1
    if error.context_mark and error.context in ("while scanning a quoted scalar", "while scanning a simple key"):
        line = error.context_mark.line + 1  # the problem is noticed only later
    for words, (cause, fix) in _SYNTAX_MISTAKES.items():
        if words in f"{error.context} {problem}":
            return FileMistake(name, line, cause, fix)
    fix = "Check the indentation. Put text in single quotes, and write ' inside them as ''."
    return FileMistake(name, line, f"{problem}.", fix)


def _validate(document: Document, schema: Mapping[str, Any]) -> None:
    import jsonschema  # slow to import, and only a repository's own files need it

    validator = jsonschema.Draft202012Validator(schema, format_checker=jsonschema.FormatChecker(["date"]))
    # A mistyped key also leaves a required one missing, and the typing is the better thing to point at.
    errors = sorted(validator.iter_errors(document.data), key=lambda error: error.validator != "additionalProperties")
    if errors:
        raise _schema_mistake(document, errors[0])


def _schema_mistake(document: Document, error: "ValidationError") -> FileMistake:
    where: list[str | int] = list(error.absolute_path)
    schema: Any = error.schema
    value: Any = error.instance
    subject = next((f"`{step}`" for step in reversed(where) if isinstance(step, str)), "the file")
    match str(error.validator):
        case "additionalProperties":
            key = next(str(key) for key in value if key not in schema["properties"])
            return document.mistake([*where, key], f"`{key}` is not a key here.", suggest(key, schema["properties"]))
        case "required":
            key = next(key for key in schema["required"] if key not in value)
            fix = f"Add it. {schema['properties'][key].get('description', '')}"
            return document.mistake(where, f"`{key}` is missing.", fix)
        case "enum" if value in map(str, schema["enum"]):
            return document.mistake(where, f"{subject} must be a number.", "Remove the quotes.")
        case "enum":
            return document.mistake(where, f"{subject} cannot be `{value}`.", suggest(str(value), schema["enum"]))
        case "type" | "minLength" | "minItems" if value in (None, "", []):
            return document.mistake(where, f"{subject} is empty.", "Give it a value, or remove it.")
        case "format" | "type" if schema.get("format") == "date":
            return document.mistake(where, f"`{value}` is not a date as YYYY-MM-DD.", "Write it like 2027-01-31.")
        case "type":
            kinds = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
            wanted = " or ".join(_TYPE_NAMES.get(kind, "a whole number") for kind in kinds)
            fix = "Put text in single quotes." if "string" in kinds else schema.get("description", "")
            if "integer" in kinds and isinstance(value, str) and value.isdigit():
                fix = "Remove the quotes."
            return document.mistake(where, f"{subject} must be {wanted}.", fix)
    return document.mistake(where, f"{subject} is not valid: {error.message[:200]}.", schema.get("description", ""))


def suggest(word: str, words: Iterable[Any]) -> str:
    choices = list(map(str, words))
    if close := difflib.get_close_matches(word.lower(), choices, n=1):
        return f"Did you mean `{close[0]}`?"
    return f"Use one of: {', '.join(choices)}."
