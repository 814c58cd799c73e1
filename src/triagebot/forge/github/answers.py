"""GitHub's JSON, held so that an answer of an unexpected shape is an ApiError that names its request."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, TypeVar

from ...model.text import code
from ...redact import redact
from .. import ApiError

T = TypeVar("T")
Json = Mapping[str, Any]


class Unexpected(ApiError):
    def __init__(self, request: str, problem: str) -> None:
        super().__init__(f"the answer to {code(redact(request))} {problem}, so the server may not be GitHub")


class Record(dict[str, Any]):
    """One object of an answer. `record[key]` reads a field that must have a value, and `get` one that need not."""

    def __init__(self, fields: object, request: str) -> None:
        if not isinstance(fields, dict):
            raise Unexpected(request, "has something else in place of an object")
        super().__init__(fields)
        self.request = request

    def __getitem__(self, key: str) -> Any:
        if (value := self.get(key)) is None:
            raise Unexpected(self.request, f"has no `{key}`")
        return value

    def get(self, key: str, default: Any = None) -> Any:
        value = super().get(key)
        return default if value is None else with_records(value, self.request)


def with_records(value: object, request: str) -> Any:
    """Return the value, with a Record in place of each outermost object."""
    if isinstance(value, list):
        return [with_records(item, request) for item in value]
    return Record(value, request) if isinstance(value, dict) else value


def checked(convert: Callable[[Json], T]) -> Callable[[Json], T]:
    """Make a function that converts a record report a field of the wrong type as the server's fault."""

    @wraps(convert)
    def converting(record: Json) -> T:
        try:
            return convert(record)
        except (TypeError, ValueError, AttributeError) as error:
            if isinstance(record, Record):
                raise Unexpected(record.request, "has a field of another type") from error
            raise

    return converting
