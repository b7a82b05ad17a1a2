"""A job that readies a worker for the first odds and pictures, so that nobody waits while it loads them."""

from bot.cards.odds import cards
from bot.odds.question import pose
from bot.odds.tally import tally_some
from bot.pictures.jobs import odds_chart
from bot.rules.context import Context
from bot.rules.dice import LooseDice
from bot.rules.engine import play
from bot.rules.orders.members import Enlist, Recruit
from bot.rules.orders.stats import Stats
from bot.rules.state import Party

RUNS = 3


def warm_up() -> None:
    """Answer a small question, which loads the code, the rules and the fonts."""
    ctx = Context(Party("", "", []), LooseDice(0))
    play(ctx, Enlist((Recruit(Stats("Scout", con=10, max_hp=10), "character"),)))
    scenario = pose(ctx.party, "arrival", "road 30", None).scenario
    tally = tally_some(scenario, range(RUNS), float("inf"), tracked=RUNS)
    cards.journey(cards.RouteOdds(scenario, tally), typed=False)
    odds_chart(scenario, tally)
