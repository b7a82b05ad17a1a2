"""From the tables to what a check asks and what is at stake."""

from dataclasses import replace
from functools import lru_cache

from bot.rules.facts import Cause, Challenge, Condition, Consequences, RollKind
from bot.rules.rulebook import SICK, Ordeal, Rulebook
from bot.rules.rulebook.schema.harm import Failure
from bot.rules.rulebook.schema.hazards import Hazard


def challenge(rules: Rulebook, cause: Cause, roll: RollKind, dc: int, stakes: Consequences) -> Challenge:
    """Return a check as this party's edition judges it."""
    edition = rules.edition
    if roll == "save":
        return Challenge(
            cause, roll, dc, stakes, "own-save" if edition.save_target else "dc", edition.save_name
        )
    return Challenge(cause, roll, dc, stakes, "under-con" if roll == "con" and edition.roll_under else "dc")


def condition(rules: Rulebook, id: str) -> Condition:
    return Condition(id, rules.conditions[id].name, rules.conditions[id].lasts)


def consequences_of(rules: Rulebook, failure: Failure) -> Consequences:
    ids = dict.fromkeys(filter(None, (SICK if failure.sick else None, failure.condition)))
    damage, levels, tires = failure.damage, failure.exhaustion, False
    # A house rule may deal a kind of harm that the rule set does not count. The nearest kind stands for it.
    if rules.exhaustion and failure.subdual:
        damage, levels = None, levels or int(damage is not None)
    elif not rules.exhaustion:
        levels, tires = 0, levels > 0
    return Consequences(
        damage=damage or (rules.current_damage if failure.submerge else None),
        subdual=failure.subdual and not rules.exhaustion,
        exhaustion=levels,
        if_exhausted=failure.if_exhausted if levels else 0,
        fatigue=tires,
        drowning=failure.drowns,
        suffocation=failure.suffocate,
        suffocation_damage=rules.bad_air.rule.damage if failure.suffocate else None,
        rounds_under=failure.submerge,
        current_damage=rules.current_subdual if failure.submerge and not rules.exhaustion else None,
        fall_steps=failure.fall_steps,
        conditions=tuple(condition(rules, id) for id in ids),
        delay=failure.delay,
        spoilage=failure.spoil,
    )


@lru_cache(maxsize=1024)
def ordeal_stakes(rules: Rulebook, ordeal: Ordeal, number: int) -> Consequences:
    """Return what an ordeal does when it falls due for the first, second, third… time."""
    rule, stakes = ordeal.rule, consequences_of(rules, ordeal.rule)
    damage = stakes.damage.grown(rule.growth, number) if stakes.damage and not rule.drowns else None
    return replace(stakes, damage=damage)


@lru_cache(maxsize=1024)
def ordeal_challenge(rules: Rulebook, ordeal: Ordeal, number: int) -> Challenge | None:
    """Return the check that an ordeal allows, if it allows one."""
    if ordeal.rule.roll is None:
        return None
    dc = ordeal.rule.dc + ordeal.dc_step * (number - 1)
    return challenge(rules, ordeal.cause, ordeal.rule.roll, dc, ordeal_stakes(rules, ordeal, number))


@lru_cache(maxsize=1024)
def hazard_challenge(rules: Rulebook, hazard: Hazard) -> Challenge:
    travel = rules.tables.travel
    stakes = replace(
        consequences_of(rules, hazard.failure),
        fatigue=not rules.exhaustion,
        spares_the_unhurt=travel.hazards_spare_the_unhurt,
    )
    cause = Cause(hazard.threat, hazard.name)
    return challenge(rules, cause, hazard.roll, hazard.dc or travel.hazard_dc, stakes)
