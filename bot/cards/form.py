"""A form as plain data. Each kind of field knows how to read its own answer."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Generic, Self, TypeVar

from bot.cards.card import Option
from bot.cards.control import ControlId
from bot.rules.numbers import whole_number

MOST_FIELDS = 5
LONGEST_TEXT = 4000

Entered = tuple[str, ...]
"""What is in a field: its text, its chosen value or its file's id. An empty field has nothing."""

_Answer_co = TypeVar("_Answer_co", covariant=True)


@dataclass(frozen=True)
class Field(Generic[_Answer_co]):
    """`label` and `hint` are plain text, and are cut to fit. `entered` is what the field opens with."""

    id: str
    label: str
    _: KW_ONLY
    hint: str = ""
    required: bool = True
    entered: Entered = ()

    def read(self, entered: Entered) -> _Answer_co:
        raise NotImplementedError

    def holding(self, *values: object) -> Self:
        """Return the field as it opens with these values in it. None is left out."""
        return replace(self, entered=tuple(str(value) for value in values if value is not None))


@dataclass(frozen=True, kw_only=True)
class TextField(Field[str]):
    """One line, or a box of several if it may hold over 100 characters."""

    most: int = 60
    example: str = ""

    def read(self, entered: Entered) -> str:
        return "".join(entered).strip()


@dataclass(frozen=True, kw_only=True)
class NumberField(Field[int | None]):
    """A whole number as people type it, such as 20 hp. It is None if it may be left blank, and is."""

    example: str = ""

    def read(self, entered: Entered) -> int | None:
        typed = "".join(entered).strip()
        return whole_number(typed, self.label) if typed or self.required else None


@dataclass(frozen=True, kw_only=True)
class MenuField(Field[str | None]):
    """One of at most 25 options."""

    options: Sequence[Option] = ()

    def read(self, entered: Entered) -> str | None:
        return next(iter(entered), None)


@dataclass(frozen=True)
class FileField(Field[None]):
    """One file, which `Answers.file` returns. Discord cannot open a form with a file already in it."""


@dataclass(frozen=True)
class Form:
    """Its answers go to the handler of `id`, as a button's press does. `note` is Markdown, shown first."""

    title: str
    id: ControlId
    fields: Sequence[Field[object]]
    note: str = ""

    def holding(self, entered: Mapping[str, Entered]) -> "Form":
        return replace(self, fields=[field.holding(*entered.get(field.id, ())) for field in self.fields])
