"""Which of the changes that were tried are worth telling, and in what order."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.odds.changes import Change, overlap
from bot.odds.figures import (
    anyone,
    beats,
    does_no_harm,
    gain,
    is_safer,
    lasting,
    made_it,
    nobody_collapses,
    nobody_dies,
    success,
    supplies_last,
)
from bot.odds.trial import DEAD, Trial
from bot.rules.context.harm_model import COLLAPSED

SAFE = 0.95
FEW_DEATHS = 0.02
FEW_COLLAPSES = 0.25
MOST_TIPS = 3


@dataclass(frozen=True, slots=True)
class Tip:
    """A change, or two made together, and how the journeys then went."""

    changes: tuple[Change, ...]
    trials: list[Trial]


@dataclass(slots=True)
class Advice:
    runs: int = 0  # for each change, or 0 if the journey is too big to try any
    tips: list[Tip] = field(default_factory=list)  # the best first
    finished: bool = True
    too_heavy: bool = False  # enough supplies would be more than the party can carry


def in_danger(trials: Sequence[Trial]) -> bool:
    return success(trials).share < SAFE or anyone(trials, DEAD).share >= FEW_DEATHS or often_collapses(trials)


def often_collapses(trials: Sequence[Trial]) -> bool:
    return anyone(trials, COLLAPSED).share >= FEW_COLLAPSES


def goes_short(trials: Sequence[Trial]) -> bool:
    return lasting(trials).share < SAFE


def helps(changed: Sequence[Trial], before: Sequence[Trial]) -> bool:
    """Return whether a change makes the journey safer, or at least spares collapses or scarce supplies."""
    survives = anyone(changed, DEAD).share < 0.5  # or supplies are beside the point
    feeds = goes_short(before) and survives and beats(changed, before, supplies_last)
    eases = often_collapses(before) and beats(changed, before, nobody_collapses)
    return is_safer(changed, before) or ((feeds or eases) and does_no_harm(changed, before))


def ranked(tried: Sequence[Tip], before: Sequence[Trial]) -> list[Tip]:
    """Return the tips that help, the best first, with no change in more than one of them."""

    def gains(tip: Tip) -> list[float]:
        """A gain that luck could give counts for nothing."""
        aims = made_it, nobody_dies, nobody_collapses, supplies_last
        return [gain(tip.trials, before, aim) if beats(tip.trials, before, aim) else 0 for aim in aims]

    tips: list[Tip] = []
    for tip in sorted((tip for tip in tried if helps(tip.trials, before)), key=gains, reverse=True):
        if not any(overlap(new, old) for new in tip.changes for told in tips for old in told.changes):
            tips.append(tip)
    return tips[:MOST_TIPS]
