"""The model's values as JSON, and back. A field at its default is left out, so adding one keeps old files readable."""

import dataclasses
from datetime import date
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints


def encode(value: Any, shared: object = None) -> Any:
    """A field that holds `shared` is left out too, and `decode` is given it again."""
    if dataclasses.is_dataclass(value):
        items = ((each, getattr(value, each.name)) for each in dataclasses.fields(value))
        return {
            field.name: encode(item, shared)
            for field, item in items
            if item != field.default and (shared is None or item is not shared)
        }
    if isinstance(value, tuple | frozenset):
        return [encode(each, shared) for each in (sorted(value) if isinstance(value, frozenset) else value)]
    if isinstance(value, date):
        return value.isoformat()
    return value.value if isinstance(value, Enum) else value


def decode(kind: Any, data: Any, shared: object = None) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if data is None:
        return None
    if origin in (Union, UnionType):  # of one type and None, or of plain values
        return decode(next(each for each in arguments if each is not NoneType), data, shared)
    if origin in (tuple, frozenset):
        return origin(decode(arguments[0], each, shared) for each in data)
    if not isinstance(kind, type):
        return data
    if dataclasses.is_dataclass(kind):
        given = {name: shared for name, hint in _hints(kind).items() if hint is type(shared)}
        read = {name: decode(hint, data[name], shared) for name, hint in _hints(kind).items() if name in data}
        return kind(**given | read)
    if issubclass(kind, date):
        return kind.fromisoformat(data)
    return kind(data) if issubclass(kind, Enum) else data


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)
