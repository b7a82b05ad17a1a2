"""The party in hand: its state, its rules and dice, and what is worked out from them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Generic, TypeVar

from bot.rules.calendars.dates import Dates
from bot.rules.clock import DAY
from bot.rules.context.harm_model import HarmModel
from bot.rules.context.harm_models import harm_model
from bot.rules.context.members import LivingMembers, Marchers
from bot.rules.context.weather import Weather, climate_of, weather_on
from bot.rules.dice import Amount, Dice
from bot.rules.events import Event
from bot.rules.events.members import Became, MemberChange
from bot.rules.events.settings import ClimateChanged
from bot.rules.prompts import Prompt, Stop, StopReason
from bot.rules.rulebook import Rulebook, rulebook
from bot.rules.state import Journey, Member, Party, PartySettings
from bot.rules.state.world import Parts, World
from bot.rules.units import Units

_Value = TypeVar("_Value")


class TooMuchWork(Exception):
    """A context has used up its `work_left`."""


class _Derived(Generic[_Value]):
    """Like `cached_property`, except that nothing is kept while the party is being edited."""

    def __init__(self, work_out: Callable[[Any], _Value]) -> None:
        self._work_out, self._name = work_out, work_out.__name__

    def __get__(self, ctx: "Context", owner: type) -> _Value:
        value = self._work_out(ctx)
        if not ctx.being_edited:
            setattr(ctx, self._name, value)
            ctx.kept.add(self._name)
        return value


class Context:
    """Everything that a rule needs. `user` gave the order, and is None when the bot acts by itself.

    Events go to `listener` if there is one, and otherwise into `events`. An `imagined` journey asks nobody
    to roll and keeps nothing for a reroll. A `calm` one is also without luck: see `bot/rules/forecast`.

    An action changes the `world` by putting another in its place. Imagined journeys have an empty one, and
    public views only its public part, so neither has `parts` to read.
    """

    world = World()
    parts: Parts
    discovered_by_others: Sequence[str] = ()  # what each other party in the world has published

    def __init__(
        self,
        party: Party,
        dice: Dice,
        user: int | None = None,
        *,
        listener: Callable[[Event], None] | None = None,
        imagined: bool = False,
        calm: bool = False,
    ) -> None:
        self.party = party
        self.dice = dice
        self.user = user
        self.imagined = imagined or calm
        self.calm = calm
        self.events: list[Event] = []
        self.emit: Callable[[Event], None] = listener or self.events.append
        self.work_left = float("inf")  # a step of the clock costs 10, and 1 for each member or running clock
        self.deadline_passed = False  # so nobody is waited for
        self.protection_told: set[str] = set()  # the ordeals whose protected members have been named
        self.healed_with_time: Counter[int] = Counter()  # by member, and not told yet
        self.health_unchecked = True
        self.all_fed = False  # nobody has any hunger, thirst or lean days to make up for, as last checked
        self.being_edited = False
        self.kept: set[str] = set()
        self._weather: tuple[tuple[int, str, str | None], Weather] | None = None

    @contextmanager
    def editing(self) -> Iterator[None]:
        """Allow any change to the party. Meanwhile every value is worked out afresh each time."""
        self._forget()
        self.health_unchecked, self.all_fed = True, False
        was, self.being_edited = self.being_edited, True
        try:
            yield
        finally:
            self.being_edited, self.all_fed = was, False

    @contextmanager
    def rolling(self) -> Iterator[None]:
        """Keep values within an order too, while it rolls for many members as the running clock does."""
        was, self.being_edited = self.being_edited, False
        try:
            yield
        finally:
            self.being_edited = was
            if was:
                self._forget()

    def _forget(self) -> None:
        while self.kept:
            delattr(self, self.kept.pop())
        self._weather = None

    def health_changed(self) -> None:
        """Note that the running clock has harmed or healed someone."""
        self.health_unchecked = True
        if "marchers" in self.kept:
            self.kept.remove("marchers")
            del self.marchers

    @_Derived
    def journey(self) -> Journey:
        return self.party.journey

    @_Derived
    def settings(self) -> PartySettings:
        return self.party.settings

    @_Derived
    def rules(self) -> Rulebook:
        return rulebook(self.party.settings)

    @_Derived
    def harm(self) -> HarmModel:
        return harm_model(self.rules)

    @_Derived
    def living(self) -> LivingMembers:
        return LivingMembers(self.journey.members, self.rules)

    @_Derived
    def marchers(self) -> Marchers:
        return Marchers(self.living.members, self.rules, self.harm)

    @property
    def weather(self) -> Weather:
        """Today's weather where the party stands."""
        journey, known = self.journey, self._weather
        key = journey.now // DAY, journey.ground.terrain, journey.climate
        if known and known[0] == key:
            return known[1]
        weather = weather_on(self.party, self.rules)
        if not self.being_edited:
            self._weather = key, weather
        return weather

    @property
    def dates(self) -> Dates:
        return Dates(self.world.calendar, self.party.days_later)

    @property
    def units(self) -> Units:
        units = self.settings.units
        return replace(units, dates=self.dates) if self.world.calendar else units

    @property
    def period(self) -> int:
        return self.settings.period or self.rules.tables.travel.period

    @property
    def by_gm(self) -> bool:
        return self.user is None or self.user in self.party.gms

    def spend(self, work: float) -> None:
        self.work_left -= work
        if self.work_left < 0:
            raise TooMuchWork

    def faces(self, member: int, purpose: str, count: int, sides: int) -> list[int]:
        """Roll dice for a member, or for the party as member 0. No two rolls share a key."""
        if self.imagined:
            return self.dice.roll((), count, sides)
        rolled = self.journey.rolled
        subject = f"{member} {purpose}"
        rolled[subject] = occurrence = rolled.get(subject, 0) + 1
        return self.dice.roll((self.journey.now, subject, occurrence), count, sides)

    def total(self, member: int, purpose: str, amount: Amount) -> int:
        return sum(self.faces(member, purpose, amount.count, amount.sides)) + amount.plus

    def emit_change(self, member: Member, what: MemberChange) -> None:
        self.emit(Became(member.id, member.name, what))

    def ask(self, prompt: Prompt) -> None:
        """Have the clock wait for a prompt."""
        self.party.last_prompt += 1
        prompt.id = self.party.last_prompt
        self.journey.prompts.append(prompt)

    def stop_clock(self, reason: StopReason, ordeal: str = "", *, overrides: bool = False) -> None:
        """Stop the clock for the GM. The first reason stands, unless this one `overrides` it."""
        stop = self.journey.stop
        if stop is None or (overrides and stop.reason != reason):
            self.journey.close(stop)
            self.ask(Stop(reason=reason, ordeal=ordeal))

    def rewind_to(self, earlier: Journey) -> None:
        """Put an earlier journey in place of the present one, and ask again what it was waiting for."""
        was, self.party.journey = climate_of(self.party), earlier
        if (climate := climate_of(self.party)) != was:
            self.emit(ClimateChanged(climate))
        prompts, earlier.prompts = earlier.prompts, []
        for prompt in prompts:
            self.ask(prompt)


class ImaginedContext(Context):
    """For a journey that is played ahead. Nothing replaces its journey or its rules, so they are always kept.

    The engine reads these at every turn, and Python reads a slot several times as fast.
    """

    __slots__ = ("harm", "journey", "rules", "settings")

    def __init__(
        self, party: Party, dice: Dice, listener: Callable[[Event], None], *, calm: bool = False
    ) -> None:
        super().__init__(party, dice, listener=listener, imagined=True, calm=calm)
        self.journey, self.settings, self.rules = party.journey, party.settings, rulebook(party.settings)
        self.harm = harm_model(self.rules)
