"""What a card keeps from the players, for a GM to read privately."""

from bot.cards import controls
from bot.cards.card import Card
from bot.cards.journal.timeline import events_of
from bot.cards.paging import paged
from bot.cards.words.narration import narrate
from bot.play.record import PartyRecord
from bot.rules.context import Context
from bot.rules.context.roster import require_gm
from bot.rules.refusal import Refusal
from bot.store.rows import Row


def secrets_of(record: PartyRecord, ctx: Context, rows: list[Row], card: int, index: int) -> Card:
    require_gm(ctx, "read that")
    events = [event for row in rows for event in events_of(row, ctx.by_gm) if event.audience == "gms"]
    if not (lines := narrate(events, ctx.units, full=True)):
        raise Refusal("That card keeps nothing from the players.")
    title = "For GMs only (undone)" if any(row.undone for row in rows) else "For GMs only"
    return paged(title, lines, controls.secrets(card), index)
