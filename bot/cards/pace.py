"""A party's pace, in plain text."""

from bot.rules.context import Context
from bot.rules.context.pace import Hindrance, going, miles_a_day
from bot.rules.events.journey import PaceSet
from bot.rules.rulebook.schema.rule_sets import Skill, TravelPace
from bot.rules.units import Units
from bot.rules.words import listed

_HINDRANCES: dict[Hindrance, str] = {
    "terrain": "this terrain allows no more",
    "slowed": "someone is slowed or carried",
    "foraging": "the party is foraging",
}


def _skills(skills: tuple[Skill, ...]) -> str:
    return listed([skill.capitalize() for skill in skills])


def pace_effects(pace: TravelPace) -> str:
    """Return what a pace does besides its speed."""
    passive = f"{pace.passive_perception:+} passive Perception".replace("-", "−")
    found = [
        f"advantage on {_skills(pace.advantage)}" if pace.advantage else "",
        f"disadvantage on {_skills(pace.disadvantage)}" if pace.disadvantage else "",
        passive if pace.passive_perception else "",
        "can use Stealth" if pace.allows_stealth else "",
        "" if pace.allows_foraging else "no foraging",
    ]
    return "; ".join(filter(None, found))


def pace_line(ctx: Context, *, effects: bool = False) -> str:
    """Return "Fast pace, 30 miles a day", or nothing where there is no pace."""
    if (how := going(ctx)) is None:
        return ""
    text = f"{how.name.capitalize()} pace, {ctx.settings.units.distance.show(miles_a_day(ctx, how))} a day"
    if how.held_by:
        text += f" ({_HINDRANCES[how.held_by]})"
    return f"{text}: {does}" if effects and (does := pace_effects(how.pace)) else text


def pace_set_words(event: PaceSet, units: Units) -> str:
    if event.kept is None:
        return f"The pace is {event.pace}, once the party is on land."
    miles = f"{units.distance.show(event.miles)} a day"
    if event.held_by:
        why = _HINDRANCES[event.held_by]
        return f"The pace is {event.pace}, but for now {event.kept}, since {why}: {miles}."
    return f"The pace is {event.pace}: {miles} here."
