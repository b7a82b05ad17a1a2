"""One step from a hex to the next, as the party believes it to be, and the legs that steps make."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from bot.rules.bounds import MOST_LEGS
from bot.rules.context import Context
from bot.rules.context.chart import Chart
from bot.rules.context.surroundings import has_water
from bot.rules.context.vehicles import own_vessels
from bot.rules.hexes import Cell, Direction, Hex
from bot.rules.state import Ground, Leg
from bot.rules.travel.courses.placing import ground_of
from bot.rules.travel.vehicles import miles_a_day

STEP_WORK = 3  # to look up one hex and the way into it
A_DAY = 10**6  # the units in which steps are timed, so that equal ways tie exactly
_LAST_RESORT = 10**6 * A_DAY


class Steps:
    """The ground of each step on a chart. An unknown hex is taken to be of the terrain `guess`."""

    def __init__(self, ctx: Context, chart: Chart, guess: str) -> None:
        self.chart, self.guess = chart, guess
        self._ctx, self._terrains = ctx, ctx.rules.tables.terrains
        self._unknown = Cell(guess)
        self.has_boat = has_boat(ctx)
        self._cells: dict[Hex, Cell | None] = {}
        self._ways: dict[tuple[object, ...], tuple[int, Ground] | None] = {}

    @classmethod
    def around(cls, ctx: Context, at: Hex) -> "Steps":
        """Return steps that take unknown hexes to be like most of those that the party could step into."""
        chart, rules, afloat = Chart(ctx), ctx.rules, has_boat(ctx)
        near = [ground_of(cell, rules).terrain for each in at.within(1) if (cell := chart.get(each))]
        open_ = sorted(id for id in near if afloat or rules.tables.terrains[id].place != "water")
        return cls(ctx, chart, max(open_, key=open_.count, default=Ground().terrain))

    def way(self, start: Hex, side: Direction, end: Hex) -> tuple[int, Ground] | None:
        """Return the time and the ground of the quickest way into a neighbour, if there is a way."""
        here, there = self._cell(start) or self._unknown, self._cell(end)
        if there is None:
            return None
        back = side.opposite
        road = side in here.roads or back in there.roads
        downstream = side in here.rivers_out or back in there.rivers_in
        upstream = side in here.rivers_in or back in there.rivers_out
        kind = there.terrain, there.water, bool(there.rivers), road, downstream, upstream
        if kind not in self._ways:
            river = "downstream" if downstream else "upstream" if upstream else None
            grounds = self._grounds(there, road, river)
            timed = [(self._time(ground), ground) for ground in grounds]
            self._ways[kind] = min(timed, key=lambda way: way[0], default=None)
        return self._ways[kind]

    def least_time(self) -> int:
        """Return a time that no step can beat."""
        ids = [id for id, terrain in self._terrains.items() if self.has_boat or terrain.place != "water"]
        grounds = [Ground(id, road) for id in ids for road in (False, self._terrains[id].place != "water")]
        return min(map(self._time, grounds))

    def guessed_time(self) -> int:
        """Return the time of a step into an unknown hex."""
        return self._time(Ground(self.guess))

    def legs(self, chain: list[Hex]) -> list[Leg]:
        """Return a leg for each step of a chain, up to the first that is known to be blocked."""
        rules = self._ctx.rules
        legs: list[Leg] = []
        for start, end in pairwise(chain):
            self._ctx.spend(STEP_WORK)
            if (way := self.way(start, start.direction_to(end), end)) is None:
                break
            cell = self._cell(end)
            assert cell
            ground, guessed = replace(way[1]), cell is self._unknown
            # Warnings and the odds must not count on water that is only guessed at, in dry country.
            if guessed and legs and has_water(ground, rules) and not has_water(legs[-1].ground, rules):
                ground.water = False
            watering = not guessed and is_watering_place(self._ctx, cell, ground)
            legs.append(Leg(ground, self.chart.miles, cell.name, watering, guessed))
        return legs

    def _cell(self, at: Hex) -> Cell | None:
        if at not in self._cells:
            chart = self.chart
            may_exist = chart.is_in_frame(at) and not chart.is_outside(at)
            self._cells[at] = chart.get(at) or self._unknown if may_exist else None
        return self._cells[at]

    def _grounds(self, cell: Cell, road: bool, river: str | None) -> list[Ground]:
        ground = ground_of(cell, self._ctx.rules)
        if self._ctx.rules.is_afloat(ground):
            # A road over water is a bridge or a causeway.
            return [*([ground] if self.has_boat else ()), *([Ground("road")] if road else ())]
        ground.riverside = bool(river)
        if not (river or self._terrains[ground.terrain].water):
            ground.water = None  # a spring, or a river that the way does not follow, is at the step's end
        by_road = [Ground(ground.terrain, ground.terrain != "road", ground.water)] if road else []
        return [*by_road, *([Ground(river)] if river and self.has_boat else ()), ground]

    def _time(self, ground: Ground) -> int:
        """Ground on which a vehicle would have to be left is taken only if there is no other way."""
        miles = miles_a_day(self._ctx, ground)
        return max(1, round(A_DAY * self.chart.miles / miles)) if miles else _LAST_RESORT


def is_watering_place(ctx: Context, cell: Cell, reached_over: Ground) -> bool:
    """Return whether a named place, or a hex at the end of a dry step, has water."""
    rules = ctx.rules
    return has_water(ground_of(cell, rules), rules) and bool(cell.name or not has_water(reached_over, rules))


def has_boat(ctx: Context) -> bool:
    """Return whether the party has a vessel, as it must if it is afloat."""
    return ctx.rules.is_afloat(ctx.journey.ground) or bool(own_vessels(ctx))


def joined(legs: Iterable[Leg], most: int = MOST_LEGS) -> list[Leg]:
    """Return legs with each run over the same ground made one. The last of `most` takes in any more."""
    found: list[Leg] = []
    for leg in legs:
        if found and (goes_on(found[-1], leg) or len(found) == most):
            found[-1] = replace(leg, ground=found[-1].ground, miles=found[-1].miles + leg.miles)
        else:
            found.append(leg)
    return found


def goes_on(leg: Leg, following: Leg) -> bool:
    same_ground = (leg.ground, leg.guessed) == (following.ground, following.guessed)
    return same_ground and not (leg.stop or leg.watering)


def beyond(legs: list[Leg], miles: float) -> list[Leg]:
    """Return what is left of some legs after so many miles."""
    for at, leg in enumerate(legs):
        if (left := leg.miles - miles) > 1e-3:
            return [replace(leg, miles=left), *legs[at + 1 :]]
        miles -= leg.miles
    return []
