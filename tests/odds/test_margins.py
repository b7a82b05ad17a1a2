import math
from collections import defaultdict

import pytest

from bot.odds import margins
from bot.odds.margins import MARGIN, is_settled, margin, widest_margin
from bot.odds.study import RUNS
from bot.odds.tally import Tally
from bot.odds.trial import DEAD, Trial
from bot.rules.context.harm_model import EXHAUSTED

NEGLIGIBLE = 1e-7


def binomial(runs, chance):
    each = ((k, math.comb(runs, k) * chance**k * (1 - chance) ** (runs - k)) for k in range(runs + 1))
    return [(hits, weight) for hits, weight in each if weight > NEGLIGIBLE]


def chance_of_a_wrong_figure(chance, stops):
    """Return it exactly, supposing that the card's other figures always pick the worst moment to stop."""
    right, played = {0: 1.0}, 0
    for runs, most in [*stops.items(), (RUNS, RUNS)]:
        reached = defaultdict(float)
        for more, weight in binomial(runs - played, chance):
            for hits, so_far in right.items():
                reached[hits + more] += so_far * weight
        right = {
            hits: weight
            for hits, weight in reached.items()
            if min(hits, runs - hits) > most or abs(hits / runs - chance) <= MARGIN / 100
        }
        played = runs
    return 1 - sum(right.values())


def worst_case(stops):
    chances = [0.0013 + step / 300 for step in range(75)] + [0.2513 + step / 100 for step in range(25)]
    return max(chance_of_a_wrong_figure(chance, stops) for chance in chances)


def test_a_figure_is_within_the_margin_19_times_in_20_whenever_play_stops():
    assert worst_case(margins.EARLY_STOPS) <= 0.05


def test_stopping_as_soon_as_one_look_would_allow_is_wrong_more_often():
    assert worst_case({300: 23, 500: 67, 800: 200}) > 0.05


def test_the_margin_widens_as_the_runs_get_fewer_and_is_never_rounded_down():
    assert [widest_margin(runs) for runs in (RUNS, 1000, 270, 20)] == [MARGIN, 4, 6, 21]


@pytest.mark.parametrize(
    "doubtful",
    [
        {"arrived": True},
        {"standing": True},
        {"harmed": True},
        {"fates": {1: (EXHAUSTED, None)}},
        {"first": {DEAD: 0}},
        {"ran_out": {"water": 0}},
        {"left_behind": {1}},
    ],
)
def test_any_one_figure_that_is_in_doubt_keeps_play_going(doubtful):
    rare, even, usual = (
        Tally.of(Trial(**doubtful) if n < hits else Trial() for n in range(300)) for hits in (12, 150, 288)
    )
    assert is_settled(rare) and is_settled(usual) and not is_settled(even)
    assert (margin(rare), margin(even), margin(rare, even)) == (3, 6, 6)


@pytest.mark.parametrize(("hits", "first"), [(15, [400]), (60, [800]), (240, [800]), (150, [])])
def test_play_pauses_only_at_a_stop_that_is_within_reach(hits, first):
    assert margins.likely_stops(Tally.of(Trial(arrived=n < hits) for n in range(300)))[:1] == first
