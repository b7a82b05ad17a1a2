"""Discord messages as plain text for a terminal."""

import re
from collections.abc import Mapping

import discord

from bot.delivery.message import offers_in

_MARKUP = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)|`(?P<code>[^`]+)`|<(?P<command>/[-\w ]+):\d+>|\*+|^-# |\u200b"
)
_MENTION = re.compile(r"<@(\d+)>")


def plain(line: str) -> str:
    """Return what Discord would show for a line of a card, without its styles."""
    return _MARKUP.sub(r"\g<escaped>\g<code>\g<command>", line)


def transcribe(message: discord.Message, names: Mapping[int, str]) -> str:
    """Return a message as a block, ruled down its left side as an embed is.

    Only a mention in the content is named. In an embed, Discord may show the raw id.
    """
    content = _MENTION.sub(lambda found: f"@{names[int(found[1])]}", message.content)
    parts = [part for embed in message.embeds for part in (embed.title, embed.description) if part]
    lines = [plain(line) for part in (content, *parts) for line in part.splitlines()]
    if buttons := [label for _, label, menu in offers_in(message) if menu is None]:
        lines.append(" ".join(f"[{label}]" for label in buttons))
    return "\n".join(f"│ {line}" for line in lines)
