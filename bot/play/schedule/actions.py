"""Unattended play: ticks, reminders and deadlines."""

from dataclasses import dataclass

from bot.play.action import ActionScope, AdminAction
from bot.play.events import Reminded, ScheduleChanged, ScheduleSet, Step, TickHeld, TickLate
from bot.play.holds import why_held
from bot.play.record import HeldTicks, PartyRecord, Schedule
from bot.play.schedule.timetable import read_timetable
from bot.play.schedule.when import read_when
from bot.rules.context import Context
from bot.rules.engine import Order
from bot.rules.orders.answers import MissDeadline
from bot.rules.orders.courses import FollowTheVote
from bot.rules.orders.travel import Advance, GoOn
from bot.rules.refusal import Refusal
from bot.rules.travel.courses.following import fit_to_the_map
from bot.rules.travel.courses.votes import drop_blocked_votes, needs_a_course, tally

LATE_AFTER = 5 * 60
HELD_TICK, REMINDER = "held tick", "reminder"  # stored with their entries, and never shown
NO_SCHEDULE = "This party has no schedule. Set one with /travel schedule."


class NothingDue(Exception):
    """Another process, or a user, got there first."""


@dataclass(frozen=True)
class SetSchedule(AdminAction):
    """Start a schedule, or change the parts of one that are given."""

    label = "set the schedule"
    at: str | None = None
    zone: str | None = None
    days: str | None = None
    step: Step | None = None

    def arrange(self, scope: ActionScope) -> None:
        record, now = scope.record, scope.now
        if (schedule := record.schedule) is None:
            if not (self.at and (self.zone or read_when(self.at).zone)):
                raise Refusal(
                    "A new schedule needs both at and timezone, such as at:18:00 timezone:Europe/London."
                )
            timetable = read_timetable(self.at, self.zone, self.days, now)
            schedule = record.schedule = Schedule(timetable, "period", timetable.next_tick(now))
            record.asked_at = now
        elif (
            timetable := schedule.timetable.changed(self.at, self.zone, self.days, now)
        ) != schedule.timetable:
            schedule.timetable, schedule.next_tick = timetable, timetable.next_tick(now)
            record.asked_at = now  # or the new days could put an open check's deadline in the past
        schedule.step = self.step or schedule.step
        scope.ctx.emit(ScheduleSet(schedule.step, schedule.timetable, schedule.paused))


@dataclass(frozen=True)
class ClearSchedule(AdminAction):
    label = "clear the schedule"

    def arrange(self, scope: ActionScope) -> None:
        if scope.record.schedule is None:
            raise Refusal(NO_SCHEDULE)
        scope.record.schedule = None
        scope.ctx.emit(ScheduleChanged("cleared"))

    def loses(self, ctx: Context) -> str:
        return "The schedule's times and days would be lost. /travel pause stops it and keeps them."


@dataclass(frozen=True)
class Pause(AdminAction):
    label = "pause the schedule"

    def arrange(self, scope: ActionScope) -> None:
        schedule = scope.record.schedule
        if schedule is None or schedule.paused:
            raise Refusal("The schedule is already paused." if schedule else NO_SCHEDULE)
        schedule.paused = True
        scope.ctx.emit(ScheduleChanged("paused"))


@dataclass(frozen=True)
class Resume(AdminAction):
    """End a pause, and restart a clock that stopped for the GM."""

    label = "resume the journey"

    def arrange(self, scope: ActionScope) -> Order | None:
        schedule, journey = scope.record.schedule, scope.ctx.journey
        if schedule and schedule.paused:
            schedule.paused, schedule.next_tick = False, schedule.timetable.next_tick(scope.now)
            scope.ctx.emit(ScheduleChanged("resumed"))
            if journey.waiting:
                return None
        elif journey.stop is None:
            raise Refusal("Nothing is paused or stopped." if schedule else NO_SCHEDULE)
        elif schedule:
            scope.ctx.emit(ScheduleChanged("resumed"))
        return GoOn() if journey.stop else None


@dataclass(frozen=True)
class AllowForDelay(AdminAction):
    """Start the deadline again, since the card that asks for the checks has only now been posted."""

    label = "card delayed"

    def arrange(self, scope: ActionScope) -> None:
        scope.silent = True
        restart_deadline(scope.record, scope.now)


def restart_deadline(record: PartyRecord, now: int) -> None:
    if record.deadline is None:
        return
    halfway = now + (record.deadline - record.asked_at) // 2
    record.asked_at = now
    # A tick rolls for the silent, so none may come until they have had half the time that was theirs.
    if (schedule := record.schedule) and schedule.next_tick <= halfway:
        schedule.next_tick = schedule.timetable.next_tick(halfway)


@dataclass(frozen=True)
class Due(AdminAction):
    """Do the one thing that is due: the deadline before the tick, and the reminder only if neither is."""

    label = "tick"

    def arrange(self, scope: ActionScope) -> Order | None:
        record, now = scope.record, scope.now
        deadline, tick, reminder = record.deadline, record.next_tick, record.reminder
        tick_due = tick is not None and tick <= now
        if deadline is not None and deadline <= now:
            if record.schedule and tick_due and _vote_comes_next(scope.ctx):
                # The rest of the march is this tick. Another at once would leave no time to vote.
                record.schedule.next_tick = record.schedule.timetable.next_tick(now)
            else:
                scope.label = "deadline"
            return MissDeadline(tick_due)
        if record.schedule and tick_due:
            return self._tick(scope, record.schedule)
        if reminder is None or reminder > now:
            raise NothingDue
        record.reminded, scope.nudge, scope.label = True, True, REMINDER
        scope.ctx.emit(Reminded())
        return None

    @staticmethod
    def _tick(scope: ActionScope, schedule: Schedule) -> Order | None:
        late_by = scope.now - schedule.next_tick
        schedule.next_tick = schedule.timetable.next_tick(scope.now)  # missed ticks are not made up
        fit_to_the_map(scope.ctx)
        drop_blocked_votes(scope.ctx)
        told, scope.record.held_for = scope.record.held_for, why_held(scope.ctx)
        if hold := scope.record.held_for:
            scope.label, scope.silent, scope.nudge = HELD_TICK, hold == told, True
            scope.ctx.emit(TickHeld(hold, _count_held_tick(scope)))
            return None
        scope.record.held_ticks = None
        if late_by > LATE_AFTER:
            scope.ctx.emit(TickLate(late_by))
        advance = Advance(until="camp" if schedule.step == "day" else None, unattended=True)
        return FollowTheVote(advance) if needs_a_course(scope.ctx) else advance


def _vote_comes_next(ctx: Context) -> bool:
    """Return whether the party will need a vote once the order in hand is carried out."""
    course, task = ctx.journey.course, ctx.journey.task
    if course and task:
        return course.kind == "direction" and task.until == "arrival"
    return needs_a_course(ctx) and not tally(ctx)


def _count_held_tick(scope: ActionScope) -> int:
    """Return how many ticks this hold has lasted. They share an entry until there is news."""
    record, versions = scope.record, scope.record.versions
    held = record.held_ticks
    # Not "if it is the latest entry": a secret one would then show as a break in the count.
    if scope.silent and held and held.entry >= max(versions.ordered, versions.asked):
        scope.revises = held.entry
    else:
        held = record.held_ticks = HeldTicks(versions.entry + 1, 0)
    held.times += 1
    return held.times
