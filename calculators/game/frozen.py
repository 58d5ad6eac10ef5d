"""Values that cannot be changed."""

from functools import cached_property
from typing import Any, NoReturn, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")
Named = TypeVar("Named", bound=tuple[Any, ...])


class Frozen(dict[Key, Value]):
    """It cannot be changed, and can be hashed. Being a dict, it is read at a dict's speed."""

    @cached_property
    def _hash(self) -> int:
        return hash(frozenset(self.items()))

    def __hash__(self) -> int:  # type: ignore[override]
        return self._hash

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError(type(self).__name__)

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


made = tuple.__new__
"""A named tuple from all of its fields in order, in a third of the time that its class takes."""
_PLACES: dict[Any, dict[str, int]] = {}


def but(value: Named, **fields: object) -> Named:
    """A named tuple's `_replace` in a third of the time, for the steps that a fight takes at every die."""
    parts, kind = list(value), type(value)
    places = _PLACES.get(kind) or _PLACES.setdefault(kind, {name: at for at, name in enumerate(kind._fields)})  # type: ignore[attr-defined]
    for name in fields:
        parts[places[name]] = fields[name]
    return made(kind, parts)
