"""A member's particulars: their bounds, what a race sets, and what a newcomer brings."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal

from bot.rules import bounds
from bot.rules.context import Context
from bot.rules.context.harm_model import death_threshold
from bot.rules.context.names import is_reserved
from bot.rules.context.roster import require_gm
from bot.rules.events.journey import PoolSet
from bot.rules.events.members import Particulars
from bot.rules.facts import SUPPLIES
from bot.rules.refusal import Doubt, Refusal
from bot.rules.rulebook.schema.creatures import Race
from bot.rules.state import WHOLE, Member
from bot.rules.survival.ordeals import change_con
from bot.rules.survival.supplies import kit
from bot.rules.units import IMPERIAL, Units
from bot.rules.words import find_id, tidy_name, words

PLAYERS_TOP_SPEED = 60  # feet: that of the fastest monk
_SET_BY_RACE: tuple[Literal["size", "speed"], ...] = ("size", "speed")
_NUMBERS = {
    "con": ("Con", bounds.SCORE),
    "wis": ("Wis", bounds.SCORE),
    "max_hp": ("Maximum hp", bounds.HIT_POINTS),
    "level": ("Level", bounds.LEVEL),
    "speed": ("Speed in feet", bounds.SPEED),
    "save": ("A save", bounds.BONUS),
    "survival": ("The Survival bonus", bounds.BONUS),
    "animal": ("The Animal bonus", bounds.BONUS),
    "perception": ("The Perception bonus", bounds.BONUS),
    "load": ("A load, in pounds,", bounds.LOAD),
    "carries": ("Water carried, in gallons,", bounds.GALLONS_CARRIED),
}


@dataclass(frozen=True)
class Stats:
    """What is said of a member. None leaves a thing as it is, or as the race has it."""

    name: str | None = None
    con: int | None = None
    max_hp: int | None = None
    level: int | None = None
    wis: int | None = None
    race: str | None = None
    size: str | None = None
    speed: float | None = None
    save: int | None = None
    survival: int | None = None
    animal: int | None = None
    _: KW_ONLY
    hp: int | None = None
    carries: float | None = None
    perception: int | None = None
    load: float | None = None
    traits: tuple[str, ...] | None = None  # ids, which are added to those that the member has
    spells: tuple[str, ...] | None = None
    own_units: bool = False  # speed, carries and load are as typed, in the party's units

    @property
    def given(self) -> list[str]:
        """The names of the stats that are said."""
        return [name for name, value in vars(self).items() if value is not None and name != "own_units"]

    def converted(self, units: Units) -> "Stats":
        """Return the stats in the game's units, given the party's."""
        units = units if self.own_units else IMPERIAL
        return replace(
            self,
            speed=self.speed and round(units.length.read(self.speed)),
            carries=self.carries and units.water.read(self.carries),
            load=self.load and units.food.read(self.load),
            own_units=False,
        )


def race_guesses(ctx: Context, stats: Stats) -> tuple[str, ...]:
    """Return the races that a near miss may be. With a size or a speed beside it, it is one's own."""
    if stats.race is None or stats.size is not None or stats.speed is not None:
        return ()
    return ctx.rules.race_names.read(stats.race).guesses


def _require_plain_race(ctx: Context, stats: Stats, typed: str) -> None:
    if guesses := race_guesses(ctx, stats):
        name = tidy_name(typed)
        raise Doubt(
            f"I do not know the race “{name}”. Did you mean {' or '.join(guesses[:3])}? "
            f"For a race of your own, give its size and speed too, or write: {name} (homebrew).",
            typed,
            [*guesses, f"{name} (homebrew)"],
            "race",
        )


def unknown_race(member: Member) -> Race:
    """Return what a member is taken for if the rules lack their race."""
    return Race(size="large") if member.is_animal else Race()


def _apply_race(ctx: Context, member: Member, typed: str) -> None:
    rules, plain = ctx.rules, unknown_race(member)
    old, race = rules.race(member.race) or plain, rules.race(typed) or plain
    supplies = rules.tables.supplies
    member.race = tidy_name(typed) if typed.strip() else ""
    member.size = race.size
    member.speed = rules.speed_of(race)
    usual = supplies.animal_carries if member.is_animal else supplies.person_carries
    member.carries = usual if race.carries is None else race.carries
    member.tags = tuple(sorted(set(member.tags).difference(old.traits).union(race.traits)))


def field_for(ctx: Context, stat: str) -> str:
    """Return the field of a member that holds a stat. Some editions' saves are numbers to reach."""
    return "save_target" if stat == "save" and ctx.rules.edition.save_target else stat


def _apply_numbers(ctx: Context, member: Member, stats: Stats) -> None:
    for key, (label, bound) in _NUMBERS.items():
        if (value := getattr(stats, key)) is None:
            continue
        if value not in bound:
            raise Refusal(f"{label} must be from {bound.least} to {bound.most:,}, not {value:g}.")
        if key == "con":
            change_con(member, value, ctx.rules)
        setattr(member, field_for(ctx, key), value)


def apply_stats(ctx: Context, member: Member, stats: Stats) -> None:
    stats = stats.converted(ctx.settings.units)
    if stats.race is not None:
        _require_plain_race(ctx, stats, stats.race)
        _apply_race(ctx, member, stats.race)
    if stats.speed and stats.speed > max(PLAYERS_TOP_SPEED, member.speed):
        require_gm(ctx, f"set a speed above {ctx.settings.units.length.show(PLAYERS_TOP_SPEED)}")
    _apply_numbers(ctx, member, stats)
    if stats.traits:
        member.tags = tuple(sorted({*member.tags, *stats.traits}))
    if stats.spells:
        member.spells = tuple(dict.fromkeys((*member.spells, *stats.spells)))[-bounds.MOST_SPELLS :]
    if stats.size is not None:
        member.size = find_id(stats.size, ctx.rules.tables.sizes, "size")
    if stats.hp is not None:
        least = death_threshold(member, ctx.rules)
        if not least <= stats.hp <= member.max_hp:
            raise Refusal(f"Current hp must be from {least} to {member.name}'s maximum, {member.max_hp}.")
        member.body.wounds = member.max_hp - stats.hp


def departed_namesake(ctx: Context, name: str) -> Member | None:
    return next((m for m in ctx.journey.departed if m.name.casefold() == name.casefold()), None)


def free_name(ctx: Context, typed: str, keeper: Member | None = None) -> str:
    name = tidy_name(typed)
    if is_reserved(name):
        raise Refusal(f"“{name}” means the whole party in commands. Choose another name.")
    if any(m.name.casefold() == name.casefold() and m is not keeper for m in ctx.journey.members):
        raise Refusal(f"The party already has a member called {name}. Use /party edit to change them.")
    if not ctx.by_gm and departed_namesake(ctx, name):
        raise Refusal(
            f"{name} has left the party, and their player can bring them back. Choose another name."
        )
    return name


def pack(ctx: Context, member: Member, sign: int) -> tuple[int, int]:
    """Before the journey begins, add a member's starting supplies to the pools, or take them out."""
    journey = ctx.journey
    if journey.begun:
        return 0, 0
    food, water = kit(ctx, member)
    journey.food.amount += max(sign * food, -journey.food.lasting)
    journey.water.amount += max(sign * water, -journey.water.lasting)
    return food, water


@contextmanager
def emitting_pool_changes(ctx: Context) -> Iterator[None]:
    """Emit an event for each pool that is changed meanwhile."""
    before = {supply: ctx.journey.pool(supply).amount for supply in SUPPLIES}
    yield
    for supply, was in before.items():
        if (amount := ctx.journey.pool(supply).amount) != was:
            ctx.emit(PoolSet(supply, was / WHOLE, amount / WHOLE))


def tag_names(ctx: Context, member: Member) -> list[str]:
    tags = ctx.rules.tags
    return [tags[tag].name for tag in member.tags if tag in tags]


def particulars(ctx: Context, member: Member, stats: Stats | None = None) -> Particulars:
    """Return what is said of a member, with how the race was taken if `stats` have just set one."""
    numbers = member.level, member.con, member.max_hp, member.speed
    said = Particulars(member.kind, member.size, member.race, *numbers, tag_names(ctx, member))
    if stats and stats.race and member.race:
        reading = ctx.rules.race_names.read(stats.race)
        if reading.id is None:
            said.assumed = [key for key in _SET_BY_RACE if getattr(stats, key) is None]
        elif words(stats.race) != words(reading.id):
            said.race_read_as = reading.id
    return said
