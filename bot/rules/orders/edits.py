"""Changing what members are, what they carry, and who plays them."""

from dataclasses import dataclass, field, replace
from typing import ClassVar

from bot.rules.context import Context
from bot.rules.context.roster import choose, gm_once_begun, require_gm
from bot.rules.engine import Order, UndoKind
from bot.rules.events.members import Edited, Outfitted, RollModeSet
from bot.rules.orders.mounts import seat_riders, unseat_after_resizing
from bot.rules.orders.stats import (
    Stats,
    apply_stats,
    emitting_pool_changes,
    field_for,
    free_name,
    pack,
    particulars,
    tag_names,
)
from bot.rules.refusal import Refusal
from bot.rules.rulebook.gear import read_tags
from bot.rules.state import Member, RollMode, Seat
from bot.rules.survival.death import leave_ruling_to_gm
from bot.rules.words import listed


@dataclass(frozen=True)
class Edit(Order):
    """Change stats, the mount, or who plays a member."""

    label, gm_only = "edit members", False
    undo_kind: ClassVar[UndoKind] = "edit"
    who: str | None = None
    stats: Stats = field(default_factory=Stats)
    mount: str | None = None
    rolls: RollMode | None = None
    away: bool | None = None
    stand_in: int | None = None
    player: int | None = None

    def apply(self, ctx: Context) -> None:
        members, given = choose(ctx, self.who, dead_too=True), self.stats.given
        seating = (self.rolls, self.away, self.stand_in, self.player) != (None,) * 4
        if not (given or self.mount or seating):
            raise Refusal("Give at least one thing to change.")
        with emitting_pool_changes(ctx):
            for member in members:
                if given:
                    self._restate(ctx, member)
                if seating:
                    self._seat(ctx, member)
        if self.mount:
            seat_riders(ctx, members, self.mount)

    def loses(self, ctx: Context) -> str:
        """One member's numbers can be typed again, and so can several members' that were the same."""
        members = choose(ctx, self.who, dead_too=True)
        fields = [field_for(ctx, stat) for stat in self.stats.given]
        if any(len({getattr(member, name, None) for member in members}) > 1 for name in fields):
            names = listed([member.name for member in members])
            return f"{names} would all get these stats, in place of their own, which differ."
        return ""

    def _restate(self, ctx: Context, member: Member) -> None:
        stats, was = self.stats, replace(member)
        if stats.hp is not None or stats.max_hp is not None:
            leave_ruling_to_gm(ctx, member)
        pack(ctx, member, -1)
        if stats.name is not None:
            member.name = free_name(ctx, stats.name, member)
        apply_stats(ctx, member, stats)
        pack(ctx, member, +1)
        if (member.tags, member.carries) != (was.tags, was.carries):
            gm_once_begun(ctx, "change a race, with its traits, or the water carried")
        if member.load != was.load:
            gm_once_begun(ctx, "change a load")
        if member.size != was.size:
            gm_once_begun(ctx, "change a size")
        if member.speed > was.speed:
            gm_once_begun(ctx, "raise a speed")
        edited = Edited(member.id, member.name, particulars(ctx, member, stats))
        for key in ("wis", "save", "survival", "animal", "perception"):
            if (number := getattr(stats, key)) is not None:
                edited.numbers[key] = number
        edited.hp = None if stats.hp is None else member.hp
        edited.carries = None if stats.carries is None else member.carries
        edited.load = None if stats.load is None else member.load
        ctx.emit(edited)
        if member.size != was.size:
            unseat_after_resizing(ctx, member)

    def _seat(self, ctx: Context, member: Member) -> None:
        if self.player is not None:
            _hand_over(ctx, member, self.player)
        seat = ctx.party.seats.setdefault(member.id, Seat())
        if self.stand_in is not None:
            if not ctx.by_gm and seat.owner != ctx.user:
                raise Refusal(f"Only {member.name}'s own player or a GM can name a stand-in.")
            seat.stand_in = None if self.stand_in == seat.owner else self.stand_in
            ctx.emit_change(member, "stand-in" if seat.stand_in else "no-stand-in")
        if self.rolls is not None:
            seat.rolls = self.rolls
            ctx.journey.rolled_once.discard(member.id)
            ctx.emit(RollModeSet(member.id, member.name, self.rolls))
        if self.away is not None:
            seat.away = self.away
            if self.away:
                ctx.emit_change(member, "away-with-stand-in" if seat.stand_in else "away")
            else:
                ctx.emit_change(member, "back")


def _hand_over(ctx: Context, member: Member, player: int) -> None:
    """Give a member to a player. The last player's stand-in, absence and roll mode do not go with them."""
    require_gm(ctx, "give a character to another player")
    if member.kind == "hireling":
        member.kind = "character"
    seat = ctx.party.seats.get(member.id)
    if seat is None or seat.owner != player:
        ctx.party.seats[member.id] = Seat(player)
        ctx.journey.rolled_once.discard(member.id)
    ctx.emit_change(member, "new-player")


class Reseat(Edit):
    """An edit of who plays a member and nothing else, which undo leaves alone."""

    undo_kind = "aside"


@dataclass(frozen=True)
class Outfit(Order):
    """Give or take gear and traits, each a list."""

    label, undo_kind, gm_only = "change gear", "edit", False
    who: str | None = None
    add: str | None = None
    remove: str | None = None

    def apply(self, ctx: Context) -> None:
        added, removed = self._tags(ctx, self.add), self._tags(ctx, self.remove)
        if not added and not removed:
            raise Refusal("Name the gear or trait to add or remove.")
        if (added | removed) & ctx.rules.tables.traits.keys():
            gm_once_begun(ctx, "change traits")
        for member in choose(ctx, self.who):
            member.tags = tuple(sorted((set(member.tags) | added) - removed))
            ctx.emit(Outfitted(member.id, member.name, tag_names(ctx, member)))

    @staticmethod
    def _tags(ctx: Context, typed: str | None) -> set[str]:
        return read_tags(typed or "", ctx.rules.tags)
