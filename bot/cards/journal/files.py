"""The journal as a file: Markdown to read, or JSON for other programs."""

import json
from collections.abc import Iterable

from bot.cards.card import escape
from bot.cards.journal.timeline import events_in, passages, timed, worth_telling
from bot.cards.words.narration import narrate
from bot.play.documents import events_as_data
from bot.rules.units import Units
from bot.store.rows import Row


def as_markdown(name: str, rows: Iterable[Row], units: Units, gm: bool) -> bytes:
    lines = [f"# {escape(name)}"]
    for row in worth_telling(rows):
        for passage in passages(row, gm):
            lines += ["", f"## {passage.heading(units.dates)}", ""]
            lines += [f"- {line}" for line in narrate(events_in(passage.story), units, full=True)]
    return "\n".join([*lines, ""]).encode()


def as_json(name: str, rows: Iterable[Row], units: Units, gm: bool) -> bytes:
    """Return every entry with its events as data: times in game seconds, and imperial units."""
    entries = [_as_data(row, gm) for row in rows]
    return json.dumps({"hardtack_journal": 2, "party": name, "entries": entries}, ensure_ascii=False).encode()


def _as_data(row: Row, gm: bool) -> dict[str, object]:
    story = timed(row, gm)
    events = events_as_data(events_in(story))
    return {
        "moment": story[0].at if story else row.moment,
        "label": row.label,
        "undone": row.undone,
        "secret": row.secret,
        "events": [event | {"at": each.at} for each, event in zip(story, events, strict=True)],
    }
