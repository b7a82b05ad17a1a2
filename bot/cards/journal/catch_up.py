"""What one user missed: how things stand, and then the story of their characters and of the party."""

from collections import Counter
from itertools import chain, groupby

from bot.cards import controls
from bot.cards.card import GAP, Card, escape, together
from bot.cards.journal.timeline import Timed, by_day, events_in, timed, with_times, worth_telling
from bot.cards.journey.status import conditions
from bot.cards.journey.supplies import pool_lines
from bot.cards.journey.travel import progress
from bot.cards.paging import paged
from bot.cards.phrases import cause_name, hit_points, terrain_name
from bot.cards.words.narration import narrate, span_weather
from bot.play import events as running
from bot.play.look_ahead import look_ahead
from bot.play.record import PartyRecord
from bot.play.schedule.actions import HELD_TICK
from bot.rules.clock import DAY, day_of, how_long
from bot.rules.context import Context
from bot.rules.context.roster import played_by
from bot.rules.events import Event, MemberEvent, journey
from bot.rules.events.exploring import VoteClosed
from bot.rules.events.journey import Arrived, HazardStruck, HazardTakenBack, TimePassed
from bot.rules.events.members import Became, Harmed, Joined, Protected, Revived, Rolled
from bot.rules.state import Member
from bot.rules.units import Units
from bot.rules.words import counted, listed
from bot.store.rows import Batch, Row

DAYS_IN_FULL = 7  # of those with something to tell

# What is told of anyone. The first are told however long ago they were.
_LASTING = ("died", "left")
_GRAVE = (*_LASTING, "collapsed", "back-up", "dying", "drowned", "spared")
_NOT_NEWS = (
    TimePassed,
    Protected,
    journey.EnvironmentRolled,
    journey.SkinsFilled,
    journey.FallOrdered,  # whoever fell has an event of their own
    journey.SuppliesBrought,
    VoteClosed,  # the hexes reached tell the same
    running.ScheduleChanged,
    running.TickLate,
    running.Undone,
)


def catch_up(record: PartyRecord, ctx: Context, missed: Batch, index: int) -> Card:
    units = ctx.units
    own = {id for id, seat in record.party.seats.items() if ctx.user in seat.users}
    story = _what_stands(missed.rows[::-1], ctx.by_gm)
    days = by_day(story)
    eventful = [at for at, day in enumerate(days) if _has_news(day, own)]
    first_in_full = eventful[-DAYS_IN_FULL] if len(eventful) > DAYS_IN_FULL else 0
    lines = []
    if missed.more:
        lines += [GAP, "*This goes back as far as it can. `/travel journal` has what came before.*"]
    if earlier := list(chain(*days[:first_in_full])):
        lines += _in_short(earlier, own, units)
    for has_news, run in groupby(days[first_in_full:], lambda day: _has_news(day, own)):
        if has_news:
            lines += [line for day in run for line in _in_full(day, own, units)]
        elif spans := [each for each in chain(*run) if isinstance(each.event, TimePassed)]:
            lines += _heading(spans, units)
    opening = _how_things_stand(record, ctx, story[0].at if story else ctx.journey.now, _miles(story))
    lines = lines or [GAP, "You have missed nothing."]
    return paged("While you were away", opening + lines, controls.catchup(), index)


def _what_stands(rows: list[Row], gm: bool) -> list[Timed]:
    """Return the story without what was undone, taken back with a hazard, or replaced by an import."""
    story: list[Timed] = []
    for row in worth_telling(rows):
        if row.undone or row.label == HELD_TICK:
            continue
        for each in timed(row, gm):
            if isinstance(each.event, running.PartyImported):
                story.clear()
            if not (isinstance(each.event, HazardTakenBack) and _take_back_hazard(story)):
                story.append(each)
    return story


def _take_back_hazard(story: list[Timed]) -> bool:
    """Remove the latest hazard and what followed it. Return False if it struck before the story began."""
    struck = [at for at, each in enumerate(story) if isinstance(each.event, HazardStruck)]
    start = struck[-1] if struck else 0
    story[start:] = [each for each in story[start:] if each.row.undo_kind in ("edit", "aside")]
    return bool(struck)


def _how_things_stand(record: PartyRecord, ctx: Context, since: int, miles: float) -> list[str]:
    members = played_by(record.party, ctx.user)
    lines = [escape(ctx.dates.stretch(since, ctx.journey.now))]
    if miles:
        lines.append(f"The party has covered **{ctx.units.distance.show(miles)}**.")
    lines += [progress(ctx), *together([(member.name, _health(ctx, member)) for member in members])]
    if ctx.living.members:
        lines += pool_lines(ctx, look_ahead(record))
    if any(check.member == member.id for check in ctx.journey.checks for member in members):
        lines.append("⏳ You have a check to roll: use `/check`.")
    return lines


def _health(ctx: Context, member: Member) -> str:
    if member.body.dead:
        return "is dead."
    parts = [f"is at {hit_points(member, ctx.rules)}"]
    if subdual := sum(ctx.harm.health(member).subdual.values()):
        parts.append(f"with {subdual} subdual")
    return escape(", ".join([*parts, *conditions(ctx, member)])) + "."


def _miles(story: list[Timed]) -> float:
    return sum(each.event.miles for each in story if isinstance(each.event, TimePassed))


def _heading(story: list[Timed], units: Units, note: str = "") -> list[str]:
    """Return a heading with the days, and where the party went or else what it did instead."""
    spans = [each.event for each in story if isinstance(each.event, TimePassed)]
    # A night's camp belongs to the day before it, but a longer one adds its days.
    first, last = day_of(story[0].at), day_of(max([story[-1].at, *(span.end - DAY for span in spans)]))
    title = escape(units.dates.heading(first, last))
    moving = [span for span in spans if span.miles]
    terrains = dict.fromkeys(terrain_name(span.terrain, span.road) for span in moving or spans)
    parts = [f"__{title}{note}__", escape(listed(list(terrains), 3))]
    if moving:
        parts.append(units.distance.show(_miles(story)))
    else:
        parts += dict.fromkeys(span.activity for span in spans if span.activity != "sheltering")
    if sheltered := [span for span in spans if span.activity == "sheltering"]:
        hours = how_long(sum(span.end - span.start for span in sheltered))
        parts.append(f"sheltered for {hours} ({span_weather(sheltered[0], units)})")
    return [GAP, " · ".join(filter(None, parts))]


def _is_news(event: Event, own: set[int]) -> bool:
    if isinstance(event, _NOT_NEWS):
        return False
    if not isinstance(event, MemberEvent) or event.member in own:
        return True
    return isinstance(event, Joined | Revived) or (isinstance(event, Became) and event.what in _GRAVE)


def _has_news(day: list[Timed], own: set[int]) -> bool:
    return any(_is_news(each.event, own) for each in day)


def _in_full(day: list[Timed], own: set[int], units: Units) -> list[str]:
    def tell(moment: list[Timed]) -> list[str]:
        # Entry by entry, or one order's harm would read as the result of another's roll.
        entries = groupby(moment, lambda each: each.row.number)
        return [line for _, entry in entries for line in narrate(events_in(entry), units, full=False)]

    return _heading(day, units) + with_times((each for each in day if _is_news(each.event, own)), tell)


def _is_milestone(event: Event) -> bool:
    if isinstance(event, Became):
        return event.what in _LASTING
    return isinstance(event, Arrived | Joined | Revived | running.PartyImported)


def _in_short(story: list[Timed], own: set[int], units: Units) -> list[str]:
    lines = _heading(story, units, ", in short")
    for day in by_day(each for each in story if _is_milestone(each.event)):
        told = narrate(events_in(day), units, full=False)
        lines += [f"{escape(units.dates.heading(day_of(day[0].at)))}: {line}" for line in told]
    events = events_in(story)
    if hazards := Counter(event.name for event in events if isinstance(event, HazardStruck)):
        names = [name if times == 1 else f"{name} ({times} times)" for name, times in hazards.most_common()]
        lines.append(f"⚠️ Hazards: {escape(' · '.join(names))}")
    for member in sorted(own):
        lines += _toll(
            [event for event in events if isinstance(event, MemberEvent) and event.member == member]
        )
    return lines


def _toll(events: list[MemberEvent]) -> list[str]:
    """Return a line that adds up one member's rolls and harm, if they had any."""
    parts = []
    if rolls := [event.passed for event in events if isinstance(event, Rolled)]:
        parts.append(f"rolled {counted(len(rolls), 'check')} and failed {rolls.count(False) or 'none'}")
    harm: Counter[str] = Counter()
    for event in events:
        if isinstance(event, Harmed):
            kind = "subdual" if event.subdual else "damage"
            harm[f"{kind} ({cause_name(event.cause).lower()})"] += event.points
    if harm:
        parts.append(f"took {listed([f'{points:,} {kind}' for kind, points in harm.most_common()], 6)}")
    if collapses := sum(isinstance(event, Became) and event.what == "collapsed" for event in events):
        parts.append("collapsed" if collapses == 1 else f"collapsed {collapses} times")
    return [f"**{escape(events[-1].name)}** {escape('; '.join(parts))}"] if parts else []
