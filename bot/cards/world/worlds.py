"""What a world holds, for its GMs, wherever it is about to be replaced or erased."""

from bot.cards import controls
from bot.cards.card import Button, Card, escape
from bot.play.record import PartyRecord
from bot.rules.state.world import World
from bot.rules.words import counted, listed


def contents(world: World) -> str:
    """Return "a map, 3 encounter tables and a calendar (Harptos)", escaped."""
    parts = ["a map"] if world.map else []
    if world.tables:
        parts.append(counted(len(world.tables), "encounter table"))
    if world.calendar:
        parts.append(f"a calendar ({world.calendar.name})")
    return escape(listed(parts)) or "nothing"


def preview(record: PartyRecord, arriving: World, ticket: str) -> Card:
    lines, here = [f"The file has {contents(arriving)}."], record.world
    if not here.index.is_empty:
        lines.append(
            f"⚠️ It replaces this party's world, which has {contents(here.index)}. "
            "Undo cannot bring that back, but `/party export what:world` saves it first."
        )
    if here.is_shared:
        lines.append("⚠️ That holds for every party in the world.")
    yes = Button("Use this world", controls.import_(ticket), "primary" if here.index.is_empty else "danger")
    return Card("Import · a world", "\n".join(lines), [yes, Button("Cancel", controls.import_cancel(ticket))])
