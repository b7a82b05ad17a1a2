"""A form as the modal that discord.py sends, and the answers that come back."""

from dataclasses import dataclass
from typing import Any, TypeVar

import discord
from discord import ui

from bot.cards.form import Entered, Field, FileField, Form, MenuField, NumberField, TextField
from bot.delivery.attempts import attempt_of
from bot.rules.words import clip

LONGEST_LINE = 100
LONGEST_NUMBER = 20

_Answer = TypeVar("_Answer")


def modal(form: Form) -> ui.Modal:
    """Return a modal that discord.py only sends. Its answers are routed by id, so they outlive a restart."""
    shown = ui.Modal(title=clip(form.title, 45), custom_id=form.id, timeout=None)
    if form.note:
        shown.add_item(ui.TextDisplay(form.note))
    for field in form.fields:
        hint = clip(field.hint, 100) or None
        shown.add_item(ui.Label(text=clip(field.label, 45), description=hint, component=_input(field)))
    shown.stop()
    return shown


def _input(field: Field[object]) -> ui.Item[Any]:
    match field:
        case TextField() | NumberField():
            most = field.most if isinstance(field, TextField) else LONGEST_NUMBER
            return ui.TextInput(
                custom_id=field.id,
                required=field.required,
                max_length=most,
                style=discord.TextStyle.paragraph if most > LONGEST_LINE else discord.TextStyle.short,
                placeholder=clip(field.example, 100) or None,
                default="".join(field.entered)[:most] or None,
            )
        case MenuField():
            options = [
                discord.SelectOption(
                    label=clip(option.label, 100),
                    value=option.value,
                    description=clip(option.hint, 100) or None,
                    default=option.value in field.entered,
                )
                for option in field.options
            ]
            return ui.Select(
                custom_id=field.id, required=field.required, options=options, min_values=int(field.required)
            )
        case FileField():
            return ui.FileUpload(custom_id=field.id, required=field.required, min_values=int(field.required))
    raise TypeError(field)


@dataclass(frozen=True, slots=True)
class Answers:
    """A submitted form. `answers[field]` has the type that the field reads, or refuses."""

    entered: dict[str, Entered]
    files: dict[str, discord.Attachment]

    def __getitem__(self, field: Field[_Answer]) -> _Answer:
        return field.read(self.entered.get(field.id, ()))

    def file(self, field: FileField) -> discord.Attachment | None:
        return next((self.files[id] for id in self.entered.get(field.id, ())), None)

    def texts(self) -> dict[str, str]:
        """Return each field's text or choice by its id, for a form whose fields vary."""
        return {id: "".join(entered).strip() for id, entered in self.entered.items()}


def answers(interaction: discord.Interaction) -> Answers:
    """Return the answers of the form that an interaction submits."""
    attempt = attempt_of(interaction)
    assert attempt
    return Answers(attempt.given, attempt.files)
