"""What a check asks and what is at stake, in plain text."""

from bot.cards.phrases import cause_name
from bot.rules.clock import how_long
from bot.rules.facts import Challenge, Condition, Consequences, Modifier
from bot.rules.rulebook import SICK
from bot.rules.survival.checks import USUAL_DC, USUAL_SAVE_DC

_ROLLS = {
    "con": "Con check",
    "survival": "Survival",
    "hunt": "Animal",
    "gather": "Wis",
    "perception": "Perception",
}
_MODIFIERS = {
    "con": "Con",
    "wis": "Wis",
    "survival": "Survival",
    "animal": "Animal",
    "perception": "Perception",
    "earlier-checks": "earlier checks",
    "gm": "GM",
}


def title(challenge: Challenge) -> str:
    """Return "Forced march: Con check, DC 11, or 3d6 subdual"."""
    return f"{cause_name(challenge.cause)}: {terms(challenge)}"


def terms(challenge: Challenge, *, repeated: bool = False) -> str:
    """Return the title's part after its name. A `repeated` check with a DC need not name its roll again."""
    dc, roll = challenge.dc, _ROLLS.get(challenge.roll) or f"{challenge.save_name} save"
    if challenge.blind:
        return f"{roll}, DC {dc}" if dc else f"{roll}, a blind roll that only the GM sees"
    if challenge.judged == "under-con":
        test = _at("roll under Con", dc - USUAL_DC)
    elif challenge.judged == "own-save":
        test = _at(roll, USUAL_SAVE_DC - dc)
    else:
        test = f"DC {dc}" if repeated else f"{roll}, DC {dc}"
    return f"{test}, {challenge.wording or _stakes(challenge)}"


def _at(test: str, penalty: int) -> str:
    return f"{test} at {penalty:+}" if penalty else test


def _stakes(challenge: Challenge) -> str:
    stakes = challenge.stakes
    on_a_miss = f" on a miss by {stakes.on_miss_by}" if stakes.on_miss_by > 1 else ""
    if stakes.capsize:
        return f"capsizing{on_a_miss}" if on_a_miss else "or capsize"
    # A forager chooses the risk, and so is told how long it lasts.
    if found := costs(stakes, with_times=challenge.roll in ("hunt", "gather")):
        return f"or {' and '.join(found)}{on_a_miss}"
    return "or a fatigue point" if stakes.fatigue else "at no risk"


def costs(stakes: Consequences, *, with_times: bool = False) -> list[str]:
    """Return what failing brings, such as "1d4 damage" and "sickness"."""
    found = []
    if stakes.damage:
        found.append(f"{stakes.damage} {'subdual' if stakes.subdual else 'damage'}")
    if stakes.drowning:
        found.append("fall unconscious")
    found += [_condition(condition, with_times) for condition in stakes.conditions]
    if stakes.delay:
        found.append(f"{how_long(stakes.delay)} lost")
    if stakes.suffocation:
        dice = f" ({stakes.suffocation_damage})" if stakes.suffocation_damage else ""
        found.append(f"{how_long(stakes.suffocation)} of suffocation{dice}")
    if rounds := stakes.rounds_under:
        found.append(f"{rounds} {'rounds' if rounds.most > 1 else 'round'} under water")
    if stakes.current_damage:
        found.append(f"{stakes.current_damage} subdual")
    if stakes.fall_steps:
        found.append("a fall")
    if stakes.spoilage:
        found.append(f"{stakes.spoilage:.0%} of the supplies lost")
    if stakes.off_course is not None:
        found.append(f"lose {1 - stakes.off_course:.0%} of the distance")
    return found


def _condition(condition: Condition, with_time: bool) -> str:
    name = "sickness" if condition.id == SICK else f"being {condition.name}"
    return f"{how_long(condition.lasts)} of {name}" if with_time else name


def modifier_name(modifier: Modifier) -> str:
    return modifier.name or _MODIFIERS.get(modifier.source, modifier.source)
