"""The one way to add a field to a released result, which must still unpack as it did."""

from typing import Any, Self, get_type_hints


class Extended:
    """Put this before a named tuple among a class's bases, and annotate the later fields.

    They follow the tuple's own among the arguments, and survive `_replace`, copying and pickling.
    Programs for an earlier release may leave them out.
    """

    def __new__(cls, *values: Any, **named: Any) -> Self:
        size = len(cls._fields)  # type: ignore[attr-defined]
        names = list(get_type_hints(cls))[size:]
        later = dict(zip(names, values[size:], strict=False))
        later |= {name: named.pop(name) for name in names if name in named}
        result = super().__new__(cls, *values[:size], **named)
        vars(result).update(later)
        return result

    def _every_field(self) -> dict[str, Any]:
        names = get_type_hints(type(self))
        return {name: getattr(self, name) for name in names if hasattr(self, name)}

    def _replace(self, /, **changes: Any) -> Self:
        fields = self._every_field()
        if unknown := changes.keys() - get_type_hints(type(self)):
            raise ValueError(f"Got unexpected field names: {sorted(unknown)}")
        return type(self)(**fields | changes)

    __replace__ = _replace  # for `copy.replace`

    def __repr__(self) -> str:
        shown = (f"{name}={value!r}" for name, value in self._every_field().items())
        return f"{type(self).__name__}({', '.join(shown)})"
