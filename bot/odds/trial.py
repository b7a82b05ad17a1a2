"""One imagined journey: the real engine plays on autopilot, and this listens and keeps the score."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from bot.odds.pools import PoolTrack
from bot.odds.scenario import Scenario
from bot.rules.bounds import MOST_DAYS
from bot.rules.clock import DAY, NEVER, next_hour
from bot.rules.context import ImaginedContext, TooMuchWork
from bot.rules.context.harm_model import COLLAPSED, EXHAUSTED, WELL
from bot.rules.dice import LooseDice
from bot.rules.engine import Order, apply
from bot.rules.events import Event
from bot.rules.events.forecast import PoolsAboutToChange
from bot.rules.events.journey import Arrived, SkinsFilled
from bot.rules.events.members import Became, Harmed, MemberChange
from bot.rules.facts import SUPPLIES, Cause, Supply
from bot.rules.forecast.autopilot import Autopilot
from bot.rules.forecast.calm import MOST_WORK, forecast
from bot.rules.forecast.way_ahead import legs_ahead
from bot.rules.refusal import Refusal
from bot.rules.state import WHOLE, Member
from bot.rules.survival.death import DeathRuling
from bot.rules.survival.supplies import is_out
from bot.rules.travel.encounters.timing import expected_encounters
from bot.rules.travel.hazards import ShelterRuling

DEAD = COLLAPSED + 1
# A party that takes this many times its forecast, and this long besides, is taken not to arrive.
PATIENCE, GRACE = 4, 14 * DAY
JOURNEY_WORK = 1_000_000  # the most for one journey: about a second
TOO_BIG = (
    "That journey has too many checks for me to work out its odds. "
    "Ask about its first legs with the route option, or about a shorter push."
)

_FATES: dict[MemberChange, int] = {"exhausted": EXHAUSTED, "collapsed": COLLAPSED, "died": DEAD}


class TooBig(Refusal):
    """One journey took more than `JOURNEY_WORK`."""


@dataclass(slots=True)
class Trial:
    """What came of one imagined journey. A fate is EXHAUSTED, COLLAPSED or DEAD."""

    ended: int = 0
    miles: float = 0
    encounters: float = 0  # those that hazards brought, and those that the checks bring on average
    arrived: bool = False
    standing: bool = False  # at the end, nobody is collapsed, left behind or newly dead
    rescued: bool = False
    harmed: bool = False  # noted only for a plan, since a whole route nearly always does some harm
    fates: dict[int, tuple[int, Cause | None]] = field(default_factory=dict)  # each member's worst
    first: dict[int, int] = field(default_factory=dict)  # when anyone first met each fate, or a worse one
    ran_out: dict[Supply, int] = field(default_factory=dict)  # when each pool did, earliest first
    left_behind: set[int] = field(default_factory=set)  # they have collapsed, and their fate is not followed
    pools: dict[Supply, PoolTrack] = field(default_factory=dict)  # if it is tracked
    work: float = 0  # in the units of `Context.work_left`

    @property
    def made_it(self) -> bool:
        return self.arrived and self.standing


Enough = Callable[[Trial], bool]  # whether a journey has shown all that it is played for


def has_gone_short(trial: Trial) -> bool:
    return bool(trial.ran_out)


def has_missed_every_aim(trial: Trial) -> bool:
    """Nothing that follows could change how it compares with another journey."""
    return DEAD in trial.first and bool(trial.ran_out)


class _ImaginedJourney:
    def __init__(self, scenario: Scenario, number: int, tracked: bool, until: int) -> None:
        dice = LooseDice(scenario.seed + number)
        party = scenario.party(dice)
        self._ctx = ImaginedContext(party, dice, self._hear)
        self._ctx.work_left = JOURNEY_WORK
        self._journey = party.journey
        self._scenario, self._started, self._until = scenario, party.journey.now, until
        self._trial = Trial()
        self._tracking = tracked
        self._last_tracked = 0, 0, 0  # the moment, the food and the water
        if self._tracking:
            self._trial.pools = {supply: PoolTrack() for supply in SUPPLIES}
        choices = {DeathRuling.tag: "dies"}
        if scenario.way == "regardless":
            choices[ShelterRuling.tag] = "press-on"
        by_period = scenario.way in ("period", "regardless")
        self._autopilot = Autopilot(
            self._ctx, unattended=scenario.by_ticks, choices=choices, by_period=by_period
        )

    def play(self, plan: tuple[Order, ...], enough: Enough | None) -> Trial:
        ctx, journey, trial, autopilot = self._ctx, self._journey, self._trial, self._autopilot
        setting_out, miles, route = len(ctx.living.members), journey.miles, journey.route_ahead
        for member in ctx.living.members:
            self._note_fate(member, member.body.stage)

        met = journey.hazard_encounters
        self._track_pools()
        autopilot.take_over(keep_task=not plan)
        if ctx.marchers.able:
            for order in plan:
                apply(ctx, order)
        morning = next_hour(journey.now, ctx.settings.set_out)
        self._note_empty_pools()
        while ctx.living.members and not trial.arrived and journey.now < self._no_later_than(journey.now + 1):
            if (plan and journey.task is None) or (enough and enough(trial)):
                break
            autopilot.play_until(journey.now + 1 if self._tracking else self._no_later_than(morning))
            self._track_pools()
            if journey.now >= morning:
                morning += DAY
                if not (journey.food.amount and journey.water.amount):
                    self._note_empty_pools()
            trial.arrived = route is not None and route.finished

        trial.harmed &= bool(plan)
        trial.ended, trial.miles = journey.now, journey.miles - miles
        trial.encounters = journey.hazard_encounters - met
        if checks := ctx.party.encounter_checks:
            trial.encounters += expected_encounters(checks, self._started, journey.now)
        trial.standing, trial.rescued = len(ctx.marchers.able) == setting_out, autopilot.has_rescued
        if trial.arrived:  # the last gallon, drunk on arrival, was enough
            trial.ran_out = {supply: at for supply, at in trial.ran_out.items() if at < journey.now}
        trial.work = JOURNEY_WORK - ctx.work_left + 10 * (10 + setting_out)  # copying is work too
        del ctx.emit  # it leads back here, which would leave each party for the garbage collector
        return trial

    def _no_later_than(self, moment: int) -> int:
        """Return a moment, or the end of the journey's time. Few last long enough to need the horizon."""
        if moment > self._started + GRACE:
            moment = min(moment, horizon(self._scenario))
        return moment if moment < self._until else self._until

    def _hear(self, event: Event) -> None:
        journey = self._journey
        if self._tracking:
            self._track_event(event)
        if type(event) is Harmed:
            self._trial.harmed |= event.points > 0
        elif type(event) is Became:
            self._note_fate(journey.member(event.member), _FATES.get(event.what, WELL))
            if event.what == "left-behind":
                self._trial.left_behind.add(event.member)
        elif not (journey.food.amount and journey.water.amount) and type(event) is not PoolsAboutToChange:
            self._note_empty_pools()

    def _track_event(self, event: Event) -> None:
        """Note a sudden change in a pool, which would otherwise be spread over the step that holds it."""
        journey = self._journey
        if type(event) is SkinsFilled:
            before = max(0, journey.water.amount - round(event.water * WHOLE))
            self._trial.pools["water"].note(journey.now, before)
        self._track_pools()
        if type(event) is Arrived and journey.route_ahead is None:  # a refill there is not the journey's
            self._tracking = False

    def _track_pools(self) -> None:
        if self._tracking:
            journey, pools = self._journey, self._trial.pools
            if (state := (journey.now, journey.food.amount, journey.water.amount)) != self._last_tracked:
                self._last_tracked = state
                pools["food"].note(journey.now, journey.food.amount)
                pools["water"].note(journey.now, journey.water.amount)

    def _note_fate(self, member: Member, fate: int) -> None:
        trial = self._trial
        if fate > trial.fates.get(member.id, (WELL,))[0]:
            trial.fates[member.id] = fate, member.body.last_harm
            for passed in range(fate, WELL, -1):
                trial.first.setdefault(passed, self._journey.now)

    def _note_empty_pools(self) -> None:
        for supply in SUPPLIES:
            if supply not in self._trial.ran_out and is_out(self._ctx, supply):
                self._trial.ran_out[supply] = self._journey.now


@lru_cache(maxsize=32)
def horizon(scenario: Scenario) -> int:
    """Return the midnight at which an imagined party that is still on the road is given up."""
    ctx = scenario.context()
    now, expected = ctx.journey.now, 0
    if legs := legs_ahead(ctx):
        arrivals = forecast(ctx.party, unattended=scenario.by_ticks, work=MOST_WORK).arrivals
        expected = arrivals[-1] - now if len(arrivals) == len(legs) else NEVER
    return next_hour(now + min(PATIENCE * expected + GRACE, (MOST_DAYS - 1) * DAY), 0)


def imagine(
    scenario: Scenario,
    number: int,
    until: int = NEVER,
    plan: tuple[Order, ...] = (),
    tracked: bool = False,
    enough: Enough | None = None,
) -> Trial:
    """Play the scenario's `number`th journey to the end of its route, or only the orders of a plan.

    It ends early once it has shown `enough`, since what follows a disaster is most of the work.
    """
    try:
        return _ImaginedJourney(scenario, number, tracked, until).play(plan, enough)
    except TooMuchWork:
        raise TooBig(TOO_BIG) from None


def imagine_some(
    scenario: Scenario,
    numbers: range,
    work: float,
    plan: tuple[Order, ...] = (),
    tracked: int = 0,
    enough: Enough | None = None,
) -> list[Trial]:
    """Play these journeys in order, stopping early once they have taken so much work.

    Those with a number below `tracked` keep their pools.
    """
    trials = []
    for number in numbers:
        trials.append(trial := imagine(scenario, number, NEVER, plan, number < tracked, enough))
        if (work := work - trial.work) <= 0:
            break
    return trials
