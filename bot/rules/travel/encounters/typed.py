"""A chance, the times of the checks, and an order of watches, as a GM types them."""

import re

from bot.rules.context.names import named
from bot.rules.numbers import in_digits
from bot.rules.refusal import Refusal
from bot.rules.state import Member
from bot.rules.state.encounters import MOST_WATCHES, CheckTime
from bot.rules.travel.encounters.timing import HOURS
from bot.rules.words import find, folded, require_short, words

OFF = ("off", "none", "no", "never", "0", "0%")

_N = r"(\d{1,4})"
_DIE = rf"(?:on )?(?:an? )?1?d{_N}"
_FACES = (
    rf"{_N}(?: ?(?:[-–—]|to|or) ?{_N}| ?(\+|or (?:more|higher|above|better))| (or (?:less|lower|under)))?"
)
_OTHER_NAMES: dict[CheckTime, tuple[str, ...]] = {
    "dawn": ("sunrise",),
    "day": ("daytime", "daily"),
    "noon": ("midday",),
    "dusk": ("sunset", "twilight"),
    "night": ("nighttime", "nightly", "overnight", "camp"),
}
_FILLER = ("and", "at", "in", "the", "by", "each", "every", "once", "a", "only")


def read_chance(typed: str) -> tuple[int, int] | None:
    """Return how many faces of what die bring an encounter, or None for off."""
    text = in_digits(folded(typed[:100])).removesuffix(" chance")
    if text in OFF:
        return None
    faces, sides = _faces_and_sides(text) or (0, 0)
    if not sides:
        raise Refusal(f"I cannot read “{typed[:40]}” as a chance. Try 16+ (on a d20), 1 in 6, 25% or off.")
    if not 1 <= faces <= sides <= 1000:
        raise Refusal(f"“{typed[:40]}” is not a chance between 1 in 1,000 and certain.")
    return faces, sides


def _faces_and_sides(text: str) -> tuple[int, int] | None:
    if found := re.fullmatch(rf"{_N}[ -]?(?:in|/|⁄|out of)[ -]?{_N}", text):
        return int(found[1]), int(found[2])
    if found := re.fullmatch(rf"{_N}(?:[.,](\d))? ?(?:%|per ?cent)", text):
        return (int(found[1] + found[2]), 1000) if found[2] else (int(found[1]), 100)
    die = re.search(rf"\b{_DIE}\b[:,]?", text)
    found = re.fullmatch(_FACES, (text.replace(die[0], "") if die else text).strip(" ()"))
    if not found or not (die or any(found.groups()[1:])):  # a bare number could be a face or a percentage
        return None
    sides, first = int(die[1]) if die else 20, int(found[1])
    low, high = 1 if found[4] else first, sides if found[3] else int(found[2] or first)
    return (high - low + 1 if low >= 1 and high <= sides else 0), sides


def read_times(typed: str) -> tuple[CheckTime, ...]:
    require_short(typed, "The times")
    names: dict[str, tuple[str, ...]] = {time: _OTHER_NAMES.get(time, ()) for time in HOURS}
    said = {find(word, names, "time of day") for word in words(typed) if word not in _FILLER}
    if not said:
        raise Refusal("Name the times of the checks, such as: morning, afternoon, night.")
    return tuple(time for time in HOURS if time in said)


def read_watches(typed: str, members: list[Member]) -> tuple[tuple[int, ...], ...]:
    """Read "Kara, Tam and Bo, Mira". Where semicolons part the watches, commas may part the names."""
    parts = re.split(r"[;|]|\bthen\b" if re.search(r"[;|]|\bthen\b", typed) else ",", typed)
    if len(parts := [part for part in parts if part.strip()]) > MOST_WATCHES or not parts:
        raise Refusal(f"A night has from 1 to {MOST_WATCHES} watches, such as: Kara, Tam and Bo, Mira.")
    order = []
    for part in parts:
        watch = [] if folded(part) in ("nobody", "no one", "none", "-") else named(members, part)
        if unfit := next((member for member in watch if member.is_animal or member.body.dead), None):
            why = "is an animal" if unfit.is_animal else "is dead"
            raise Refusal(f"{unfit.name} {why}, and cannot stand a watch.")
        order.append(tuple(member.id for member in watch))
    return tuple(order)
