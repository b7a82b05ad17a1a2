"""Cards of the schedule."""

from bot.cards.card import Card, escape
from bot.cards.journey.next_steps import clock_lines
from bot.cards.journey.travel import draw
from bot.play.entries import CardContent
from bot.play.record import PartyRecord
from bot.play.schedule.actions import NO_SCHEDULE
from bot.rules.context import Context
from bot.rules.refusal import Refusal


def _next_ticks(record: PartyRecord) -> list[str]:
    schedule = record.schedule
    if schedule is None or schedule.paused:
        return []
    ticks = [schedule.next_tick, *schedule.timetable.upcoming(schedule.next_tick, 2)]
    return ["The next ticks, in your own time:", *(f"<t:{tick}:F>" for tick in ticks)]


def present_schedule(content: CardContent) -> str:
    return draw(content, _next_ticks(content.record)).dump()


def schedule_card(record: PartyRecord, ctx: Context) -> Card:
    if record.schedule is None:
        raise Refusal(NO_SCHEDULE)
    lines = [f"One {record.schedule.step} {escape(record.schedule.timetable.describe())}."]
    return Card(
        f"{escape(record.party.name)} · schedule",
        "\n".join(lines + _next_ticks(record) + clock_lines(record, ctx)),
    )
