"""What a user sent with a command or a form, so that it can be run again, corrected or confirmed."""

import re
from dataclasses import dataclass, replace
from typing import Any

import discord
from discord.app_commands import Command

from bot.rules.refusal import Doubt

_AGAIN = "attempt"


@dataclass(frozen=True, slots=True)
class Attempt:
    """`target` is a command, or a form's id. `given` has its options by name, or what its fields held."""

    target: Command[Any, ..., Any] | str
    given: dict[str, Any]
    files: dict[str, discord.Attachment]
    agreed: str = ""  # the loss that its user has since agreed to

    @property
    def texts(self) -> dict[str, str]:
        if isinstance(self.target, str):
            return {id: "".join(entered) for id, entered in self.given.items()}
        return {name: value for name, value in self.given.items() if isinstance(value, str)}

    def place_of(self, doubt: Doubt) -> str | None:
        """Return the option or the field that a doubtful word came from."""
        texts, typed = self.texts, doubt.typed.casefold()
        options = () if isinstance(self.target, str) else self.target.parameters
        looked_up = {option.display_name for option in options if option.autocomplete}
        return max(
            (name for name, text in texts.items() if _find(doubt.typed, text)),
            key=lambda name: (name == doubt.kind, name in looked_up, texts[name].casefold() == typed),
            default=None,
        )

    def corrected(self, doubt: Doubt, guess: str) -> "Attempt":
        name = self.place_of(doubt) or ""
        text = self.texts[name]
        found = _find(doubt.typed, text)
        assert found
        text = f"{text[: found.start()]}{guess}{text[found.end() :]}"
        return replace(self, given=self.given | {name: (text,) if isinstance(self.target, str) else text})

    def stand_for(self, interaction: discord.Interaction) -> None:
        """Have a menu's interaction be read as this attempt."""
        interaction.extras[_AGAIN] = self


def _find(typed: str, text: str) -> re.Match[str] | None:
    """Find whole words, in the case that they were typed in if they are there in it."""
    words = r"\s+".join(map(re.escape, typed.split()))
    pattern = rf"(?<![^\W\d]){words}(?![^\W\d])"
    return (re.search(pattern, text) or re.search(pattern, text, re.IGNORECASE)) if words else None


def attempt_of(interaction: discord.Interaction) -> Attempt | None:
    """Return what an interaction sent. A button or a menu sends nothing that was typed."""
    if again := interaction.extras.get(_AGAIN):
        assert isinstance(again, Attempt)
        return again
    if isinstance(interaction.command, Command):
        return Attempt(interaction.command, dict(iter(interaction.namespace)), {})
    if interaction.type is not discord.InteractionType.modal_submit:
        return None
    data: dict[str, Any] = dict(interaction.data or {})
    inputs = [row["component"] for row in data["components"] if "component" in row]  # a note has none
    files = data.get("resolved", {}).get("attachments", {})
    return Attempt(
        data["custom_id"],
        {each["custom_id"]: _entered(each) for each in inputs},
        {id: discord.Attachment(data=file, state=interaction._state) for id, file in files.items()},
    )


def _entered(input: dict[str, Any]) -> tuple[str, ...]:
    return tuple(str(value) for value in input.get("values") or [input.get("value")] if value)
