from bot.odds.comparing import beats
from bot.odds.figures import risks
from bot.odds.tally import Tally
from bot.odds.trial import DEAD, Trial
from bot.rules.context.harm_model import COLLAPSED, EXHAUSTED
from bot.rules.facts import Cause
from bot.rules.state import Member


def journeys(made_it, of):
    return Tally.of(Trial(arrived=True, standing=number < made_it) for number in range(of))


def test_a_gain_that_luck_could_give_is_no_gain():
    assert not beats(journeys(105, 200), journeys(100, 200))
    assert beats(journeys(115, 200), journeys(100, 200))


def test_a_fate_counts_toward_the_lesser_ones_and_the_gravest_risk_comes_first():
    heat, thirst = Cause("heat", "Heat"), Cause("thirst", "Thirst")
    fates = [(EXHAUSTED, heat), (COLLAPSED, thirst), (DEAD, thirst)]
    members = [Member(1, "Safe", 10, 10), Member(2, "Frail", 10, 10)]
    frail, safe = risks(members, Tally.of(Trial(fates={2: fate}) for fate in fates))
    assert (frail.exhausted.hits, frail.collapsed.hits, frail.dead.hits, frail.cause) == (3, 2, 1, thirst)
    assert (safe.member.name, safe.exhausted.hits, safe.cause) == ("Safe", 0, None)
