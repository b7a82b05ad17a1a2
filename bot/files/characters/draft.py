"""From the sheets in a file to members of a party: who is new, who is updated, and what must be asked."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import Any

from bot.files.characters.sheet import ROSTER, STATS, Reading, Sheet
from bot.files.characters.talents import armours, known_talents
from bot.files.decoding import tidy
from bot.play.preview import require_as_shown
from bot.rules.context import Context
from bot.rules.context.roster import choose
from bot.rules.engine import Order
from bot.rules.numbers import whole_number
from bot.rules.orders.edits import Edit, Outfit
from bot.rules.orders.members import Enlist, Recruit
from bot.rules.orders.stats import Stats, race_guesses
from bot.rules.refusal import Refusal
from bot.rules.state import Kind, Member, Seat
from bot.rules.words import LONGEST_NAME, listed, words

KINDS: dict[Kind, tuple[str, ...]] = {
    "character": ("character", "pc", "player", "player character", "hero", "adventurer"),
    "hireling": ("hireling", "npc", "henchman", "follower", "retainer", "sidekick", "guide", "porter"),
    "mount": ("mount", "steed", "riding animal"),
    "pack": ("pack", "pack animal", "animal", "beast", "beast of burden"),
}
NUMBERS = ("con", "max_hp", "hp", "level", "wis", "speed", "save", "survival", "perception")
_HOMEBREW = " (homebrew)"
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


def _kind(typed: str) -> Kind | None:
    said = " ".join(words(typed)).removesuffix("s")
    return next((kind for kind, names in KINDS.items() if said in names), None)


def _size(ctx: Context, typed: str) -> str | None:
    """Return the size that a word or its start names, as M does medium."""
    sizes, said = ctx.rules.tables.sizes, typed.lower()
    return said if said in sizes else next((size for size in sizes if said and size.startswith(said)), None)


def _stats(ctx: Context, sheet: Sheet) -> Stats:
    numbers = {field: getattr(sheet, field) for field in NUMBERS}
    return Stats(race=sheet.race or None, size=_size(ctx, sheet.size), **numbers)


@dataclass(frozen=True, slots=True)
class Gap:
    """A value that the file does not settle. One that is not `needed` may be left blank, for `otherwise`."""

    row: int
    field: str
    reason: str
    needed: bool
    otherwise: str = "the usual"
    choices: tuple[str, ...] = ()  # what it may be, unless it is a number

    @property
    def id(self) -> str:
        return f"{self.row}-{self.field}"

    @property
    def label(self) -> str:
        return STATS[self.field].label if self.field in STATS else self.field.capitalize()


@dataclass(slots=True)
class DraftEntry:
    """A sheet, with the names of the members that it stands for."""

    sheet: Sheet
    names: list[str]


@dataclass(slots=True)
class Draft:
    """An import of characters that has been read and not yet applied.

    `shown` is whom it would update when it was previewed: by name, each one's id and player.
    """

    source: str
    entries: list[DraftEntry]
    player: int | None
    shown: dict[str, tuple[int, int | None]]
    unread: list[str]

    @classmethod
    def of(cls, reading: Reading, ctx: Context, player: int | None) -> "Draft":
        """Return the draft of a file, or refuse at once what its sender may not import."""
        if not ctx.by_gm and player not in (None, ctx.user):
            raise Refusal("Only a GM of this channel's party can import a character for someone else.")
        sheets, player = reading.sheets, player if ctx.by_gm else ctx.user
        if player and (total := sum(sheet.count for sheet in sheets)) > 1:
            raise Refusal(
                f"That file has {total} members, and a player's import is one character. "
                + ("Leave out the player option." if ctx.by_gm else "A GM can import a whole roster.")
            )
        if reading.source != ROSTER:
            sheets = [_exported(ctx, sheet) for sheet in sheets]
        return cls(reading.source, _numbered(sheets), player, {}, reading.unread)

    def as_of(self, ctx: Context) -> "Draft":
        """Return the draft for a preview of the party as it is now."""
        for member in self.known(ctx).values():
            choose(ctx, member.name, dead_too=True)
        return replace(self, shown=self._updated(ctx))

    def _updated(self, ctx: Context) -> dict[str, tuple[int, int | None]]:
        seats, known = ctx.party.seats, self.known(ctx)
        return {name: (member.id, seats.get(member.id, Seat()).owner) for name, member in known.items()}

    def require_as_shown(self, ctx: Context) -> None:
        """Refuse to update anyone whom the preview did not show as an update, or to add one whom it did."""
        names = {name for entry in self.entries for name in entry.names}  # some may have been left out since
        require_as_shown({name: who for name, who in self.shown.items() if name in names}, self._updated(ctx))

    def known(self, ctx: Context) -> dict[str, Member]:
        """Return the members whom the import would update, by their names in it."""
        names = [name for entry in self.entries for name in entry.names]
        members = {tidy(member.name).casefold(): member for member in ctx.journey.members}
        # Spreadsheets curl the apostrophes that are typed into them.
        spoken_for = {name.casefold() for name in names}
        alike = {key.translate(_STRAIGHT): m for key, m in members.items() if key not in spoken_for}
        found = {
            n: members.get(n.casefold()) or alike.pop(n.casefold().translate(_STRAIGHT), None) for n in names
        }
        return {name: member for name, member in found.items() if member}

    def gaps(self, ctx: Context) -> list[Gap]:
        """Return what must be asked. A member who is updated keeps whatever the file does not give."""
        known, gaps = self.known(ctx), []
        asked: set[str] = set()  # the doubtful races, each of which is asked about once
        for row, entry in enumerate(self.entries):
            sheet, new = entry.sheet, not known.keys() >= set(entry.names)
            if not entry.names:
                continue
            otherwise = "the usual" if new else "no change"
            for field in NUMBERS:
                needed, reason = new and field in ("con", "max_hp"), sheet.doubts.get(field)
                if field in sheet.likely:
                    gaps.append(Gap(row, field, sheet.doubts[field], False, str(sheet.likely[field])))
                # A roster's other doubts are blank cells, which is how an update leaves a number alone.
                elif getattr(sheet, field) is None and (needed or (reason and self.source != ROSTER)):
                    gaps.append(Gap(row, field, reason or "the file does not give it", needed, otherwise))
            if new and sheet.kind and not _kind(sheet.kind):
                reason = f"“{sheet.kind[:20]}” is none of {listed([*KINDS])}"
                gaps.append(Gap(row, "kind", reason, True, choices=tuple(KINDS)))
            if sheet.race not in asked and (guesses := self._race_guesses(ctx, entry, known)):
                asked.add(sheet.race)
                reason = f"“{sheet.race[:20]}” may be {' or '.join(guesses[:3])}"
                gaps.append(Gap(row, "race", reason, False, "a race of your own", guesses))
            reason, sizes = sheet.doubts.get("size"), tuple(ctx.rules.tables.sizes)
            if sheet.size and not _size(ctx, sheet.size):
                reason = f"“{sheet.size[:20]}” is none of {listed([*sizes])}"
            if reason:
                gaps.append(Gap(row, "size", reason, False, otherwise, sizes))
        return gaps

    def _race_guesses(self, ctx: Context, entry: DraftEntry, known: dict[str, Member]) -> tuple[str, ...]:
        """Return the races that an entry's may be, if it is a near miss and anyone would be given it."""
        stats = _stats(ctx, entry.sheet)
        given = (self._update(ctx, known[n], stats).stats if n in known else stats for n in entry.names)
        return race_guesses(ctx, stats) if any(each.race for each in given) else ()

    def _rows_settled_by(self, ctx: Context, gap: Gap) -> list[int]:
        if gap.field != "race":
            return [gap.row]
        race, known = self.entries[gap.row].sheet.race, self.known(ctx)
        return [
            row
            for row, entry in enumerate(self.entries)
            if entry.sheet.race == race and self._race_guesses(ctx, entry, known)
        ]

    def fill(self, ctx: Context, answers: dict[str, str]) -> None:
        """Take a form's answers, by the ids of their gaps: all of them, or none if one is wrong."""
        sheets = [entry.sheet for entry in self.entries]
        for gap in self.gaps(ctx):
            if gap.id in answers:
                for row in self._rows_settled_by(ctx, gap):
                    sheets[row] = _answered(ctx, sheets[row], gap, answers[gap.id])
        for entry, sheet in zip(self.entries, sheets, strict=True):
            entry.sheet = sheet

    def skip_gaps(self, ctx: Context) -> None:
        """Leave out the members who lack something that is needed."""
        rows = {gap.row for gap in self.gaps(ctx) if gap.needed}
        for row in rows:
            self.entries[row].names = []

    def apply(self, ctx: Context) -> None:
        """Update some members and add others. Each part checks who may do it."""
        if gaps := self.gaps(ctx):
            raise Refusal(
                f"{gaps[0].label} of {self.entries[gaps[0].row].sheet.name} is still to be filled in."
            )
        known, edits, recruits = self.known(ctx), [], []
        worn: dict[str, tuple[str, ...]] = {}
        for entry in self.entries:
            sheet = entry.sheet
            talents = known_talents(sheet.talents, ctx.rules)
            stats = replace(_stats(ctx, sheet), traits=talents.traits or None, spells=talents.spells or None)
            if talents.armour is not None:
                worn |= dict.fromkeys(entry.names, talents.armour)
            for name in entry.names:
                if member := known.get(name):
                    edits.append(self._update(ctx, member, stats))
                else:
                    kind = _kind(sheet.kind) or ("character" if self.player else None)
                    recruits.append(Recruit(replace(stats, name=name), kind, player=self.player))
        if not (edits or recruits):
            raise Refusal("That leaves nobody to import.")
        for edit in edits:
            edit.apply(ctx)
        if recruits:
            Enlist(tuple(recruits)).apply(ctx)
        for name, member in self.known(ctx).items():
            if name in worn:
                _dress(ctx, member, set(worn[name]))

    def _update(self, ctx: Context, member: Member, stats: Stats) -> Edit:
        if ctx.journey.begun and not ctx.by_gm:
            # These are now for a GM alone, and a player cannot leave the size out of an export.
            stats = replace(stats, race=None, traits=None, size=stats.size if self.source == ROSTER else None)
            stats = replace(stats, speed=stats.speed and min(stats.speed, member.speed))
        if (stats.race or "").casefold() == member.race.casefold():  # setting a race resets all that it sets
            stats = replace(stats, race=None)
        return Edit(member.name, replace(stats, name=member.name), player=self.player if ctx.by_gm else None)


def _dress(ctx: Context, member: Member, armour: set[str]) -> None:
    had = armours(ctx.rules).intersection(member.tags)
    if had != armour:
        Outfit(member.name, ", ".join(armour), ", ".join(had - armour)).apply(ctx)


def _exported(ctx: Context, sheet: Sheet) -> Sheet:
    sheet = replace(sheet, kind="character")
    if not ctx.rules.edition.save_target:
        return sheet
    doubts = {field: reason for field, reason in sheet.doubts.items() if field != "save"}
    uncounted = [*sheet.uncounted, "the save (a bonus, and this edition needs a number to reach)"]
    return replace(sheet, save=None, doubts=doubts, uncounted=uncounted)


def _numbered(sheets: list[Sheet]) -> list[DraftEntry]:
    """Number namesakes from 1, so that the same file finds the same members when it comes again."""
    totals = Counter(sheet.name.casefold() for sheet in sheets for _ in range(sheet.count))
    taken, entries = set(totals), []
    for sheet in sheets:
        names = [sheet.name]
        if totals[sheet.name.casefold()] > 1:
            numbered = (f"{sheet.name[: LONGEST_NAME - 4].rstrip()} {number}" for number in count(1))
            names = list(islice((name for name in numbered if name.casefold() not in taken), sheet.count))
            taken.update(name.casefold() for name in names)
        entries.append(DraftEntry(sheet, names))
    return entries


def _answered(ctx: Context, sheet: Sheet, gap: Gap, typed: str) -> Sheet:
    what, value = f"{gap.label} of {sheet.name}", dict[str, Any]()
    if gap.field == "race":
        value["race"] = typed or sheet.race[: LONGEST_NAME - len(_HOMEBREW)] + _HOMEBREW
    elif gap.choices:
        if (typed or gap.needed) and not (_kind(typed) if gap.field == "kind" else _size(ctx, typed)):
            raise Refusal(f"{what} must be one of {listed([*gap.choices], 20)}.")
        value[gap.field] = typed
    elif typed or gap.needed:
        stat = STATS[gap.field]
        number = whole_number(typed, what, signed=stat.bound.least < 0)
        if number not in stat.bound:
            raise Refusal(f"{what} must be from {stat.bound.least} to {stat.bound.most:,}, not {number}.")
        value[gap.field] = number
    elif gap.field in sheet.likely:
        value[gap.field] = sheet.likely[gap.field]
    likely = {field: number for field, number in sheet.likely.items() if field != gap.field}
    doubts = {field: reason for field, reason in sheet.doubts.items() if field != gap.field}
    return replace(sheet, doubts=doubts, likely=likely, **value)


@dataclass(frozen=True)
class ImportMembers(Order):
    """Apply a draft, all or nothing."""

    label, undo_kind, gm_only = "import members", "edit", False
    draft: Draft

    def apply(self, ctx: Context) -> None:
        self.draft.require_as_shown(ctx)
        self.draft.apply(ctx)
