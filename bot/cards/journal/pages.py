"""The journal a page at a time, and one card's details."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.cards import controls
from bot.cards.card import GAP, Button, Card, escape
from bot.cards.control import ControlId
from bot.cards.journal.timeline import (
    Passage,
    Timed,
    events_in,
    events_of,
    passages,
    with_times,
    worth_telling,
)
from bot.cards.journey.prompts import open_checks
from bot.cards.paging import PAGE_LINES, lines_on_a_phone, paged, paginate
from bot.cards.phrases import terrain_name
from bot.cards.words.digest import fit
from bot.cards.words.narration import narrate, span_weather, supplies_used
from bot.cards.words.rolls import environment_line
from bot.play.record import PartyRecord
from bot.rules.clock import day_of, how_long
from bot.rules.context import Context
from bot.rules.events.journey import EnvironmentRolled, TimePassed
from bot.rules.refusal import Refusal
from bot.rules.units import Units
from bot.rules.words import listed
from bot.store.rows import Batch, Row

MOST_TOLD_IN_FULL = 1800  # characters of one passage. Beyond that it is summed up


def page(record: PartyRecord, ctx: Context, part: Batch, days: int, turned: int, latest: bool) -> Card:
    """Return as much as fits, back from the newest entry. `days`, unless 0, keeps only that one's first few.

    A passage that is too long for one page has several, and `turned` counts back from its last.
    """
    lines: list[str] = []
    earlier = controls.journal(part.rows[-1].number) if part.more else None
    after_this = earlier
    for passage in _with_their_answers(_newest_first(part.rows, days, ctx.by_gm)):
        heading, *told = _block(passage, ctx.units)
        if lines and lines_on_a_phone([heading, *told, GAP, *lines]) > PAGE_LINES:
            earlier = after_this
            break
        pages = paginate(told, PAGE_LINES - lines_on_a_phone([heading]))
        if not lines:
            pages = pages[: max(1, len(pages) - turned)]
        lines = [heading, pages[-1], GAP, *lines]
        if len(pages) > 1:
            earlier = controls.journal(part.rows[0].number + 1, days, turned + 1)
            break
        after_this = _page_before(passage)
    text = "\n".join(filter(None, lines[:-1])) or "There is nothing to tell here."
    card = Card(f"{escape(record.party.name)} · journal", text)
    if earlier:
        card.buttons.append(Button("Earlier", earlier))
    if not latest:
        card.buttons.append(Button("Latest", controls.journal(0)))
    return card


def _page_before(passage: Passage) -> ControlId:
    number = passage.row.number
    return controls.journal(number + 1, passage.index) if passage.index else controls.journal(number)


def _newest_first(rows: list[Row], days: int, gm: bool) -> Iterator[Passage]:
    for row in worth_telling(rows):
        yield from reversed(passages(row, gm)[: days if days and row is rows[0] else None])


def _with_their_answers(newest_first: Iterator[Passage]) -> Iterator[Passage]:
    """Put rolls under the heading of the order that called for them, as its card does."""
    later = next(newest_first, None)
    if later is None:
        return
    for passage in newest_first:
        if _carries_on(passage, later):
            later = replace(passage, story=passage.story + later.story)
        else:
            yield later
            later = passage
    yield later


def _carries_on(first: Passage, second: Passage) -> bool:
    asked, answer = first.row, second.row
    return (
        answer.undo_kind == "answer"
        and (asked.card == answer.card or asked.undo_kind == "answer")
        and (day_of(first.start), asked.undone) == (day_of(second.start), answer.undone)
    )


def _block(passage: Passage, units: Units) -> list[str]:
    events = events_in(passage.story)
    story = [each for each in passage.story if not isinstance(each.event, EnvironmentRolled)]
    tell = partial(_moment, units=units)
    lines = with_times(story, tell) if any(isinstance(e, TimePassed) for e in events) else tell(story)
    if sum(map(len, lines)) > MOST_TOLD_IN_FULL:
        lines = fit(events, units, whole_in="The journal's file")
    if rolls := [event for event in events if isinstance(event, EnvironmentRolled)]:
        lines.insert(0, environment_line(rolls))
    return [f"__{passage.heading(units.dates)}__", *lines]


def _moment(moment: list[Timed], units: Units) -> list[str]:
    """Return what happened at one time, and then how the time after it was spent."""
    events = events_in(moment)
    lines = narrate([event for event in events if not isinstance(event, TimePassed)], units, full=True)
    return lines + [_span(event, units) for event in events if isinstance(event, TimePassed)]


def _span(span: TimePassed, units: Units) -> str:
    doing = f"{span.activity.capitalize()} {how_long(span.end - span.start)}"
    if span.miles:
        doing += f", {units.distance.show(span.miles)}"
    if span.hexes:
        doing += f", reached {listed(span.hexes, 12)}"
    parts = [doing, escape(terrain_name(span.terrain, span.road)), span_weather(span, units)]
    return " · ".join(filter(None, [*parts, supplies_used([span], units)]))


def details(record: PartyRecord, ctx: Context, rows: list[Row], card: int, index: int) -> Card:
    events = [event for row in rows for event in events_of(row, ctx.by_gm)]
    waiting = open_checks(ctx) if card == record.versions.open_card else []
    lines = narrate(events, ctx.units, full=True, waiting=waiting)
    if not lines:
        raise Refusal("There is nothing more on that card. Its party may have been disbanded.")
    title = "Details (undone)" if any(row.undone for row in rows) else "Details"
    return paged(title, lines, controls.details(card), index)
