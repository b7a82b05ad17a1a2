"""Encounters, their tables, watches and notes, as lines of plain text."""

from bot.cards.words.member_events import clause
from bot.cards.words.party_events import sentences
from bot.play.events import Noted, SecretlyNoted
from bot.rules.clock import time_of
from bot.rules.events import encounters
from bot.rules.state.encounters import ANYWHERE, EncounterChecks, Lookout, TableUse
from bot.rules.units import Units
from bot.rules.words import clip, counted, listed

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
LOOKOUTS: dict[Lookout, str] = {
    "passive": "Those who are awake notice things by their passive Perception.",
    "blind": "The keenest of those awake rolls Perception, and only the GM sees the roll.",
}
LONGEST_TOLD = 700  # of an encounter's text, in the journal


def use_words(use: TableUse | None) -> str:
    if use is None:
        return "only when another table names it"
    place = "wherever no other table of yours is" if use.terrain == ANYWHERE else f"for {use.terrain}"
    return {"always": place, "day": f"by day, {place}", "night": f"at night, {place}"}[use.when]


def checks_words(checks: EncounterChecks | None) -> str:
    if checks is None:
        return "Encounter checks are off."
    chance = f"{100 * checks.faces / checks.sides:.3g}%"
    if checks.sides not in (100, 1000):
        chance = f"{checks.faces} in {checks.sides} ({chance})"
    return f"Encounter checks: {listed(list(checks.times), 9)}, each with a chance of {chance}."


def as_sentence(text: str) -> str:
    return f"{text}." if text[-1:].isalnum() else text


@sentences.register
def _stirred(event: encounters.Stirred, units: Units) -> list[str]:
    when = f"in the {ORDINALS[event.watch - 1]} watch, at" if event.watch else "at"
    return [
        f"👁️ Something stirs {when} {time_of(event.at)}.{' Nobody is on watch.' if event.unwatched else ''}"
    ]


@clause.register
def _kept_watch(event: encounters.KeptWatch, units: Units) -> str:
    return "is awake"


@sentences.register
def _drawn(event: encounters.EncounterDrawn, units: Units) -> list[str]:
    encounter, drawn = event.encounter, event.encounter.drawn
    told = f"{as_sentence(clip(drawn.text, LONGEST_TOLD))} {clip(drawn.note, 200)}".strip()
    return [f"Encounter ({drawn.table}, {units.length.show(encounter.feet)} away): {told}"]


@sentences.register
def _revealed(event: encounters.EncounterRevealed, units: Units) -> list[str]:
    return [f"👁️ {units.length.show(event.feet)} away: {as_sentence(clip(event.text, LONGEST_TOLD))}"]


@sentences.register
def _skipped(event: encounters.EncounterSkipped, units: Units) -> list[str]:
    return ["Whatever stirred, it comes to nothing."]


@sentences.register
def _checks_set(event: encounters.ChecksSet, units: Units) -> list[str]:
    return [checks_words(event.checks)]


@sentences.register
def _watches_set(event: encounters.WatchesSet, units: Units) -> list[str]:
    if event.watches is None:
        told = "The night's watches are shared out."
    else:
        told = f"The GM sets {counted(event.watches, 'watch', 'watches')} for the night."
    return ["No watch is kept at night." if event.watches == 0 else told, LOOKOUTS[event.lookout]]


@sentences.register
def _tables_added(event: encounters.TablesAdded, units: Units) -> list[str]:
    return [f"Added {counted(len(event.names), 'encounter table')}: {listed(event.names, 8)}."]


@sentences.register
def _table_removed(event: encounters.TableRemoved, units: Units) -> list[str]:
    return [f"Removed the encounter table {event.name}."]


@sentences.register
def _table_assigned(event: encounters.TableAssigned, units: Units) -> list[str]:
    return [f"{event.name} is now rolled {use_words(event.use)}."]


@sentences.register
def _noted(event: Noted | SecretlyNoted, units: Units) -> list[str]:
    return [f"📝 {event.author or 'A note'}: {event.text}"]
