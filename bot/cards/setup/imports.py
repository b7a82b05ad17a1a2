"""The private cards that show what a file holds, and ask before it is applied."""

import json
from typing import Any

from bot.cards import controls
from bot.cards.card import GAP, Button, Card, escape
from bot.cards.paging import paged
from bot.files.characters.draft import Draft, DraftEntry, Gap
from bot.files.characters.sheet import Sheet
from bot.files.characters.talents import known_talents
from bot.files.saved_party import Saved, gms_after_import, takes_the_world
from bot.play.record import PartyRecord
from bot.rules.calendars.dates import Dates
from bot.rules.clock import day_of
from bot.rules.context import Context
from bot.rules.context.view import public_view
from bot.rules.dice import NoDice
from bot.rules.events.members import Joined
from bot.rules.rulebook.house_rules import RuleChange, changes_between
from bot.rules.rulebook.validation_errors import dotted_key
from bot.rules.state import Member, Party, Seat, copy_of
from bot.rules.words import clip, counted, listed

MOST_NAMED = 12
# What a new member gets where the file is blank.
_USUAL = {"level": "level 1", "wis": "Wis 10", "size": "the race's size", "speed": "the race's speed",
          "save": "a save from Con", "survival": "Survival from Wis"}  # fmt: skip


def _asking(card: Card, ticket: str, *buttons: Button) -> Card:
    card.tone = "asking"
    card.buttons = [*buttons, Button("Cancel", controls.import_cancel(ticket)), *card.buttons]
    return card


def _names(entry: DraftEntry) -> str:
    return entry.names[0] + (f" to {entry.names[-1]}" if len(entry.names) > 1 else "")


def _hit_points(sheet: Sheet) -> str:
    if sheet.hp is None:
        return f"{sheet.max_hp} hp" if sheet.max_hp else ""
    return f"{sheet.hp}/{sheet.max_hp} hp" if sheet.max_hp else f"now {sheet.hp} hp"


def _race(ctx: Context, typed: str) -> str:
    reading = ctx.rules.race_names.read(typed)
    return f"{typed} (read as {reading.id})" if reading.corrected else typed


def _sheet(
    ctx: Context, entry: DraftEntry, known: dict[str, Member], gaps: list[Gap], size: str
) -> list[str]:
    sheet = entry.sheet
    numbers = {"level {}": sheet.level, "Con {}": sheet.con, "Wis {}": sheet.wis}
    bonuses = {"save {:+}": sheet.save, "Survival {:+}": sheet.survival, "Perception {:+}": sheet.perception}
    talents = known_talents(sheet.talents, ctx.rules)
    parts = [
        sheet.kind.lower(),
        size,
        _race(ctx, sheet.race),
        *(form.format(value) for form, value in numbers.items() if value is not None),
        _hit_points(sheet),
        ctx.units.length.show(sheet.speed) if sheet.speed else "",
        *(form.format(value) for form, value in bonuses.items() if value is not None),
        *(ctx.rules.tags[id].name for id in (*talents.traits, *(talents.armour or ()))),
        *(f"can cast {ctx.rules.tables.spells[id].name}" for id in talents.spells),
    ]
    update = " (update)" if any(name in known for name in entry.names) else ""
    line = f"**{escape(_names(entry))}**{update}: {escape(', '.join(filter(None, parts)))}"
    lines = [line, *(f"⚠️ {gap.label}: {escape(gap.reason)}." for gap in gaps)]
    if sheet.uncounted:
        lines.append(f"Not counted: {escape(listed(sheet.uncounted, MOST_NAMED))}.")
    return lines


def _is_blank(sheet: Sheet, field: str) -> bool:
    return getattr(sheet, field) in (None, "") and field not in sheet.doubts


def _summary(
    record: PartyRecord, ctx: Context, draft: Draft, known: dict[str, Member], gaps: list[Gap]
) -> list[str]:
    total = sum(len(entry.names) for entry in draft.entries)
    counts = {"new": total - len(known), "to update": len(known)}
    counts["left out"] = sum(entry.sheet.count for entry in draft.entries if not entry.names)
    told = ", ".join(f"{number} {what}" for what, number in counts.items() if number)
    if draft.player:
        told += f", for {escape(record.names.get(draft.player, 'the player you chose'))}"
    lines = [f"Check these numbers: {told}."]
    new = [entry.sheet for entry in draft.entries if not known.keys() >= set(entry.names)]
    if usual := [text for field, text in _USUAL.items() if any(_is_blank(s, field) for s in new)]:
        lines.append(f"Where the file is blank, a new member gets {', '.join(usual)}.")
    if not draft.player and any(not sheet.kind for sheet in new):
        lines.append("With no kind given, people are hirelings until `/party edit` gives them a player.")
    if any(entry.names not in ([], [entry.sheet.name]) for entry in draft.entries):
        lines.append("Members who share a name are numbered.")
    if known and ctx.journey.begun and not ctx.by_gm:
        lines.append("On the road, the race, size and traits stay as they are, and speed cannot rise.")
    if draft.unread:
        lines.append(f"Not read: {escape(listed(draft.unread, MOST_NAMED))}.")
    if gaps:
        lines.append(f"⚠️ **I need {counted(len(gaps), 'value')} from you**, marked below.")
    return lines


def _tried(ctx: Context, draft: Draft) -> Context:
    """Try the import on a copy of what players can see."""
    trial = Context(copy_of(public_view(ctx.party)), NoDice(), ctx.user)
    with trial.editing():
        draft.apply(trial)
    return trial


def characters(record: PartyRecord, ctx: Context, draft: Draft, ticket: str, page: int) -> Card:
    """Return the numbers that were read. Trying the import first brings any refusal forward."""
    known, gaps = draft.known(ctx), draft.gaps(ctx)
    returning, sizes = [], {}
    if not gaps:
        trial = _tried(ctx, draft)
        returning = [event.name for event in trial.events if isinstance(event, Joined) and event.returning]
        sizes = {name: member.size for name, member in draft.known(trial).items()}
    if returning:
        lines = [
            f"**{escape(listed(returning))}** left this party on the road, and comes back as they were. "
            "The file's numbers are not used."
        ]
    else:
        lines = [*_summary(record, ctx, draft, known, gaps), GAP]
        for row, entry in enumerate(draft.entries):
            if entry.names:
                size = sizes.get(entry.names[0], entry.sheet.size.lower())
                lines += _sheet(ctx, entry, known, [gap for gap in gaps if gap.row == row], size)
    card = paged(f"Import · {draft.source}", lines, controls.import_page(ticket), page)
    if not gaps:
        return _asking(card, ticket, Button("Import", controls.import_(ticket), "success"))
    lacking = {gap.row for gap in gaps if gap.needed}
    buttons = [Button("Fill in", controls.import_ask(ticket), "primary")]
    if 0 < len(lacking) < sum(bool(entry.names) for entry in draft.entries):
        buttons.append(Button("Leave them out", controls.import_skip(ticket)))
    return _asking(card, ticket, *buttons)


def _value(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:g}"
    if value is None:
        return "none"
    return clip(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False), 80)


def _change(change: RuleChange) -> str:
    key = f"**{escape(dotted_key(change.path))}**"
    for row, what in ((change.new, "new"), (change.old, "removed")):
        if isinstance(row, dict):
            name = row.get("name")  # in a rule set, this could be an ordeal's id
            return f"{key}: {escape(name)} is {what}" if isinstance(name, str) else f"{key}: {what}"
    return f"{key}: {escape(_value(change.old))} → {escape(_value(change.new))}"


def house_rules(record: PartyRecord, house: str, ticket: str, page: int) -> Card:
    in_force = record.party.settings.house
    changes = changes_between(in_force, house)
    opening = f"{counted(len(changes), 'change')} to the rules in force. Applying them ends the undo history."
    if house and in_force:
        opening += " The file takes the place of your earlier house rules."
    if record.world.is_shared:
        opening += " The other parties of this world keep their own rules."
    title = "Import · house rules" if house else "Back to the standard rules"
    card = paged(title, [opening, *map(_change, changes)], controls.import_page(ticket), page)
    return _asking(card, ticket, Button("Apply", controls.import_(ticket), "success"))


def _people(record: PartyRecord, users: list[int]) -> str:
    """Name users. A file holds only their ids, so those whom this party has not met are counted."""
    names = [escape(record.names[user]) for user in users if user in record.names]
    if strangers := len(users) - len(names):
        names.append(f"{strangers} whom I cannot name yet")
    return listed(names, len(names))


def _lost_weather(record: PartyRecord, saved: Saved) -> list[str]:
    today, kept = day_of(saved.party.journey.now), saved.party.pins
    days = [
        escape(record.context().dates.day(day))
        for day, pin in sorted(record.party.pins.items())
        if day >= today and kept.get(day) != pin
    ]
    return [f"⚠️ The weather set for {listed(days)} will be lost."] if days else []


def _handovers(record: PartyRecord, saved: Saved) -> list[str]:
    """Say which members the file gives to another player than the one who has them now."""

    def players(party: Party) -> dict[str, int | None]:
        return {member.name: party.seats.get(member.id, Seat()).owner for member in party.journey.members}

    def name(user: int | None) -> str:
        return record.names.get(user, "their earlier player") if user else "nobody"

    now, then = players(record.party), players(saved.party)
    moves = [
        f"{member} goes from {name(player)} to {name(then[member])}"
        for member, player in now.items()
        if then.get(member, player) != player
    ]
    return [f"⚠️ {escape(listed(moves))}."] if moves else []


def whole_party(record: PartyRecord, ctx: Context, saved: Saved, ticket: str) -> Card:
    assert ctx.user
    old, new = (
        f"**{escape(party.name)}** ({counted(len(party.journey.members), 'member')}, "
        f"{escape(Dates(ctx.world.calendar, party.days_later).when(party.journey.now))})"
        for party in (record.party, saved.party)
    )
    lines = [f"Replace {old} with {new}?"]
    saved_names = {member.name for member in saved.party.journey.members}
    if lost := [member.name for member in record.party.journey.members if member.name not in saved_names]:
        lines.append(f"⚠️ The file does not have {escape(listed(lost))}.")
    lines += [
        *_lost_weather(record, saved),
        *_handovers(record, saved),
        f"Its GMs will be {_people(record, gms_after_import(saved, ctx.user))}.",
        "Earlier buttons stop working, and the journal stays. `/travel undo` brings the present party back.",
    ]
    world_stays = saved.world is not None and not takes_the_world(record)
    if world_stays:
        lines.append("This party's world stays as it is. The file's own can be imported by itself.")
    card = Card("Import · a whole party", "\n".join(lines))
    _asking(card, ticket, Button("Replace the party", controls.import_(ticket), "danger"))
    if world_stays:
        card.offer(Button("Import its world", controls.import_world(ticket)))
    return card
