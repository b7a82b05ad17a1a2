"""Many trials, added up where they were played, so that only their sum leaves the worker."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from bot.odds.pools import PoolTrack
from bot.odds.scenario import Scenario
from bot.odds.trial import DEAD, Enough, Trial, imagine_some
from bot.rules.context.harm_model import COLLAPSED
from bot.rules.engine import Order
from bot.rules.facts import Cause, Supply

Aim = Callable[[Trial], bool]  # something that a party hopes for


def made_it(trial: Trial) -> bool:
    return trial.made_it


def nobody_dies(trial: Trial) -> bool:
    return DEAD not in trial.first


def nobody_collapses(trial: Trial) -> bool:
    return COLLAPSED not in trial.first


def nobody_is_lost(trial: Trial) -> bool:
    """Leaving someone behind hides their death, so it must not pass for saving them."""
    return nobody_dies(trial) and not trial.left_behind


def supplies_last(trial: Trial) -> bool:
    return not trial.ran_out


AIMS: tuple[Aim, ...] = made_it, nobody_dies, nobody_collapses, nobody_is_lost, supplies_last


@dataclass(slots=True)
class Tally:
    """What came of some journeys. It is the same however they were shared out among jobs."""

    runs: int = 0
    work: int = 0
    # A bit for each run, the first lowest, so that two tallies can be compared seed by seed.
    met: dict[Aim, int] = field(default_factory=lambda: dict.fromkeys(AIMS, 0))

    # In how many runs.
    standing: int = 0
    harmed: int = 0
    rescued: int = 0
    left_someone: int = 0
    left_behind: Counter[int] = field(default_factory=Counter)  # by member
    fates: Counter[tuple[int, int, Cause | None]] = field(default_factory=Counter)  # by member, worst, cause
    first_to_run_out: Counter[Supply] = field(default_factory=Counter)

    # A value for each run in which there was one.
    ends: list[int] = field(default_factory=list)
    arrivals: list[int] = field(default_factory=list)
    miles: list[float] = field(default_factory=list)
    encounters: list[float] = field(default_factory=list)
    first: defaultdict[int, list[int]] = field(default_factory=lambda: defaultdict(list))  # by fate
    ran_out: defaultdict[Supply, list[int]] = field(default_factory=lambda: defaultdict(list))
    pools: list[dict[Supply, PoolTrack]] = field(default_factory=list)

    @classmethod
    def of(cls, trials: Iterable[Trial]) -> "Tally":
        tally = cls()
        for trial in trials:
            tally._add(trial)
        return tally

    @classmethod
    def joined(cls, parts: Iterable["Tally"]) -> "Tally":
        """Return the tally of all these runs, in order."""
        whole = cls()
        for part in parts:
            whole._extend(part)
        return whole

    @property
    def work_each(self) -> float:
        return self.work / self.runs

    def _add(self, trial: Trial) -> None:
        for aim in AIMS:
            self.met[aim] |= aim(trial) << self.runs
        self.runs += 1
        self.work += round(trial.work)
        self.standing += trial.standing
        self.harmed += trial.harmed
        self.rescued += trial.rescued
        self.left_someone += bool(trial.left_behind)
        for member in trial.left_behind:
            self.left_behind[member] += 1
        for member, (fate, cause) in trial.fates.items():
            self.fates[member, fate, cause] += 1
        if trial.ran_out:
            self.first_to_run_out[next(iter(trial.ran_out))] += 1
        self.ends.append(trial.ended)
        if trial.arrived:
            self.arrivals.append(trial.ended)
        self.miles.append(trial.miles)
        self.encounters.append(trial.encounters)
        for fate, moment in trial.first.items():
            self.first[fate].append(moment)
        for supply, moment in trial.ran_out.items():
            self.ran_out[supply].append(moment)
        if trial.pools:
            self.pools.append(trial.pools)

    def _extend(self, later: "Tally") -> None:
        for aim in AIMS:
            self.met[aim] |= later.met[aim] << self.runs
        self.runs += later.runs
        self.work += later.work
        self.standing += later.standing
        self.harmed += later.harmed
        self.rescued += later.rescued
        self.left_someone += later.left_someone
        self.left_behind.update(later.left_behind)
        self.fates.update(later.fates)
        self.first_to_run_out.update(later.first_to_run_out)
        self.ends += later.ends
        self.arrivals += later.arrivals
        self.miles += later.miles
        self.encounters += later.encounters
        for fate, moments in later.first.items():
            self.first[fate] += moments
        for supply, moments in later.ran_out.items():
            self.ran_out[supply] += moments
        self.pools += later.pools


def tally_some(
    scenario: Scenario,
    numbers: range,
    work: float,
    plan: tuple[Order, ...] = (),
    tracked: int = 0,
    enough: Enough | None = None,
) -> Tally:
    """Add up these journeys, as far as so much work goes."""
    return Tally.of(imagine_some(scenario, numbers, work, plan, tracked, enough))
