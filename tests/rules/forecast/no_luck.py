"""Playing on through real orders, with dice that bring no luck, and noting what a forecast speaks of."""

from bot.rules.clock import NEVER
from bot.rules.context import Context
from bot.rules.context.surroundings import surroundings
from bot.rules.engine import play
from bot.rules.events.journey import TimePassed
from bot.rules.events.members import ExhaustionChanged, Harmed, Rolled
from bot.rules.facts import SUPPLIES
from bot.rules.orders.answers import GiveRuling, RollForRest
from bot.rules.orders.scenes import Rescue
from bot.rules.orders.travel import Advance, Camp, GoOn, SetRoute
from bot.rules.rulebook import rulebook
from bot.rules.state import copy_of
from bot.rules.survival.foraging import METHODS
from bot.rules.survival.supplies import daily_use
from tests.rules.expedition import GM, TICK

DAILY_TICK = Advance(until="camp", unattended=True)
UNTIL_ARRIVAL = Advance(until="arrival")
WAYS_TO_TRAVEL = [TICK, DAILY_TICK, UNTIL_ARRIVAL]


class NoLuck:
    """No hazard, no failed check, no find, and the usual weather. Every damage die shows `damage`.

    Some of the faces are on no real die, since a DC can climb past 20 and a d4 always finds something.
    """

    def __init__(self, party, damage):
        self.party, self.damage = party, damage

    def roll(self, key, count, sides):
        rules = rulebook(self.party.settings)
        if isinstance(key[0], str):  # a new front, with the drift that undoes any warm or cold spell
            rule = rules.tables.weather
            return [1, 50.5 - 49.5 * self.party.journey.front.warmth * rule.memory / rule.drift, 1, 1]
        purpose = key[1].split(" ", 1)[1]
        if purpose.endswith("damage"):
            return [min(sides, self.damage)] * count
        if purpose.endswith("found"):
            return [0] * count
        if rules.rule_set.forage and purpose in METHODS:  # there a success always finds something
            return [-NEVER] * count
        by_con = {id for id, ordeal in rules.ordeals.items() if ordeal.rule.roll == "con"}
        by_con |= {hazard.threat for hazard in rules.tables.hazards if hazard.roll == "con"}
        return [-NEVER if purpose in by_con and rules.edition.roll_under else NEVER] * count


class Played:
    """A copy of a party, played on until a moment by a GM who goes on from every stop."""

    def __init__(self, party, onward, until, damage=0):
        self.party = copy_of(party)
        self.arrivals, self.ran_out, self.first_checks = [], {}, {"food": {}, "water": {}}
        self.harm_at = self.hurt_at = NEVER  # the second leaves out damage that came to nothing
        # A task that had already been stopped gives way to a new order.
        self._goes_on = not (party.journey.stop or party.journey.in_scene)
        self._dice, self._route = NoLuck(self.party, damage), self.party.journey.route_ahead
        self._first_leg = self._route.index if self._route else 0
        self._start, self._until = self.party.journey.now, until
        while self.party.journey.now < until:
            self._ctx = Context(self.party, self._dice, GM, listener=self._hear)
            order = self._next_order(onward)
            self._goes_on |= order.undo_kind == "march"
            try:
                play(self._ctx, order)
            except _FarEnough:
                break
            self._note_arrivals()

    def _next_order(self, onward):
        journey = self.party.journey
        if journey.checks:
            return RollForRest()
        if journey.waiting:
            ruling = journey.asked[0]
            return GiveRuling(ruling.tag, ruling.presumed(self._ctx))
        if journey.in_scene:
            return Rescue()
        if (
            self._goes_on
            and journey.stop
            and journey.task
            and (journey.task.kind == "camp" or self._ctx.marchers.able)
        ):
            return GoOn()
        if not self._ctx.marchers.able:
            return Camp()
        if onward is UNTIL_ARRIVAL and not journey.route_ahead:  # so go on over the same ground
            ground = journey.ground
            water = {None: "", True: "watered", False: "dry"}[ground.water]
            return SetRoute(f"{water} {ground.terrain} {'road' if ground.road else ''} 20000")
        return onward

    def _note_arrivals(self):
        while self._route and self._first_leg + len(self.arrivals) < self._route.index:
            self.arrivals.append(self.party.journey.now)

    def _hear(self, event):
        ctx, now = self._ctx, self.party.journey.now
        self._note_arrivals()
        if isinstance(event, TimePassed):  # which comes just before the clock moves
            if now >= self._until:
                raise _FarEnough
            here = surroundings(ctx)
            for supply in ("food",) if here.watered else SUPPLIES:
                if not ctx.journey.pool(supply).amount and daily_use(ctx, here, supply):
                    self.ran_out.setdefault(supply, now)
        elif isinstance(event, Rolled | Harmed | ExhaustionChanged) and now > self._start:
            cause = event.challenge.cause if isinstance(event, Rolled) else event.cause
            if cause is None:  # a recovery
                return
            if supply := ctx.rules.supply_of.get(cause.threat):
                self.first_checks[supply].setdefault(event.member, now)
            if isinstance(event, ExhaustionChanged):
                self.harm_at, self.hurt_at = min(self.harm_at, now), min(self.hurt_at, now)
            elif isinstance(event, Harmed):
                self.harm_at = min(self.harm_at, now)
                self.hurt_at = min(self.hurt_at, now if event.points else NEVER)


class _FarEnough(Exception):
    """One order can run for a year, far past what is being compared."""
