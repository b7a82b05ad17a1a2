"""The part of a party that play changes, and that undo restores."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from bot.rules import bounds
from bot.rules.bounds import Adjustment, Bound, Natural, NaturalFloat, Text
from bot.rules.clock import DAY, NEVER, START
from bot.rules.facts import Effect, PaceName, Supply
from bot.rules.prompts import Check, Prompt, Stop
from bot.rules.state.aids import Casting, Perishable, Spoiled, Vehicle
from bot.rules.state.encounters import ROWS_REMEMBERED, Encounter
from bot.rules.state.exploration import Exploration
from bot.rules.state.member import Member
from bot.rules.state.route import Course, Ground, Route
from bot.rules.tagged import any_kind_of
from bot.rules.words import listed

THOUSANDTHS = 1000
FULL = 100  # a ration, in percent
# One pound or gallon. In these units a second's share of any daily ration is a whole number.
WHOLE = THOUSANDTHS * FULL * DAY
MOST_IN_A_POOL = bounds.MOST_SUPPLIES**2 * WHOLE

Until = Literal["camp", "event", "arrival"]
Shelter = Literal["open", "tents", "building"]

_PartOfDay = Annotated[int, Bound(0, DAY)]
_Percentile = Annotated[int, Bound(0, 99)]
_Members = Annotated[list[Member], Field(max_length=bounds.MOST_MEMBERS)]


@dataclass(slots=True)
class Pool:
    """Food or water, in the exact units of `WHOLE`, and the percentage of a ration that is served."""

    amount: Annotated[int, Bound(0, MOST_IN_A_POOL)] = 0
    ration: Annotated[int, Bound(0, FULL)] = FULL
    cut_by_orders: bool = False
    # The parts of the amount that will lapse, soonest first.
    perishables: Annotated[list[Perishable], Field(max_length=bounds.MOST_PERISHABLES)] = field(
        default_factory=list
    )

    @property
    def lasting(self) -> int:
        if not self.perishables:
            return self.amount
        return self.amount - sum(lot.amount for lot in self.perishables)

    def take(self, amount: int) -> None:
        """Take up to an amount, first from what will lapse soonest."""
        self.amount = max(0, self.amount - amount)
        while self.perishables and amount >= self.perishables[0].amount:
            amount -= self.perishables.pop(0).amount
        if self.perishables:
            self.perishables[0].amount -= amount


@dataclass(slots=True)
class Front:
    """The weather's memory: degrees off the usual, and percentiles for sky and wind. Day 1 is fair."""

    warmth: Adjustment = 0
    damp: _Percentile = 0
    gust: _Percentile = 0


@dataclass(slots=True)
class Task:
    """The unfinished part of an order that takes time."""

    kind: Literal["advance", "push", "hustle", "camp", "scene"]
    left: Annotated[int, Bound(-NEVER, NEVER)]
    until: Until | None = None
    unattended: bool = False
    shelter: Shelter | None = None
    begun: bool = False
    ends: Natural = 0  # the latest that it may run to

    @property
    def long(self) -> bool:
        """Whether time passes without the GM seeing each period."""
        return self.unattended or self.until in ("event", "arrival")


@dataclass(slots=True)
class Journey:
    now: Annotated[int, Bound(START, bounds.LATEST)] = START
    members: _Members = field(default_factory=list)
    departed: _Members = field(default_factory=list)  # characters that their players may bring back
    food: Pool = field(default_factory=Pool)
    water: Pool = field(default_factory=Pool)
    ground: Ground = field(default_factory=Ground)
    route: Route | None = None
    exploration: Exploration | None = None  # if its world has a map
    miles: NaturalFloat = 0
    pace: PaceName = "normal"  # as chosen, under a rule set that has paces
    climate: Text | None = None  # until a terrain settles it
    climate_from_route: bool = False  # a leg ahead settled it
    climate_ahead: bool = False  # the next terrain that has one will settle it
    front: Front = field(default_factory=Front)
    outlook: Annotated[list[Front], Field(max_length=9)] = field(default_factory=list)  # the players' guess
    effects: Annotated[list[Effect], Field(max_length=bounds.MOST_EFFECTS)] = field(default_factory=list)

    # The marching day, in seconds.
    day_ends: Natural = START + DAY
    last_march_ended: Natural = 0  # so the next cannot begin before this
    travelled: Natural = 0
    resting_for: Natural = 0
    slept: bool = False
    stalled: Natural = 0  # travelling time without progress
    waits_until: Natural = 0  # for those whom nobody can carry

    # The travel period.
    period_left: _PartOfDay = 0
    roll_due: bool = False
    navigated: bool = False
    foraging: _PartOfDay = 0  # seconds of travel still slowed by it
    rolled_once: set[Natural] = field(default_factory=set)  # members whose later checks roll by themselves

    at_watering: bool = False
    watered_at: Natural = START
    hot_day: Natural = 0
    storm_day: Natural = 0  # the last on which the pilot rolled
    fatigue_counted_at: Natural = START

    castings: Annotated[list[Casting], Field(max_length=bounds.MOST_CASTINGS)] = field(default_factory=list)
    vehicles: Annotated[list[Vehicle], Field(max_length=bounds.MOST_VEHICLES)] = field(default_factory=list)
    gathered_until: Natural = 0  # when features and gear next give food and water
    rain_day: Natural = 0  # the last on which rain was caught
    spoiled: Spoiled | None = None

    encounter: Encounter | None = None  # until time passes
    rows_met: Annotated[tuple[Natural, ...], Field(max_length=ROWS_REMEMBERED)] = ()  # as checksums
    hazard_encounters: Natural = 0  # how many hazards have brought one

    task: Task | None = None
    prompts: Annotated[
        list[Annotated[Prompt, *any_kind_of(Prompt)]], Field(max_length=100 * bounds.MOST_MEMBERS)
    ] = field(default_factory=list)

    rolled: dict[str, Natural] = field(default_factory=dict)  # at this instant, by member and purpose
    before_hazard: "Journey | None" = None  # what Reroll and Dismiss go back to

    @property
    def begun(self) -> bool:
        return self.now > START or self.task is not None

    @property
    def members_and_departed(self) -> list[Member]:
        return [*self.members, *self.departed]

    @property
    def asked(self) -> list[Prompt]:
        """The prompts that are put to people now: those of the most urgent kind."""
        if not self.prompts:
            return []
        kind = type(max(self.prompts, key=lambda prompt: prompt.urgency))
        if issubclass(kind, Check):  # blind or not
            return [*self.checks]
        return [prompt for prompt in self.prompts if type(prompt) is kind]

    @property
    def waiting(self) -> bool:
        """Whether a roll or a ruling must come before any order that takes time."""
        return any(prompt.blocks_orders for prompt in self.prompts)

    @property
    def checks(self) -> list[Check]:
        return [prompt for prompt in self.prompts if isinstance(prompt, Check)]

    @property
    def stop(self) -> Stop | None:
        for prompt in self.prompts:
            if isinstance(prompt, Stop):
                return prompt
        return None

    @property
    def names_of_rollers(self) -> str:
        return listed(list(dict.fromkeys(self.member(check.member).name for check in self.checks)))

    @property
    def route_ahead(self) -> Route | None:
        return None if self.route is None or self.route.finished else self.route

    @property
    def course(self) -> Course | None:
        """The course across the map that is still to be followed."""
        return route.course if (route := self.route_ahead) else None

    @property
    def published_discoveries(self) -> str:
        """What the world's other parties are to know of this one's travels, as text with no spaces."""
        return self.exploration.discoveries.publish() if self.exploration else ""

    @property
    def in_scene(self) -> bool:
        return any(member.body.scenes for member in self.members)

    def pool(self, supply: Supply) -> Pool:
        return self.food if supply == "food" else self.water

    def member(self, id: int) -> Member:
        for member in self.members:
            if member.id == id:
                return member
        raise KeyError(id)

    def close(self, prompt: Prompt | None) -> None:
        """Take a prompt off the list."""
        for at, other in enumerate(self.prompts):
            if other is prompt:
                del self.prompts[at]
                return

    def strike_off(self, ids: set[int]) -> None:
        """Take members out of the journey, with everything that waits for them or rides on them."""
        self.members = [member for member in self.members if member.id not in ids]
        self.departed = [member for member in self.departed if member.id not in ids]
        self.prompts = [prompt for prompt in self.prompts if prompt.member not in ids]
        self.rolled_once -= ids
        self.castings = [casting for casting in self.castings if casting.caster not in ids]
        for vehicle in self.vehicles:
            vehicle.team = tuple(id for id in vehicle.team if id not in ids)
        if exploration := self.exploration:
            exploration.votes = {id: side for id, side in exploration.votes.items() if id not in ids}
        for member in self.members:
            if member.mount in ids:
                member.mount = None
        if self.before_hazard:
            self.before_hazard.strike_off(ids)
