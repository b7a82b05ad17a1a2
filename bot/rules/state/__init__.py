"""A party, as it is stored. Undo restores its `journey` and leaves the rest alone.

A field that has its default is not stored, so a change of default needs a step in `bot/play/upgrade`.
"""

from bot.rules.state.journey import FULL, THOUSANDTHS, WHOLE, Front, Journey, Pool, Shelter, Task, Until
from bot.rules.state.member import Body, Kind, Member, RollMode, Seat
from bot.rules.state.party import PARTY, Party, Pin, Sky, copy_of
from bot.rules.state.route import HAZARDS_REMEMBERED, Course, Ground, Leg, Route
from bot.rules.state.settings import PartySettings, Topic

__all__ = [
    "FULL", "HAZARDS_REMEMBERED", "PARTY", "THOUSANDTHS", "WHOLE", "Body", "Course", "Front", "Ground",
    "Journey", "Kind", "Leg", "Member", "Party", "PartySettings", "Pin", "Pool", "RollMode", "Route", "Seat",
    "Shelter", "Sky", "Task", "Topic", "Until", "copy_of",
]  # fmt: skip
