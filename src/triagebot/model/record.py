"""A frozen dataclass that is cheap to define.

`dataclass(frozen=True)` compiles six methods for each class, which came to a quarter of the time that `classify`
takes on a short log. A record compiles `__init__` alone. It is the type checker that keeps it frozen.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T", bound=type[Any])


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(*, kw_only: bool = False, eq: bool = True, slots: bool = False) -> Callable[[T], T]:
    def define(plain: Any) -> Any:
        plain.__doc__ = plain.__doc__ or plain.__name__  # or one is made from its signature, slowly
        made = dataclass(plain, repr=False, eq=False, kw_only=kw_only, slots=slots)
        made.__repr__ = _spell
        if eq:
            key = attrgetter("__class__", *(each.name for each in fields(made) if each.compare))
            made.__eq__ = lambda one, other: key(one) == key(other) if type(one) is type(other) else NotImplemented
            made.__hash__ = lambda one: hash(key(one))
        return made

    return define


def _spell(value: Any) -> str:
    shown = (f"{each.name}={getattr(value, each.name)!r}" for each in fields(value) if each.repr)
    return f"{type(value).__qualname__}({', '.join(shown)})"
