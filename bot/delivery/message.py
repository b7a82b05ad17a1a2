"""A card as the arguments that discord.py sends."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import discord

from bot.cards.card import Button, Card, Menu, mention
from bot.cards.layout import Row, lay_out
from bot.delivery.command_links import links_of
from bot.rules.words import clip

MENTIONS_IN_A_MESSAGE = 80  # as many as fit in its 2,000 characters
ATTENTION = "The card above is waiting for you."

_COLOURS = {"plain": 0xC8A165, "asking": 0x5865F2, "alarm": 0xD55E00}
_STYLES = {"primary": 1, "secondary": 2, "success": 3, "danger": 4}


def _button(button: Button) -> dict[str, Any]:
    return {"type": 2, "style": _STYLES[button.style], "label": button.label, "custom_id": button.id}


def _menu(menu: Menu) -> dict[str, Any]:
    options = [
        {"label": clip(option.label, 100), "value": option.value, "default": option.chosen}
        | ({"description": clip(option.hint, 100)} if option.hint else {})
        for option in menu.options
    ]
    return {
        "type": 3,
        "custom_id": menu.id,
        "placeholder": clip(menu.prompt, 150),
        "options": options,
        "min_values": 1,
        "max_values": min(menu.most, len(options)),
    }


def _row(row: Row) -> dict[str, Any]:
    return {"type": 1, "components": [_menu(row)] if isinstance(row, Menu) else list(map(_button, row))}


class Controls(discord.ui.View):
    """Buttons and menus that discord.py only sends. They are routed by id, so they outlive a restart."""

    def __init__(self, card: Card) -> None:
        super().__init__(timeout=None)
        self._card = card

    def to_components(self) -> list[dict[str, Any]]:
        return list(map(_row, lay_out(self._card)))

    def is_finished(self) -> bool:
        return True


def plain(text: str, users: Sequence[int]) -> dict[str, Any]:
    """Return a message that begins by mentioning these users, and can mention nobody else."""
    return {
        "content": " ".join([*map(mention, users), text]).strip() or None,
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(user) for user in users]
        ),
    }


def message(client: discord.Client, card: Card, picture: str | None = None) -> dict[str, Any]:
    """`picture` is the name of a file of the message, to show inside the card."""
    embed = discord.Embed(
        title=card.title or None,
        description=links_of(client).link(card.text) or None,
        colour=_COLOURS[card.tone],
    )
    if picture:
        embed.set_image(url=f"attachment://{picture}")
    return plain("", card.pings[:MENTIONS_IN_A_MESSAGE]) | {"embed": embed, "view": Controls(card)}


def picture_in(posted: discord.Message | None) -> str | None:
    """Return the name of the file inside a message's card. Discord does not list it as an attachment."""
    url = posted.embeds[0].image.url if posted and posted.embeds else None
    return url.partition("?")[0].rpartition("/")[2] if url else None


class Offer(NamedTuple):
    """A button of a posted card, or an option of the menu with the id `menu`."""

    id: str
    label: str
    menu: str | None = None


def offers_in(posted: discord.Message | None) -> Iterator[Offer]:
    for row in posted.components if posted else ():
        for item in row.children if isinstance(row, discord.ActionRow) else ():
            if isinstance(item, discord.Button):
                yield Offer(item.custom_id or "", item.label or "")
            elif isinstance(item, discord.SelectMenu):
                yield from (Offer(option.value, option.label, item.custom_id) for option in item.options)


def calls_for_attention(card: Card, *, edited: bool) -> list[dict[str, Any]]:
    """Return the messages that notify those whom a card did not: an edit notifies nobody."""
    if card.silent:
        return []
    starts = range(0 if edited else MENTIONS_IN_A_MESSAGE, len(card.pings), MENTIONS_IN_A_MESSAGE)
    return [plain(ATTENTION, card.pings[start : start + MENTIONS_IN_A_MESSAGE]) for start in starts]
