"""The loads that hostile users put on the bot, and the count of what became of them.

Every load runs in every hostile server at once, each time in a channel and with a user of its own.
"""

import asyncio
import random
from collections import Counter
from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle
from statistics import median
from typing import Literal

from benchmarks.parties import JOURNAL, UNDO
from benchmarks.report import Report, brief, ms
from benchmarks.rig import Rig
from benchmarks.steps import Step, Table, slash
from benchmarks.ticks import posted
from benchmarks.upload_costs import costliest_files
from benchmarks.worst_parties import HARRIED, UNEASY, WorstParty, gather_crowd
from bot.workers import Busy, OverLimit
from loopback.exchange import Unanswered

SERVERS = 4  # enough to fill every worker that takes long orders
PAUSE_SECONDS = 1  # for each request that a user has just made, once all are answered
TICK_EVERY_SECONDS = 2  # in each server
LONGEST_SECONDS = 3600  # a request that is still waiting for a worker has not failed
AT_A_LIMIT = (OverLimit.WORDS, "too many checks")  # the answers to work that was begun and stopped
FULL_CARD = "as much as one card can tell"

Outcome = Literal["done", "stopped at a limit", "told to wait", "failed"]


@dataclass(frozen=True, slots=True)
class Load:
    """Steps that are taken over and over, so many at a time. With no party, it is the plain large one."""

    party: WorstParty | None
    steps: Sequence[Step] = ()
    at_once: int = 1


_ODDS = slash("travel odds").says(" odds")
UPLOADS, TICKS = "uploads", "heavy ticks"  # these two have no steps of their own
LOADS = {
    "forecasts": Load(
        UNEASY,
        (slash("survival supplies").says("· supplies"), slash("survival supplies", food=999_999).says("25%")),
    ),
    "long orders": Load(UNEASY, (slash("travel camp", hours=30 * 24, shelter="building").says("to day"),)),
    "full cards": Load(
        HARRIED,
        (
            slash("travel advance").says(FULL_CARD),
            JOURNAL,
            UNDO,
            slash("travel hazard", roll=1).says("Ash 0"),
            UNDO,
        ),
    ),
    # None of these waits for a worker, so they keep up their pace however busy the workers are.
    "quick orders": Load(
        HARRIED,
        (
            slash("survival fall", feet=10_000, who="all").says("death"),
            UNDO,
            slash("party status").says("40/40 hp"),
            slash("party export").says("whole party"),
        ),
    ),
    "odds of the largest party": Load(None, (_ODDS,), at_once=6),
    "odds under the worst rules": Load(HARRIED, (_ODDS,), at_once=6),
    UPLOADS: Load(HARRIED, at_once=7),
    TICKS: Load(HARRIED),
}


@dataclass(slots=True)
class Tally:
    """What became of one load's requests."""

    outcomes: Counter[Outcome] = field(default_factory=Counter)
    servers: set[int] = field(default_factory=set)  # in which the bot did the work
    seconds: list[float] = field(default_factory=list)  # of that work
    first_failure: str = ""

    def note(self, server: int, expect: str, answer: str, seconds: float) -> None:
        stopped = any(words in answer for words in AT_A_LIMIT)
        if any(words in answer for words in Busy.WORDS):
            self.outcomes["told to wait"] += 1
        elif stopped or expect in answer:
            self.outcomes["stopped at a limit" if stopped else "done"] += 1
            self.servers.add(server)
            self.seconds.append(seconds)
        else:
            self.fail(f"Expected {expect!r}, and got: {answer}")

    def fail(self, why: str) -> None:
        self.outcomes["failed"] += 1
        self.first_failure = self.first_failure or brief(why)

    def report(self, report: Report, name: str) -> None:
        """A load has run only if the bot did its work. A refusal that costs nothing is no load."""
        parts = [f"{count:,} {outcome}" for outcome, count in sorted(self.outcomes.items())]
        if self.seconds:
            parts.append(f"in {len(self.servers)} servers, {ms(median(self.seconds))} each")
        detail, ran = (
            f"{', '.join(parts)} {self.first_failure}",
            bool(self.seconds) and not self.first_failure,
        )
        report.row(name, f"{len(self.seconds):,} ran", detail, "some, none failing", ran)


def user_of(load: str, server: int) -> str:
    return f"{load} {server}"


async def make_party(crowd: Table, load: str) -> Table:
    """Return a load's party, made from the large one, with each server's user of that load as a GM."""
    (table,) = crowd.copies(1)
    for server in range(SERVERS):
        await table.play(slash("party gm", user=table.user(user_of(load, server))).says("GM: "))
    if worst := LOADS[load].party:
        await worst.arrange(table)
    return table


def imports(files: Mapping[str, bytes], server: int) -> list[Step]:
    """Return an import of each file, in an order of the server's own."""
    steps: list[Step] = [slash("party import", file=file) for file in files.items()]
    random.Random(server).shuffle(steps)
    return steps


async def request(table: Table, step: Step, tally: Tally) -> None:
    try:
        reply = await step.send(table).result(LONGEST_SECONDS)
    except Unanswered as error:
        tally.fail(str(error))
    else:
        tally.note(table.discord.world.guild_of(table.channel), step.expect, reply.text, reply.seconds)


async def keep_up(table: Table, steps: Iterable[Step], at_once: int, tally: Tally) -> None:
    """Be one hostile user, until cancelled."""
    upcoming = cycle(steps)
    while True:
        await asyncio.gather(*(request(table, next(upcoming), tally) for _ in range(at_once)))
        await asyncio.sleep(at_once * PAUSE_SECONDS)


@dataclass(slots=True)
class Hostile:
    """The users and schedules of all the hostile servers."""

    tallies: dict[str, Tally] = field(default_factory=dict)
    users: list[Callable[[], Coroutine[None, None, None]]] = field(default_factory=list)
    ticking: dict[int, int] = field(default_factory=dict)  # the second of the load in which a channel is due

    async def move_in(self, ordinary: Table, loads: Iterable[str], seconds: int) -> None:
        """Set the loads up. `ordinary` is only exported, as the stuff of some uploads."""
        world = ordinary.discord.world
        servers = [world.create_guild() for _ in range(SERVERS)]
        await gather_crowd(crowd := Table(ordinary.rig, world.create_channel()))
        for name in loads:
            load, party = LOADS[name], await make_party(crowd, name)
            tally = self.tallies[name] = Tally()
            files = await costliest_files(ordinary, party) if name == UPLOADS else {}
            for number, server in enumerate(servers):
                if name == TICKS:
                    due = range(0, seconds, TICK_EVERY_SECONDS)
                    channels = [table.channel for table in party.copies(len(due), server)]
                    self.ticking.update(zip(channels, due, strict=True))
                else:
                    (table,) = party.copies(1, server)
                    steps = [step.by(user_of(name, number)) for step in load.steps or imports(files, number)]
                    self.users.append(partial(keep_up, table, steps, load.at_once, tally))

    def awaits_an_answer(self, rig: Rig, start: float) -> bool:
        """Return whether some load has had no work done yet. After a failure, that no longer matters."""
        if any(tally.first_failure for tally in self.tallies.values()):
            return False
        return not all(
            posted(rig, start, self.ticking) if name == TICKS else tally.seconds
            for name, tally in self.tallies.items()
        )

    def count_ticks(self, rig: Rig, start: float) -> None:
        for post in posted(rig, start, self.ticking):
            self.tallies[TICKS].note(
                rig.discord.world.guild_of(post.channel), FULL_CARD, post.text, post.late
            )
