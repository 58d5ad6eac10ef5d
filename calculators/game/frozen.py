"""A mapping that is a value."""

from functools import cached_property
from typing import NoReturn, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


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
