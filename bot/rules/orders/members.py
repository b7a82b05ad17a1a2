"""Joining and leaving the party."""

import re
from dataclasses import dataclass, replace

from bot.rules.bounds import MOST_MEMBERS
from bot.rules.context import Context
from bot.rules.context.roster import choose
from bot.rules.engine import Order
from bot.rules.events.journey import SuppliesBrought
from bot.rules.events.members import Joined
from bot.rules.orders.mounts import take_free_mounts, take_free_seats
from bot.rules.orders.stats import (
    Stats,
    apply_stats,
    departed_namesake,
    emitting_pool_changes,
    free_name,
    pack,
    particulars,
)
from bot.rules.refusal import Refusal
from bot.rules.rulebook.schema.creatures import Race
from bot.rules.state import WHOLE, Kind, Member, Seat
from bot.rules.survival.death import leave_ruling_to_gm
from bot.rules.survival.ordeals import set_clock
from bot.rules.words import LONGEST_NAME, listed, tidy_name, words

# A player may bring this many living characters, so that nobody can take every place. A GM can add more.
MOST_OWN_CHARACTERS = 4


@dataclass(frozen=True)
class Recruit:
    stats: Stats
    kind: Kind | None = None
    count: int = 1
    player: int | None = None
    numbered: bool = False  # even if there is only one


@dataclass(frozen=True)
class Enlist(Order):
    """Add members. A player can add only characters of their own."""

    label, undo_kind, gm_only = "add members", "edit", False
    recruits: tuple[Recruit, ...]

    def apply(self, ctx: Context) -> None:
        if not ctx.by_gm:
            self._require_own(ctx)
        total = len(ctx.journey.members) + sum(recruit.count for recruit in self.recruits)
        if total > MOST_MEMBERS:
            raise Refusal(f"A party can have at most {MOST_MEMBERS} members, and that would make {total}.")
        added = [self._add(ctx, recruit, name) for recruit in self.recruits for name in _names(ctx, recruit)]
        packs = [pack(ctx, member, +1) for member in added]
        if not ctx.journey.begun:
            food, water = map(sum, zip(*packs, strict=True))
            days = ctx.rules.tables.supplies.starting_food_days
            ctx.emit(SuppliesBrought(days, food / WHOLE, water / WHOLE))
        # New mounts go to whoever is on foot, and newcomers take any mounts that are free.
        take_free_mounts(ctx, ctx.living.members if any(m.kind == "mount" for m in added) else added)
        take_free_seats(ctx, added)

    def _require_own(self, ctx: Context) -> None:
        if not ctx.settings.open_to_join:
            raise Refusal("This party is closed to new members. A GM can add you with /party add.")
        if any(r.player != ctx.user or r.kind != "character" or r.count > 1 for r in self.recruits):
            raise Refusal(
                "Only a GM of this channel's party can add members for others. Add your own with /party join."
            )
        own = [member for member in ctx.living.members if _is_own(ctx, member) and member.kind == "character"]
        if len(own) + len(self.recruits) > MOST_OWN_CHARACTERS:
            raise Refusal(
                f"A player can bring {MOST_OWN_CHARACTERS} characters. A GM can add more with /party add."
            )

    def _add(self, ctx: Context, recruit: Recruit, name: str) -> Member:
        member = departed_namesake(ctx, name)
        returning = member is not None and not ctx.by_gm and _is_own(ctx, member)
        if member is None or not returning:
            _require_no_fresh_start(ctx)
            member = self._new_member(ctx, recruit, name)
        journey = ctx.journey
        journey.departed = [other for other in journey.departed if other.name.casefold() != name.casefold()]
        for id in ctx.rules.efforts:  # a newcomer shares the day that the others have had
            clock = max((other.body.clocks.get(id, 0) for other in journey.members), default=0)
            if clock > member.body.clocks.get(id, 0):
                set_clock(member, ctx.rules.ordeals[id], clock)
        journey.members.append(member)
        said = particulars(ctx, member, None if returning else recruit.stats)
        ctx.emit(Joined(member.id, member.name, said, returning))
        return member

    @staticmethod
    def _new_member(ctx: Context, recruit: Recruit, name: str) -> Member:
        party, stats = ctx.party, recruit.stats
        if stats.con is None or stats.max_hp is None:
            raise Refusal(f"{name} needs a Con score and hit points.")
        race = stats.race or ""
        if not race and recruit.kind in (None, "mount", "pack"):
            race = _animal_in_name(ctx, name)
        animal = (ctx.rules.race(race) or Race()).animal
        kind = recruit.kind or ("pack" if animal else "character" if recruit.player else "hireling")
        party.last_member += 1
        member = Member(party.last_member, free_name(ctx, name), stats.con, stats.max_hp, kind)
        apply_stats(ctx, member, replace(stats, race=race))
        if recruit.player:
            party.seats[member.id] = Seat(recruit.player, rolls="once" if kind == "character" else "never")
        return member


def _require_no_fresh_start(ctx: Context) -> None:
    """On the road, a player cannot shed what the journey has done by bringing a new character."""
    if ctx.by_gm or not ctx.journey.begun:
        return
    for member in ctx.journey.members_and_departed:
        if _is_own(ctx, member) and member.kind == "character" and not member.body.dead:
            back = "" if member in ctx.journey.members else " To bring them back, /party join with that name."
            raise Refusal(
                f"You already play {member.name} on this journey, so only a GM can give you another "
                f"character, with /party add.{back}"
            )


def _animal_in_name(ctx: Context, name: str) -> str:
    """Return the animal that a name's last word names: "Old Mule 2" is a mule, but not "Mule driver"."""
    last = next((word for word in reversed(words(name)) if not word.isdecimal()), "")
    reading = ctx.rules.race_names.read(last)
    if reading.id and not reading.corrected and ctx.rules.tables.races[reading.id].animal:
        return reading.id
    return ""


def _names(ctx: Context, recruit: Recruit) -> list[str]:
    """Return the recruit's name, numbered on from any namesakes if there are several."""
    name = tidy_name(recruit.stats.name or "")
    if recruit.count == 1 and not recruit.numbered:
        return [name]
    stem = name[: LONGEST_NAME - 4].rstrip()
    taken = [
        re.fullmatch(rf"{re.escape(stem)} (\d{{1,3}})", m.name, re.IGNORECASE) for m in ctx.journey.members
    ]
    first = max((int(match[1]) for match in taken if match), default=0) + 1
    return [f"{stem} {number}" for number in range(first, first + recruit.count)]


@dataclass(frozen=True)
class Remove(Order):
    """Take members out. On the road, one whom their own player removes can only return as they were."""

    label, gm_only = "remove members", False
    who: str | None = None

    def apply(self, ctx: Context) -> None:
        journey = ctx.journey
        with emitting_pool_changes(ctx):
            for member in choose(ctx, self.who, dead_too=True):
                if not ctx.by_gm:
                    _require_free_to_leave(ctx, member)
                pack(ctx, member, -1)
                journey.strike_off({member.id})
                if journey.begun and not ctx.by_gm:
                    _remember(ctx, member)
                ctx.emit_change(member, "left")

    def loses(self, ctx: Context) -> str:
        if ctx.by_gm:  # who can undo it
            return ""
        names = listed([member.name for member in choose(ctx, self.who, dead_too=True)])
        back = "can come back only as they are now" if ctx.journey.begun else "lose their stats and gear"
        return f"{names} would leave the party, and {back}."


def _require_free_to_leave(ctx: Context, member: Member) -> None:
    if not _is_own(ctx, member):
        raise Refusal(f"Only {member.name}'s own player or a GM can remove them.")
    leave_ruling_to_gm(ctx, member)
    if member.body.scenes:
        raise Refusal(f"{member.name} is in the water or without air. A GM must first use /survival rescue.")
    if any(check.member == member.id for check in ctx.journey.checks):
        raise Refusal(f"{member.name} has a check to roll first. Use /check.")


def _is_own(ctx: Context, member: Member) -> bool:
    seat = ctx.party.seats.get(member.id)
    return seat is not None and seat.owner == ctx.user


def _remember(ctx: Context, member: Member) -> None:
    """Keep each player's latest few departed characters."""
    journey = ctx.journey
    member.mount = None
    own = [other for other in journey.departed if _is_own(ctx, other)]
    others = [other for other in journey.departed if not _is_own(ctx, other)]
    journey.departed = [*others, *[*own, member][-MOST_OWN_CHARACTERS:]][-MOST_MEMBERS:]
