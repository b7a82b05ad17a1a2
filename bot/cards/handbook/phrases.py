"""The filters and constants that the templates may use."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.cards.journey.pace import pace_effects
from bot.cards.phrases import bonus, upper_first
from bot.cards.words.challenges import costs
from bot.rules.clock import DAY, how_long
from bot.rules.facts import PACES
from bot.rules.rulebook import Rulebook
from bot.rules.rulebook.schema.creatures import Race
from bot.rules.rulebook.schema.harm import Failure, OrdealRule
from bot.rules.survival.challenges import consequences_of
from bot.rules.survival.checks import USUAL_DC, USUAL_SAVE_DC
from bot.rules.words import counted


def _damage(failure: Failure) -> str:
    """Return the damage. An ordeal's is that of its first four intervals, without repeats."""
    if failure.drowns:
        return "unconsciousness at 0 hp, then dying the next round, and death's door the round after"
    if failure.damage is None:
        return ""
    growth = failure.growth if isinstance(failure, OrdealRule) else "flat"
    amounts = list(dict.fromkeys(str(failure.damage.grown(growth, number)) for number in range(1, 5)))
    series = ", ".join(amounts) + ("…" if len(amounts) > 1 else "")
    return f"{series} subdual damage" if failure.subdual else f"{series} damage"


def consequences(failure: Failure, rules: Rulebook) -> list[str]:
    """Return a phrase for each consequence, such as "1d4 damage" and "sickness"."""
    stakes = consequences_of(rules, failure)
    others = costs(replace(stakes, damage=None, drowning=False))
    damage = _damage(replace(failure, damage=stakes.damage, subdual=stakes.subdual))
    return [damage, *others] if damage else others


FILTERS: dict[str, Callable[..., Any]] = {
    "counted": counted,
    "how_long": how_long,
    "o_clock": lambda hour: f"{hour:02}:00",
    "pace_effects": pace_effects,
    "percent": lambda share: f"{share * 100:g}%",
    "signed": bonus,
    "times": lambda factor: "twice" if factor == 2 else f"{factor:g} times",
    "upper_first": upper_first,
}
CONSTANTS = {
    "DAY": DAY,
    "PACES": PACES,
    "UNKNOWN_RACE": Race(),
    "USUAL_DC": USUAL_DC,
    "USUAL_SAVE_DC": USUAL_SAVE_DC,
}
