"""What a check asks and what is at stake, in plain text."""

from bot.cards.phrases import cause_name
from bot.rules.clock import how_long
from bot.rules.facts import Challenge, Condition, Consequences, Modifier
from bot.rules.rulebook import SICK
from bot.rules.survival.checks import USUAL_DC, USUAL_SAVE_DC
from bot.rules.words import listed

_ROLLS = {
    "con": "Con check",
    "survival": "Survival",
    "hunt": "Animal check",
    "gather": "Wis check",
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
    """Return "Forced march: Con check, DC 11, or 3d6 subdual damage"."""
    return f"{cause_name(challenge.cause)}: {terms(challenge)}"


def terms(challenge: Challenge, *, repeated: bool = False) -> str:
    """Return the title's part after its name. A `repeated` check with a DC need not name its roll again."""
    dc, roll = challenge.dc, _roll_name(challenge)
    if challenge.blind:
        told = f"DC {dc}" if dc else "a blind roll that only the GM sees"
        return told if roll == cause_name(challenge.cause) else f"{roll}, {told}"
    if challenge.judged == "under-con":
        test = _at("roll Con or less on a d20", dc - USUAL_DC)
    elif challenge.judged == "own-save":
        test = _at(roll, dc - USUAL_SAVE_DC)
    else:
        test = f"DC {dc}" if repeated else f"{roll}, DC {dc}"
    return f"{test}, {challenge.wording or _stakes(challenge)}"


def _at(test: str, penalty: int) -> str:
    if not penalty:
        return test
    return f"{test}, with a {'penalty' if penalty > 0 else 'bonus'} of {abs(penalty)}"


def series_terms(challenges: list[Challenge]) -> str:
    """Return the terms of several checks against one cause, which were made in turn."""
    last, count = challenges[-1], len(challenges)
    dcs = listed(list(dict.fromkeys(str(challenge.dc) for challenge in challenges)), count)
    if last.stakes.exhaustion:
        return f"{count} {_roll_name(last)}s, DC {dcs}, each at a risk of {listed(costs(last.stakes))}"
    if last.judged != "dc" or last.roll not in ("con", "save") or not last.stakes.damage:
        return f"{count} checks in turn. The last: {terms(last)}"
    dice = listed(list(dict.fromkeys(str(challenge.stakes.damage) for challenge in challenges)), count)
    harm = "subdual damage" if last.stakes.subdual else "damage"
    return f"{count} {_roll_name(last)}s, DC {dcs}, at a risk of {dice} {harm}"


def _roll_name(challenge: Challenge) -> str:
    return _ROLLS.get(challenge.roll) or f"{challenge.save_name} save"


def _stakes(challenge: Challenge) -> str:
    stakes = challenge.stakes
    on_a_miss = f" on failing by {stakes.on_miss_by} or more" if stakes.on_miss_by > 1 else ""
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
        found.append(f"{stakes.damage} {'subdual damage' if stakes.subdual else 'damage'}")
    if stakes.exhaustion:
        levels = "a level" if stakes.exhaustion == 1 else f"{stakes.exhaustion} levels"
        again = f" ({stakes.if_exhausted} if already exhausted)" if stakes.if_exhausted else ""
        found.append(f"{levels} of exhaustion{again}")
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
        found.append(f"{stakes.current_damage} subdual damage")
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
