"""A note's card, and the file of a user's own notes."""

from bot.cards.card import Card
from bot.cards.words.narration import narrate
from bot.play.entries import CardContent
from bot.play.privacy import Holding


def present_note(content: CardContent) -> str:
    lines = narrate(content.events, content.ctx.units, full=False)
    if any(event.audience == "gms" for event in content.events):
        lines.append("It is in the journal, where only GMs can read it.")
    return Card("", "\n".join(lines)).dump()


def notes_file(held: list[Holding], most: int) -> bytes:
    """Return a user's notes as text of at most so many bytes, which is empty if they have none."""
    parts = ["\n".join([f"In channel {part.channel}:", *part.notes]) for part in held if part.notes]
    return "\n\n".join(parts).encode()[:most].decode(errors="ignore").encode()
