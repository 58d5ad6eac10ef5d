"""Values that cannot be changed, and so can be the key of a cache."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple, NoReturn, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")
Named = TypeVar("Named", bound=NamedTuple)


class FrozenDict(dict[Key, Value]):
    """A dict that can be hashed and not changed. It is read at a dict's speed, which a `MappingProxyType` is not."""

    @cached_property
    def _hash(self) -> int:
        return hash(frozenset(self.items()))

    def __hash__(self) -> int:  # type: ignore[override]
        return self._hash

    def updated(self, items: Iterable[tuple[Key, Value]]) -> "FrozenDict[Key, Value]":
        """Return a copy that has these items."""
        copy = FrozenDict(self)
        dict.update(copy, items)
        return copy

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError(type(self).__name__)

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


def often_copied(kind: type[Named]) -> type[Named]:
    """Give a named tuple a `_replace` that takes half the time. It is called, and type-checked, as the usual one is."""
    places = {name: place for place, name in enumerate(kind._fields)}

    def replaced(value: Named, **changes: object) -> Named:
        parts = list(value)
        for name in changes:
            parts[places[name]] = changes[name]
        return tuple.__new__(kind, parts)

    setattr(kind, "_replace", replaced)  # noqa: B010 (mypy does not let a method be assigned)
    return kind
