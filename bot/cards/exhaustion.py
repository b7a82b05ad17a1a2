"""What exhaustion does, in plain text."""

from bot.cards.phrases import cause_name
from bot.rules.events.members import ExhaustionChanged, HarmConverted
from bot.rules.facts import ExhaustionEffects
from bot.rules.units import Units
from bot.rules.words import counted, listed


def effect_words(effects: ExhaustionEffects, units: Units) -> list[str]:
    """Return phrases such as "speed halved"."""
    if effects.deadly:
        return ["death's door"]
    found = [
        "disadvantage on ability checks" if effects.hinders_checks else "",
        f"{effects.rolls:+} on d20 rolls".replace("-", "−") if effects.rolls else "",
        f"speed −{units.length.show(effects.lost_feet)}" if effects.lost_feet else "",
        _share("speed", effects.speed),
        "disadvantage on attacks and saves" if effects.hinders_saves else "",
        _share("maximum hp", effects.max_hp),
    ]
    return list(filter(None, found))


def _share(what: str, share: float) -> str:
    words = {1: "", 0.5: f"{what} halved", 0: f"no {what}"}
    return words.get(share, f"{what} at {share:.0%}")


def added_words(effects: ExhaustionEffects, before: ExhaustionEffects, units: Units) -> str:
    """Return what a level does that a lower one did not."""
    known = effect_words(before, units)
    return listed([words for words in effect_words(effects, units) if words not in known])


def change_words(event: ExhaustionChanged, units: Units, *, with_cause: bool = True) -> str:
    """Return "gains exhaustion 1 → 2: speed halved"."""
    levels = f"exhaustion {event.before} → {event.level}"
    if event.level == event.before:
        return f"still has exhaustion {event.level}" if event.level else "has no exhaustion"
    if event.level < event.before:
        return f"recovers: {levels}"
    added = added_words(event.effects, event.effects_before, units)
    text = f"gains {levels}: {added}" if added else f"gains {levels}"
    return f"{text} ({cause_name(event.cause).lower()})" if event.cause and with_cause else text


def conversion_words(event: HarmConverted) -> str:
    """Return what a member has under a new rule set. Their hit points stay as they were."""
    if event.into == "fatigue":
        return f"has {counted(event.points, 'fatigue point')} in place of their exhaustion"
    if event.points:
        return f"has exhaustion {event.points} in place of the strain that the old rules counted"
    return "is rid of the slight strain that the old rules counted"
