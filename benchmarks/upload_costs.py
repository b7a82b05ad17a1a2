"""The processor time and memory that each of the costliest uploads takes, from the command to its answer."""

from dataclasses import dataclass

from benchmarks.cases import ROSTER
from benchmarks.encounters import FILE
from benchmarks.parties import SMALL
from benchmarks.report import Report, brief, chosen, megabytes
from benchmarks.rig import rigged
from benchmarks.sizes import Sizes
from benchmarks.steps import PATIENCE_SECONDS, Table, slash
from benchmarks.uploads.calendars import calendars
from benchmarks.uploads.maps import maps
from benchmarks.uploads.party_files import party_files
from benchmarks.uploads.tables import tables
from benchmarks.uploads.worlds import worlds
from benchmarks.usage import Meter, Usage
from benchmarks.worst_parties import HARRIED, gather_crowd
from bot.workers import OverLimit

MOST_SECONDS, MOST_BYTES = 2, 300e6


@dataclass(frozen=True, slots=True)
class Cost:
    usage: Usage
    answer: str

    @property
    def seconds(self) -> float:
        return self.usage.bot_seconds + self.usage.worker_seconds

    @property
    def size(self) -> int:
        return self.usage.bot_growth + self.usage.worker_peak

    @property
    def within_limits(self) -> bool:
        """A worker is ended at these same limits, which hides what it took. So that is a miss too."""
        return self.seconds <= MOST_SECONDS and self.size <= MOST_BYTES and OverLimit.WORDS not in self.answer


async def _export(table: Table, what: str) -> tuple[str, bytes]:
    message = (await table.time(slash("party export", what=what))).reply.message
    assert message
    (file,) = message.files.items()
    return file


async def costliest_files(ordinary: Table, worst: Table) -> dict[str, bytes]:
    """Return the files of a party that are made to be costly, and the largest that the bot itself writes."""
    files = party_files((await _export(ordinary, "party"))[1])
    for what in ("party", "roster", "rules"):
        name, data = await _export(worst, what)
        files[f"largest-{name}"] = data
    return files


async def cost_of(table: Table, command: str, name: str, data: bytes) -> Cost:
    await table.play(ROSTER, FILE)  # so that starting a worker, in either pool, is not counted
    meter = Meter(table.rig.process)
    exchange = slash(command, file=(name, data)).send(table)
    await table.discord.until(lambda: meter.read() and exchange.reply, PATIENCE_SECONDS)
    return Cost(meter.read(), (await exchange).text)


async def measure(sizes: Sizes, report: Report, matching: str = "") -> None:
    """Upload the files whose names contain `matching`, one at a time."""
    report.section("The costliest uploads")
    async with rigged(channels=2) as rig:
        await SMALL.gather(table := Table(rig, rig.channels[0]))
        await gather_crowd(worst := table.at(rig.channels[1]))
        await HARRIED.arrange(worst)
        by_command = {
            "party import": await costliest_files(table, worst) | worlds(),
            "map import": maps(),
            "encounter table": tables(),
            "calendar": calendars(),
        }
        files = {
            name: (command, name, data) for command, own in by_command.items() for name, data in own.items()
        }
        costs = []
        for name in chosen(files, matching):
            costs.append(cost := await cost_of(table, *files[name]))
            figure = f"{cost.seconds:.2f} s, {cost.size / 1e6:.0f} MB"
            target = f"≤ {MOST_SECONDS} s, {MOST_BYTES / 1e6:.0f} MB"
            report.row(name, figure, brief(cost.answer, 70), target, cost.within_limits)
    report.row(f"The most processor time, of {len(costs)}", f"{max(cost.seconds for cost in costs):.2f} s")
    report.row("The most in the bot's own process", f"{max(cost.usage.bot_seconds for cost in costs):.2f} s")
    report.row("The most memory", megabytes(max(cost.size for cost in costs)))
