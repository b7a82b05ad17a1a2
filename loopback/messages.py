"""A message as a person would read it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from simcord.backend import Backend, models
from simcord.components import walk_components
from simcord.enums import ComponentType

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Message:
    """A message at one moment. Later edits do not change it, so its buttons can go stale."""

    id: int
    channel: int
    text: str
    """The content, embeds and text components, one part to a line."""
    buttons: dict[str, str]
    """The custom id of each button that can be clicked, by label."""
    menus: dict[str, dict[str, str]]
    """By each menu's custom id, the value of each of its options, by label."""
    files: dict[str, bytes]
    pings: tuple[int, ...]
    """Who is mentioned in it now."""
    notified: tuple[int, ...]
    """Who was alerted by it, which only its creation can do."""
    ephemeral: bool
    nonce: str | None

    @property
    def offers(self) -> dict[str, str]:
        """The custom id of each button and the value of each option, by label."""
        return {label: value for menu in self.menus.values() for label, value in menu.items()} | self.buttons


def read_message(
    backend: Backend, stored: models.Message, nonce: str | None, notified: tuple[int, ...]
) -> Message:
    """Take a snapshot of one of simcord's messages."""
    components = list(walk_components(stored.components))
    parts = [
        stored.content,
        *(part for embed in stored.embeds for part in _embed_parts(embed)),
        *(component.get("content") for component in components),
    ]
    return Message(
        id=stored.id,
        channel=stored.channel_id,
        text="\n".join(part for part in parts if part),
        buttons={
            button.get("label") or button["custom_id"]: button["custom_id"]
            for button in components
            if button["type"] == ComponentType.BUTTON and "custom_id" in button and not button.get("disabled")
        },
        menus={
            menu["custom_id"]: {option["label"]: option["value"] for option in menu["options"]}
            for menu in components
            if menu["type"] == ComponentType.STRING_SELECT
        },
        files={file["filename"]: backend.cdn.get(file["url"]) or b"" for file in stored.attachments},
        pings=tuple(stored.ping_user_ids),
        notified=notified,
        ephemeral=stored.is_ephemeral,
        nonce=nonce,
    )


def _embed_parts(embed: Json) -> Iterator[str | None]:
    yield embed.get("author", {}).get("name")
    yield embed.get("title")
    yield embed.get("description")
    for field in embed.get("fields", ()):
        yield field["name"]
        yield field["value"]
    yield embed.get("footer", {}).get("text")
