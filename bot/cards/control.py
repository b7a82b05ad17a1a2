"""The id of a button or a form: its control's name, then its arguments, joined by colons."""

import inspect
from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, NewType, ParamSpec

from pydantic import TypeAdapter

ControlId = NewType("ControlId", str)
_Arguments = ParamSpec("_Arguments")


def name_in(id: str) -> str:
    """Return the name of the control that an id is for."""
    return id.partition(":")[0]


class Control(Generic[_Arguments]):
    """One kind of button or form, declared as an empty function. Calling it makes an id.

    Only the last argument may hold a colon, and only the last ones may be None.
    """

    def __init__(self, declaration: Callable[_Arguments, None]) -> None:
        self.name = declaration.__name__.rstrip("_").replace("_", "-")
        self._declaration = declaration

    def __call__(self, *arguments: _Arguments.args, **named: _Arguments.kwargs) -> ControlId:
        values = self._signature.bind(*arguments, **named).args if named else arguments
        return ControlId(":".join([self.name, *(str(value) for value in values if value is not None)]))

    def arguments_in(self, id: str) -> list[Any]:
        """Return an id's arguments, with their types, or raise ValueError."""
        _, *parts = id.split(":", len(self._readers))
        values = [reader.validate_strings(part) for reader, part in zip(self._readers, parts, strict=False)]
        try:
            self._signature.bind(*values)
        except TypeError as error:
            raise ValueError(id) from error
        return values

    @cached_property
    def _signature(self) -> inspect.Signature:
        return inspect.signature(self._declaration)

    @cached_property
    def _readers(self) -> list[TypeAdapter[Any]]:
        return [TypeAdapter(parameter.annotation) for parameter in self._signature.parameters.values()]
