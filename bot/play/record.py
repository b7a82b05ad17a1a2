"""The stored document: a party, with what the bot needs to run it in a channel."""

from dataclasses import dataclass, field, fields
from typing import Annotated, Final, Literal

from pydantic import Field, InstanceOf

from bot.play.events import Step
from bot.play.holds import Hold
from bot.play.schedule.timetable import Timetable
from bot.play.world import PartyWorld
from bot.rules.bounds import Natural, RealTime
from bot.rules.context import Context
from bot.rules.context.seasons import follow_calendar
from bot.rules.context.view import public_view
from bot.rules.dice import KeyedDice, NoDice
from bot.rules.events import StoredEvent, seen_by
from bot.rules.state import Party

FORMAT: Final = 2
UNDO_LEVELS = 50  # of the GM's orders and ticks. Players' orders between them do not count
PLAYERS_STEPS_IN_A_ROW = 10  # more than this are undone along with the step before them
USUAL_DEADLINE = 24 * 3600

Version = Literal["asked", "moved", "ordered"]
StepBy = Literal["gm", "player"]


@dataclass(slots=True)
class ButtonVersions:
    """Numbers of journal entries. They only grow, whatever is undone.

    A button carries the `entry` at which it was drawn, and is stale once its own version has passed that.
    So players who roll together do not void each other, but the second of two Advance clicks is refused.
    """

    entry: int
    open_card: int = 0  # the entry that began the card which is waiting for answers
    shown: int = 0  # the latest posting of that card, which is the copy that answers update
    asked: int = 0  # the latest call for checks or a ruling
    moved: int = 0  # the latest march or undo
    ordered: int = 0  # the latest step of undo, taken or taken back

    def outdate_all(self) -> None:
        """Make every button stale that was drawn before the entry now being written."""
        self.asked = self.moved = self.ordered = self.entry + 1


@dataclass(slots=True)
class Schedule:
    timetable: Timetable
    step: Step
    next_tick: RealTime
    paused: bool = False


@dataclass(slots=True)
class HeldTicks:
    """The latest ticks to be held for one cause, and the one journal entry that counts them."""

    entry: int
    times: Natural


@dataclass(slots=True)
class PartyRecord:
    format: Literal[2]
    party: Party
    versions: ButtonVersions
    open_events: list[StoredEvent] = field(default_factory=list)  # on the card that is waiting for answers
    undo_steps: list[StepBy] = field(default_factory=list)  # whose each step is that undo can take back
    replacements: Natural = 0  # how many times a save has replaced the party
    schedule: Schedule | None = None
    asked_at: int = 0  # the real time from which the open checks' deadline runs
    reminded: bool = False
    held_for: Hold | None = None  # the cause of holding the schedule that its GMs were last told
    held_ticks: HeldTicks | None = None
    refused_posts: str | None = None  # why the channel refused a card, until a GM has been told
    warned: dict[str, int] = field(default_factory=dict)  # each warning in force, and the card that gave it
    names: dict[int, str] = field(default_factory=dict)  # users' display names, as they were last seen
    # Stored apart, and put here by `enter`.
    world: Annotated[InstanceOf[PartyWorld], Field(exclude=True)] = field(
        default_factory=PartyWorld, compare=False
    )

    def enter(self, world: PartyWorld) -> None:
        """Put the party in its world, which another party may have changed since this one last acted."""
        self.world = world
        follow_calendar(self.party, world.index.calendar)

    def context(self, user: int | None = None) -> Context:
        ctx, world = Context(self.party, KeyedDice(self.party.seed), user), self.world
        ctx.world, ctx.parts, ctx.discovered_by_others = world.index, world.parts, world.discovered_by_others
        return ctx

    def public(self) -> "PublicRecord":
        view = PublicRecord(**{part.name: getattr(self, part.name) for part in fields(self)})
        view.party, view.open_events = public_view(self.party), seen_by(self.open_events, gm=False)
        view.world = self.world.public()
        return view

    def add_undo_step(self, by: StepBy) -> None:
        steps = self.undo_steps
        steps.append(by)
        if steps.count("gm") > UNDO_LEVELS:
            del steps[: steps.index("gm") + 1]

    @property
    def has_room_for_a_players_step(self) -> bool:
        return self.undo_steps[-PLAYERS_STEPS_IN_A_ROW:].count("player") < PLAYERS_STEPS_IN_A_ROW

    @property
    def users(self) -> set[int]:
        return {*self.party.gms, *(user for seat in self.party.seats.values() for user in seat.users)}

    @property
    def rollers(self) -> list[int]:
        """The users who are asked for the open checks."""
        checks = self.party.journey.checks
        return list(dict.fromkeys(user for check in checks for user in check.answered_by(self.party)))

    @property
    def next_tick(self) -> int | None:
        return self.schedule.next_tick if self.schedule and not self.schedule.paused else None

    @property
    def deadline(self) -> int | None:
        """When the open checks will be rolled automatically. Not while cards are failing to reach anyone."""
        allowed, schedule = self.party.settings.deadline, self.schedule
        if not self.party.journey.checks or (schedule and schedule.paused) or self.refused_posts:
            return None
        if schedule is None:
            return self.asked_at + allowed if allowed else None
        return min(schedule.timetable.deadline(self.asked_at, allowed or USUAL_DEADLINE), schedule.next_tick)

    @property
    def reminder(self) -> int | None:
        """When the silent will be reminded: halfway, and on a day when the game runs if there is one."""
        if self.reminded or (deadline := self.deadline) is None:
            return None
        if self.schedule:
            half = (self.party.settings.deadline or USUAL_DEADLINE) // 2
            if (moment := self.schedule.timetable.deadline(self.asked_at, half)) < deadline:
                return moment
        return (self.asked_at + deadline) // 2

    @property
    def due_at(self) -> int | None:
        return min(filter(None, (self.next_tick, self.reminder or self.deadline)), default=None)


class PublicRecord(PartyRecord):
    """A record as anyone may see it. It shares state with the real one, and is only for reading."""

    __slots__ = ()

    def context(self, user: int | None = None) -> Context:
        ctx = Context(self.party, NoDice(), user)
        ctx.world = self.world.index
        return ctx
