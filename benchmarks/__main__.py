"""Measure Hardtack, as a real process on a loopback Discord. Keep $TMPDIR on a real disk."""

import argparse
import asyncio
import gc
import sys
import time
from collections.abc import Callable, Coroutine
from functools import partial

from benchmarks import (
    commands,
    encounters,
    engine,
    map_travel,
    neighbours,
    pictures,
    scale,
    steady,
    ticks,
    trips,
    upload_costs,
)
from benchmarks.report import Report
from benchmarks.sizes import CHECK, FULL, QUICK

Section = Callable[..., Coroutine[None, None, None]]

SECTIONS: dict[str, Section] = {
    "commands": commands.measure,
    "trips": trips.measure,
    "steady": steady.measure,
    "tick": ticks.measure_one,
    "engine": engine.measure,
    "map": map_travel.measure,
    "pictures": pictures.measure,
    "odds": steady.measure_during_odds,
    "tables": encounters.measure,
    "uploads": upload_costs.measure,
    "neighbours": neighbours.measure,
    "database": scale.measure_database,
    "burst": ticks.measure_burst,
    "memory": scale.measure_memory,
}
WITH_CASES = ("commands", "uploads", "neighbours")


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="section", help=f"any of: {', '.join(SECTIONS)}")
    parser.add_argument(
        "--case", metavar="TEXT", help="only the commands, uploads or hostile loads with this in their names"
    )
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--check", action="store_true", help="exit with status 1 if a target is missed")
    size.add_argument("--full", action="store_true", help="the same at full size, which takes over an hour")
    size.add_argument("--quick", action="store_true", help="too few samples to trust, to see that it runs")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - SECTIONS.keys():
        parser.error(f"there is no section {unknown.pop()}; choose from {', '.join(SECTIONS)}")
    if arguments.case and not set(arguments.sections) <= set(WITH_CASES):
        parser.error(f"--case is for these sections: {', '.join(WITH_CASES)}")
    return arguments


def main() -> None:
    arguments, report = _arguments(), Report()
    sizes = FULL if arguments.full else QUICK if arguments.quick else CHECK
    chosen = [SECTIONS[name] for name in arguments.sections or SECTIONS]
    if arguments.case:
        chosen = [
            partial(SECTIONS[name], matching=arguments.case) for name in arguments.sections or ["commands"]
        ]
    # A collection here would delay the stamp on a reply. The sections collect between their samples.
    gc.disable()
    gc.freeze()
    for section in chosen:
        started = time.perf_counter()
        asyncio.run(section(sizes, report))
        gc.collect()
        print(f"  ({time.perf_counter() - started:,.0f} s)")
    print("\nMissed:" if report.missed else "\nEvery target was met.", *report.missed, sep="\n  ")
    sys.exit(bool(report.missed) and (arguments.check or arguments.full))


if __name__ == "__main__":
    main()
