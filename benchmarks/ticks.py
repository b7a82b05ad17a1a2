"""Scheduled ticks: one at a time, and a burst of them against Discord's rate limit."""

import asyncio
import math
import time
from collections.abc import Mapping
from statistics import median
from typing import NamedTuple

from benchmarks.parties import LARGE, SCHEDULE, SMALL
from benchmarks.report import Report, ms, p99
from benchmarks.rig import Rig, WrongResult, floor_bot, rigged
from benchmarks.sizes import Sizes
from benchmarks.steady import play_while
from benchmarks.steps import Table, slash
from loopback.exchange import DEADLINE_SECONDS, Unanswered

POSTS_A_SECOND = 50
LEAST_SHARE, MOST_REFUSED, MOST_P99 = 0.9, 0.01, 10
# Some thirty commands a second: enough for a p99, without being a second burst.
BURST_GAP_SECONDS = 0.025
AFTERNOON = "12:00 to 16:00"  # what the first tick travels
# Any order makes the bot look at when its party is next due. This one posts nothing.
NUDGE = slash("weather set", temperature=60, day="300").says("300")


async def fall_due(table: Table, lead: float, delays: Mapping[int, int]) -> float:
    """Return, by `perf_counter`, a whole second that is `lead` off. Each channel ticks so long after it."""
    assert delays[table.channel] == 0, "The bot hears only of this table's tick, so none may come sooner."
    moment = math.ceil(time.time() + lead)
    table.rig.records.bring_ticks_to({channel: moment + delay for channel, delay in delays.items()})
    await table.play(NUDGE)
    return moment - time.time() + time.perf_counter()


class Posted(NamedTuple):
    channel: int
    late: float
    text: str


def posted(rig: Rig, start: float, delays: Mapping[int, int]) -> list[Posted]:
    """Return the first card that has come in each of the channels that `fall_due` was given."""
    requests = reversed(rig.discord.traffic.requests)
    first = {each.channel: each.at for each in requests if each.posted and each.channel in delays}
    return [
        Posted(channel, at - start - delays[channel], rig.discord.world.history(channel)[0].text)
        for channel, at in first.items()
    ]


async def measure_one(sizes: Sizes, report: Report) -> None:
    """Time a tick from its second to its card. It follows an idle spell, and so does the floor's command."""
    report.section("One tick against the floor")
    for party in (SMALL, LARGE):
        async with rigged() as rig, floor_bot() as floor:
            await party.gather(table := Table(rig, rig.channels[0]))
            await table.play(SCHEDULE)
            start, posts = rig.records.rows(table.channel), rig.discord.traffic.post_times
            rig.discord.rest.nonce_seconds = 0  # each sample's card has the number of the one before
            seconds, floors = [], []
            for _ in range(1 + sizes.ticks):
                rig.records.put_back({table.channel: start})
                posts.clear()
                due = await fall_due(table, 0.3, {table.channel: 0})
                await rig.discord.until(posts.__len__)
                if AFTERNOON not in (card := rig.discord.world.history(table.channel)[-1].text):
                    raise WrongResult(f"The tick should have travelled the afternoon, and posted: {card}")
                seconds.append(posts[0] - due)
                await asyncio.sleep(0.4)
                floors.append(await floor.time())
        report.medians(party.name, seconds[1:], floors[1:])


async def measure_burst(sizes: Sizes, report: Report) -> None:
    """Have many parties fall due in one second, while one more plays on."""
    report.section(f"{sizes.burst:,} parties due at once, at {POSTS_A_SECOND} posts a second")
    async with rigged(channels=sizes.burst + 1, rate_limit=POSTS_A_SECOND) as rig:
        playing, *scheduled = rig.channels
        await SMALL.gather(table := Table(rig, playing))
        await SMALL.gather(first := Table(rig, scheduled[0]))
        await first.play(SCHEDULE)
        rig.records.copy(rig.records.rows(first.channel), rig.guilds(scheduled[1:]))
        idle = await play_while(table, lambda times: len(times) < sizes.steady, BURST_GAP_SECONDS)
        rig.discord.forget()

        traffic = rig.discord.traffic
        traffic.statuses.clear()
        due = await fall_due(first, 1 + sizes.burst / 2000, dict.fromkeys(scheduled, 0))
        await asyncio.sleep(due - time.perf_counter())
        give_up = due + 30 + 3 * sizes.burst / POSTS_A_SECOND
        try:
            busy = await play_while(
                table,
                lambda _: len(traffic.post_times) < sizes.burst and time.perf_counter() < give_up,
                BURST_GAP_SECONDS,
            )
        except Unanswered as error:
            report.row("Slowest command", "unanswered", str(error), f"≤ {DEADLINE_SECONDS} s", met=False)
            return
        await asyncio.sleep(1)  # for any card that would come twice
        ticks = rig.records.ticks()
        once = sum(ticks.get(each) == len(rig.discord.world.history(each)) == 1 for each in scheduled)

    share = len(traffic.post_times) / (max(traffic.post_times, default=give_up) - due) / POSTS_A_SECOND
    refused = traffic.statuses[429] / max(1, traffic.statuses.total())
    report.row("Ticked and posted exactly once", f"{once:,}", "", f"{sizes.burst:,}", once == sizes.burst)
    report.row("Share of the limit used", f"{share:.1%}", "", f"≥ {LEAST_SHARE:.0%}", share >= LEAST_SHARE)
    report.row("Requests answered 429", f"{refused:.2%}", "", f"< {MOST_REFUSED:.0%}", refused < MOST_REFUSED)
    report.row("Slowest command", ms(max(busy)), "", f"≤ {DEADLINE_SECONDS} s", max(busy) <= DEADLINE_SECONDS)
    detail = f"{ms(p99(busy))} against {ms(median(idle))}, n={len(busy):,}"
    report.ratio("Commands' p99, against the idle median", p99(busy) / median(idle), detail, MOST_P99)
