"""The story so far: pages of it, one card's details, a player's catch-up, and files."""

import json
from collections.abc import Iterable

from bot.cards.card import PAGE, Button, Card, escape, paged
from bot.cards.digest import fit
from bot.cards.narration import narrate, stretch
from bot.cards.prompts import open_checks
from bot.play.game import Game, load_events
from bot.rules.events import Event, Noted, Passed, Personal, Spared, Struck
from bot.rules.health import conditions
from bot.rules.orders.hazards import DismissHazard, ForceHazard, RerollHazard
from bot.rules.refusal import Refusal
from bot.rules.roster import played_by
from bot.rules.run import Run
from bot.rules.state import Member
from bot.rules.units import Units
from bot.store.journal import Record

ENTRIES_ON_A_PAGE = 8


def _heading(record: Record) -> str:
    marks = " (undone)" * record.undone + " (GMs only)" * record.secret
    return f"{stretch(record.moment, record.moment)} · {record.label}{marks}"


def page(game: Game, records: list[Record], first: bool) -> Card:
    """Return as many of these entries, which come newest first, as fit on a page."""
    units = game.party.settings.units
    blocks: list[str] = []
    room = PAGE
    for record in records[:ENTRIES_ON_A_PAGE]:
        events = load_events(record.events)
        lines = narrate(events, units, full=True) if len(events) <= 12 else []
        if not lines or sum(map(len, lines)) > PAGE:
            lines = [line.replace("Details has", "The journal's file has") for line in fit(events, units)]
        block = "\n".join([f"__{_heading(record)}__", *lines])
        room -= len(block)
        if room < 0 and blocks:
            break
        blocks.append(block)
    card = Card(
        f"{escape(game.party.name)} · journal", "\n".join(reversed(blocks)) or "There is nothing earlier."
    )
    if len(blocks) < len(records):
        card.buttons.append(Button("Earlier", f"journal:{records[len(blocks) - 1].number}"))
    if not first:
        card.buttons.append(Button("Latest", "journal:0"))
    return card


def details(game: Game, run: Run, records: list[Record], card: int, index: int) -> Card:
    events = [event for record in records for event in load_events(record.events)]
    waiting = open_checks(run) if card == game.marks.story else []
    lines = narrate(events, run.settings.units, full=True, waiting=waiting)
    if not lines:
        raise Refusal("There is nothing more on that card. Its party may have been disbanded.")
    return paged("Details" + " (undone)" * any(r.undone for r in records), lines, f"details:{card}", index)


def catch_up(game: Game, run: Run, records: list[Record], index: int) -> Card:
    """Return what has happened to a player's characters since they last acted."""
    own = {member.id for member in played_by(game.party, run.user)}
    if not own:
        raise Refusal(
            "You have no character in this party to catch up on. /travel journal has the whole story."
        )
    units, lines, miles = run.settings.units, [], 0.0
    for record in records:
        events = load_events(record.events)
        miles += sum(event.miles for event in events if isinstance(event, Passed))
        takes_back = record.label in (DismissHazard.label, RerollHazard.label, ForceHazard.label)
        if theirs := [e for e in events if _concerns(e, own) or (takes_back and isinstance(e, Noted))]:
            lines += [f"__{stretch(record.moment, record.moment)}__", *narrate(theirs, units, full=False)]
    opening = (
        f"Since you last acted, the party has covered {units.distance.show(miles)}. "
        f"It is now {stretch(run.journey.now, run.journey.now).lower()}."
    )
    now = [f"**{escape(m.name)}** is {_state(run, m)}." for m in played_by(game.party, run.user)]
    lines = lines or ["Nothing has happened to your character."]
    waiting = [check for check in run.journey.checks if check.member in own]
    now += ["⏳ You have a check to roll: use `/check`."] * bool(waiting)
    return paged("While you were away", [opening, *now, *lines], "catchup", index)


def _state(run: Run, member: Member) -> str:
    return ", ".join([f"at {member.hp}/{member.max_hp} hp", *conditions(member, run.rules, run.journey.now)])


def _concerns(event: Event, members: set[int]) -> bool:
    if isinstance(event, Personal):
        return event.member in members and not isinstance(event, Spared)
    return isinstance(event, Struck)


def as_markdown(name: str, records: Iterable[Record], units: Units) -> bytes:
    lines = [f"# {escape(name)}"]
    for record in records:
        lines += ["", f"## {_heading(record)}", ""]
        lines += [f"- {line}" for line in narrate(load_events(record.events), units, full=True)]
    return "\n".join([*lines, ""]).encode()


def as_json(name: str, records: Iterable[Record], units: Units) -> bytes:
    """Return the entries with their events as stored: times in game seconds, and imperial units."""
    entries = [
        {
            "moment": r.moment,
            "label": r.label,
            "undone": r.undone,
            "secret": r.secret,
            "events": json.loads(r.events),
        }
        for r in records
    ]
    return json.dumps({"hardtack_journal": 1, "party": name, "entries": entries}, ensure_ascii=False).encode()
