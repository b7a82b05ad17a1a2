"""The kill trial: SIGKILL a busy bot again and again, and then audit what it stored and posted.

python -m loopback.kills [--kills 200] [--seed 0]
"""

import argparse
import asyncio
import contextlib
import random
import sqlite3
import sys
import tempfile
from pathlib import Path

from bot.store.database import url_of
from loopback.audit import Audit
from loopback.crowd import Crowd
from loopback.ledger import Ledger
from loopback.process import BotProcess
from loopback.server import LoopbackDiscord

FAULT_CHANCE = 0.1
LONGEST_LIFE_SECONDS = 1.0
KILLED_WHILE_STARTING = 0.1


async def trial(file: Path, kills: int, seed: int = 0) -> Audit:
    """Run the trial on a new SQLite file."""
    dice, url = random.Random(seed), url_of(file)
    async with LoopbackDiscord() as discord, BotProcess(discord, url) as bot, Ledger(url) as ledger:
        # Discord remembers a nonce for minutes, and a slow machine's restart must not pass for an outage.
        discord.rest.nonce_seconds = float("inf")
        crowd = Crowd(discord, ledger, dice)
        await crowd.gather(parties=3)
        await crowd.gather_explorers()
        discord.faults.at_random(FAULT_CHANCE, seed=seed, replies=True)
        for kill in range(kills):
            if kill and dice.random() < KILLED_WHILE_STARTING:
                bot.spawn()
                await asyncio.sleep(dice.uniform(0, 3 * LONGEST_LIFE_SECONDS))
                await bot.kill()
                continue
            shut = crowd.upset_channels()
            if kill:
                await bot.start()
            async with crowd.playing(shut):
                await asyncio.sleep(dice.uniform(0, LONGEST_LIFE_SECONDS))
                await bot.kill()
        discord.faults.clear()
        crowd.open_channels()
        await bot.start()
        await crowd.settle()
        await bot.stop()
        audit = await crowd.audit()
    with contextlib.closing(sqlite3.connect(file)) as database:
        audit.problems += [line for (line,) in database.execute("PRAGMA integrity_check") if line != "ok"]
    if "Traceback" in bot.output:
        audit.problems.append(
            f"The bot logged an error:\n{bot.output[bot.output.index('Traceback') :][:4000]}"
        )
    audit.counts.update(kills=kills, faults=discord.faults.injected.total())
    return audit


def main() -> None:
    """Run the trial, and exit with status 1 if it finds anything wrong."""
    parser = argparse.ArgumentParser(prog="scripts/kill-trial", description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        audit = asyncio.run(trial(Path(folder, "trial.db"), arguments.kills, arguments.seed))
    summary = ", ".join(f"{count:,} {what}" for what, count in audit.counts.items())
    print(*audit.problems, summary, "Failed." if audit.problems else "Passed.", sep="\n")
    sys.exit(bool(audit.problems))


if __name__ == "__main__":
    main()
