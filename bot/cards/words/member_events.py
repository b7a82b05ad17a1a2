"""What happened to one member, as plain text that follows their name."""

from functools import singledispatch

from bot.cards.phrases import bonus, speed_words, thanks_to
from bot.cards.words.exhaustion import change_words, conversion_words
from bot.rules.clock import how_long
from bot.rules.events import MemberEvent
from bot.rules.events import members as events
from bot.rules.state import RollMode
from bot.rules.units import Units
from bot.rules.words import counted, listed, spoken

_CHANGES: dict[events.MemberChange, str] = {
    "exhausted": "is exhausted",
    "staggered": "is staggered",
    "collapsed": "collapses",
    "no-longer-exhausted": "is no longer exhausted",
    "back-up": "is back on their feet",
    "landed-unhurt": "lands unhurt",
    "breathed-water": "breathes water",
    "out-of-breath": "runs out of air, and drops to 0 hp",
    "suffocated": "has suffocated",
    "woke": "wakes with 1 hp",
    "dying": "is dying",
    "drowned": "has drowned",
    "died": "dies",
    "spared": "is spared, and stable at 0 hp",
    "rescued": "is rescued",
    "not-sick": "is not sick",
    "under-water": "is under water",
    "without-air": "has no air",
    "mounted": "is mounted",
    "on-foot": "goes on foot",
    "too-big-to-ride": "goes on foot, since a mount must be larger than its rider",
    "new-player": "has a new player",
    "stand-in": "has a stand-in",
    "no-stand-in": "has no stand-in",
    "away": "is away: their checks roll by themselves",
    "away-with-stand-in": "is away: their stand-in is asked instead",
    "back": "is back",
    "navigator": "is the navigator",
    "left": "leaves the party",
    "left-behind": "is left behind",
}
_ROLL_MODES: dict[RollMode, str] = {
    "once": "once a period",
    "always": "for every check",
    "never": "for no checks",
}


@singledispatch
def clause(event: MemberEvent, units: Units) -> str:
    raise NotImplementedError(f"No words for {type(event).__name__}")


@clause.register
def _became(event: events.Became, units: Units) -> str:
    return _CHANGES[event.what]


@clause.register
def _quoted(event: events.QuotedOf, units: Units) -> str:
    return event.text


@clause.register
def _protected(event: events.Protected, units: Units) -> str:
    return f"is spared from {event.threat.lower()} {thanks_to(event.by)}"


@clause.register
def _condition_gained(event: events.ConditionGained, units: Units) -> str:
    return f"is {event.condition.name}"


@clause.register
def _tired(event: events.Tired, units: Units) -> str:
    cost = f"{bonus(event.penalty)} on rolls" if event.speed is None else speed_words(event.speed)
    return f"has {counted(event.points, 'fatigue point')}: {cost}"


@clause.register
def _exhaustion_changed(event: events.ExhaustionChanged, units: Units) -> str:
    return change_words(event, units)


@clause.register
def _harm_converted(event: events.HarmConverted, units: Units) -> str:
    return conversion_words(event)


@clause.register
def _pulled_under(event: events.PulledUnder, units: Units) -> str:
    return f"is under water for {counted(event.rounds, 'round')}"


@clause.register
def _immersed(event: events.Immersed, units: Units) -> str:
    text = f"is in water at {units.temperature.show(event.temperature)}"
    return f"{text}, which is warm enough to be safe" if event.safe else text


@clause.register
def _fell(event: events.Fell, units: Units) -> str:
    return f"falls {units.length.show(event.feet)}"


@clause.register
def _kept_standing(event: events.KeptStanding, units: Units) -> str:
    return f"but stays up at {event.hp} hp, since one hazard never drops the unhurt"


@clause.register
def _foraged(event: events.Foraged, units: Units) -> str:
    return f"finds {units.of(event.supply).show(event.amount)} of {event.supply}"


@clause.register
def _healed(event: events.Healed, units: Units) -> str:
    subdual = f" and {event.subdual} subdual damage" if event.subdual else ""
    text = f"heals {event.points} hp{subdual}, and is at {event.hp}/{event.max_hp} hp"
    if event.want_remains:
        text += "; only food, water and rest heal the rest"
    if event.still_in:
        text += f"; harm from {listed(event.still_in).lower()} heals only out of it"
    return text


@clause.register
def _recovered(event: events.Recovered, units: Units) -> str:
    parts = [f"{event.points} hp"] if event.points else []
    if event.subdual:
        parts.append(f"from {event.subdual} subdual damage")
    return f"recovers {' and '.join(parts)}"


@clause.register
def _ate_ration(event: events.AteRation, units: Units) -> str:
    return f"takes a day's {event.supply} at once ({units.of(event.supply).show(event.amount)})"


@clause.register
def _went_back_to_full(event: events.WentBackToFull, units: Units) -> str:
    return f"can go short of {event.supply} no longer, and is served in full"


@clause.register
def _underfed(event: events.Underfed, units: Units) -> str:
    return f"gains a fatigue point from short rations ({event.days} in all)"


@clause.register
def _revived(event: events.Revived, units: Units) -> str:
    return f"lives, at {event.hp} hp"


@clause.register
def _track_set(event: events.TrackSet, units: Units) -> str:
    if event.track == "fatigue":
        return f"now has {counted(event.points, 'fatigue point')}"
    return f"now has {event.points} subdual damage"


@clause.register
def _clock_set(event: events.ClockSet, units: Units) -> str:
    return f"has their {event.ordeal} clock set to {how_long(event.seconds)}"


@clause.register
def _joined(event: events.Joined, units: Units) -> str:
    verb = "returns as they left" if event.returning else "joins"
    return f"{verb}: {describe(event.particulars, units)}{_race_remark(event.particulars, units)}"


@clause.register
def _edited(event: events.Edited, units: Units) -> str:
    parts = [describe(event.particulars, units)]
    parts += [f"{name.capitalize()} {number}" for name, number in event.numbers.items()]
    if event.hp is not None:
        parts.append(f"at {event.hp} hp")
    if event.load is not None:
        parts.append(f"can carry {units.food.show(event.load)} of supplies")
    if event.carries is not None:
        parts.append(f"carries {units.water.show(event.carries)}")
    return f"is now: {', '.join(parts)}{_race_remark(event.particulars, units)}"


@clause.register
def _outfitted(event: events.Outfitted, units: Units) -> str:
    return f"now has {listed(event.tags, 12) or 'no gear or traits'}"


@clause.register
def _roll_mode_set(event: events.RollModeSet, units: Units) -> str:
    return f"will be asked {_ROLL_MODES[event.mode]}"


def _race_remark(member: events.Particulars, units: Units) -> str:
    if member.race_read_as:
        return f". “{member.race}” is read as {member.race_read_as}"
    if not member.assumed:
        return ""
    values = {
        "size": f"{member.size.capitalize()} size",
        "speed": f"a speed of {units.length.show(member.speed)}",
    }
    assumed = listed([values[key] for key in member.assumed])
    return f". “{member.race}” is not a known race, so I assumed {assumed}. /party edit changes that"


def describe(member: events.Particulars, units: Units) -> str:
    """Return "Small halfling, level 3, Con 12, 18 hp, speed 20 ft"."""
    animal = member.kind in ("mount", "pack")
    race = spoken(member.race or "animal") if animal else member.race or member.kind
    parts = [f"{member.size.capitalize()} {race}"]
    if not animal:
        parts.append(f"level {member.level}")
    parts += [
        f"Con {member.con}",
        f"{member.max_hp} hp",
        f"speed {units.length.show(member.speed)}",
        *member.tags,
    ]
    return ", ".join(parts)


@clause.register
def _rolled_blind(event: events.RolledBlind, units: Units) -> str:
    return "rolls blind"
