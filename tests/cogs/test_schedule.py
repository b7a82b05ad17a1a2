"""Play-by-post, in virtual time. It starts on Thursday 1 January 2026 at midnight UTC."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import select

from bot.store.tables import journal
from loopback.audit import ticks_in
from tests.moments import when

pytestmark = pytest.mark.both_databases


async def wait_until(table, *moment):
    await table.wait(seconds=(datetime(*moment, tzinfo=UTC) - table.env.now()).total_seconds() + 1)


async def entries(table, labels):
    query = select(journal).where(journal.c.label.in_(labels)).order_by(journal.c.number)
    async with table.bot.store.read() as connection:
        return (await connection.execute(query)).all()


async def ticks(table, labels=("tick", "held tick")):
    """Return the label and real time of each tick in the journal."""
    return [(entry.label, datetime.fromtimestamp(entry.at, UTC)) for entry in await entries(table, labels)]


async def without_hazards(table, channel=None):
    async with table.rigged(channel) as record:
        record.party.settings.house = '{"travel": {"hazard_on": 0}}'


async def test_a_schedule_shows_its_next_ticks_and_moves_the_party_by_itself(table):
    await table.party("Mira")
    card = await table.do("travel schedule", at="6pm", timezone="london", days="weekdays")
    for day in (1, 2, 5):
        assert f"<t:{datetime(2026, 1, day, 18, tzinfo=UTC).timestamp():.0f}:F>" in card
    await wait_until(table, 2026, 1, 5, 18)
    assert when((await table.journey()).now) == "day 2 at 12:00"
    assert "Day 2, 08:00 to 12:00" in table.latest() and not table.latest().pings
    assert "at 18:00 on weekdays" in await table.do("travel schedule", by="Mira")


async def test_a_daily_schedule_says_its_local_time_and_keeps_it_in_summer(table):
    await table.party("Mira")
    card = await table.do("travel schedule", at="daily", timezone="London")
    assert "every day at 00:00 (Europe/London)" in card
    summer = int(datetime(2026, 7, 1, 12, tzinfo=UTC).timestamp())
    tick = (await table.record()).schedule.timetable.next_tick(summer)
    assert f"{datetime.fromtimestamp(tick, ZoneInfo('Europe/London')):%H:%M}" == "00:00"


async def test_a_step_of_a_day_at_an_interval(table):
    await table.party("Mira")
    await table.do("travel schedule", at="every 6h", timezone="UTC", step="day")
    await table.wait(hours=13)
    assert when((await table.journey()).now) == "day 2 at 16:00"


async def test_pause_resume_and_clear(table):
    await table.party("Mira")
    await table.refused("travel pause", "no schedule")
    await table.do("travel schedule", at="18.00", timezone="UTC")
    await table.do("travel pause")
    await table.wait(days=3)
    await table.do("travel resume")
    await table.wait(days=1)
    await table.confirm("travel schedule", clear=True)
    await table.wait(days=3)
    assert await ticks(table) == [("tick", datetime(2026, 1, 4, 18, tzinfo=UTC))]


async def test_an_unknown_zone_or_an_unreadable_time_is_refused_with_a_suggestion(table):
    await table.party()
    await table.refused("travel schedule", "Europe/London", at="18:00", timezone="Europe/Londn")
    await table.refused("travel schedule", "6pm", at="teatime", timezone="UTC")
    await table.refused("travel schedule", "both at and timezone", at="6pm")


@pytest.mark.parametrize(
    ("change", "result"),
    [
        ({"at": "19:00"}, ("day", "at 19:00 on weekdays (Europe/London)")),
        ({"at": "every 6h"}, ("day", "every 6 hours on weekdays (Europe/London)")),
        ({"timezone": "Tokyo"}, ("day", "at 18:00 on weekdays (Asia/Tokyo)")),
        ({"at": "19:00", "timezone": "Tokyo"}, ("day", "at 19:00 on weekdays (Asia/Tokyo)")),
        ({"days": "daily"}, ("day", "at 18:00 every day (Europe/London)")),
        ({"step": "period"}, ("period", "at 18:00 on weekdays (Europe/London)")),
    ],
    ids=lambda value: "+".join(value) if isinstance(value, dict) else "",
)
async def test_a_schedule_changes_only_in_what_is_given_and_stays_paused(table, change, result):
    await table.party("Mira")
    await table.do("travel schedule", at="18:00", timezone="Europe/London", days="weekdays", step="day")
    await table.do("travel pause")
    assert "/travel resume" in await table.do("travel schedule", **change)
    schedule = (await table.record()).schedule
    assert (schedule.step, schedule.timetable.describe()) == result and schedule.paused


async def test_a_running_interval_keeps_its_hours_when_its_step_or_days_change(table):
    await table.party("Mira")
    await table.do("travel schedule", at="every 10h", timezone="UTC")
    await table.wait(hours=3)
    await table.do("travel schedule", step="day")
    await table.do("travel schedule", days="weekdays")
    await table.refused("travel schedule", "cannot read", days="someday", step="period")
    await table.wait(hours=8)
    assert await ticks(table) == [("tick", datetime(2026, 1, 1, 10, tzinfo=UTC))]


async def test_one_reminder_and_then_a_marked_automatic_roll(table):
    await table.party("A", "B", "C", "Silent")
    await table.do("party settings", deadline="10 hours")
    card = await table.do("travel push", hours=9)
    assert "Rolled automatically <t:" in card
    for name in "ABC":
        await table.press(card, "Roll", by=name)
    posted = len(table.history())
    await table.wait(hours=9)
    (reminder,) = table.history()[posted:]
    assert reminder.pings == table.player("Silent").mention and "Roll" in reminder.buttons
    await table.wait(hours=48)
    (_, result) = table.history()[posted:]
    assert result.text.count("rolled automatically") == 1 and not (await table.journey()).checks


async def test_without_a_schedule_there_is_no_deadline_until_the_gm_sets_one(table):
    await table.party("Silent")
    await table.do("travel push", hours=9)
    await table.wait(days=10)
    await table.do("party settings", deadline="2h")
    await table.wait(hours=1)
    assert (await table.journey()).checks
    await table.wait(hours=2)
    assert not (await table.journey()).checks


async def test_a_friday_prompt_is_due_on_monday_and_a_stand_in_may_roll(table):
    await table.party("Mira")
    await table.do("party edit", by="Mira", stand_in=table.player("Oskar"))
    await table.do("travel schedule", at="21:00", timezone="Europe/London", days="weekdays")
    await wait_until(table, 2026, 1, 2, 21, 30)
    await table.do("travel push", hours=1)
    assert (await table.record()).deadline == datetime(2026, 1, 5, 21, tzinfo=UTC).timestamp()
    posted = len(table.history())
    await wait_until(table, 2026, 1, 4, 23, 59)
    assert len(table.history()) == posted
    await wait_until(table, 2026, 1, 5, 12)
    assert "✅ Mira" in await table.press(table.latest(), "Roll", by="Oskar")


async def test_a_silent_player_never_stalls_the_next_tick(table):
    await table.party("Silent", terrain="desert")
    await table.do("weather set", temperature=95, days=9)
    await table.do("travel schedule", at="9am, 6pm", timezone="UTC")
    await wait_until(table, 2026, 1, 1, 18)
    assert [label for label, _ in await ticks(table, ("tick", "reminder", "deadline"))] == [
        "tick",
        "reminder",
        "deadline",
        "tick",
    ]
    assert when((await table.journey()).now) == "day 1 at 16:00"


async def test_two_forum_posts_stay_apart_and_an_archived_one_gets_its_tick(table):
    forum = table.guild.create_forum_channel("games")
    posts = []
    for name, terrain in (("north", "hills"), ("south", "swamp")):
        with table.env.time_context():
            thread, _ = await table.bot.get_channel(forum.id).create_thread(name=name, content="Once…")
        posts.append(post := forum.threads[-1])
        await table.do("party create", channel=post, terrain=terrain)
        await table.do("party join", channel=post, name=name, con=10, hp=9)
        await table.do("travel schedule", channel=post, at="18:00", timezone="UTC")
    with table.env.time_context():
        await thread.edit(archived=True)
    await table.wait(days=1)
    assert "Hills" in table.latest(posts[0]) and "**9 miles**" in table.latest(posts[0])
    assert "Swamp" in table.latest(posts[1]) and "**6 miles**" in table.latest(posts[1])


@pytest.mark.parametrize(
    ("at", "local"),
    [("09:00", {"09:00"}), ("01:30", {"01:30", "02:30"})],
    ids=["ordinary", "skipped and repeated"],
)
async def test_a_london_tick_comes_once_a_day_across_both_clock_changes(table, at, local):
    await table.party("Mira")
    await without_hazards(table)
    await table.do("travel schedule", at=at, timezone="Europe/London")
    days = []
    for change in (datetime(2026, 3, 29), datetime(2026, 10, 25)):
        await table.do("travel pause")
        await table.restart(
            down_for=(
                change.replace(tzinfo=UTC) - timedelta(days=1, hours=6) - table.env.now()
            ).total_seconds()
        )
        await table.do("travel resume")
        await table.wait(days=3)
        days += [(change + timedelta(days=offset)).date() for offset in (-1, 0, 1)]
    times = [moment.astimezone(ZoneInfo("Europe/London")) for _, moment in await ticks(table)]
    assert [moment.date() for moment in times] == days
    assert {f"{moment:%H:%M}" for moment in times} == local


async def test_after_downtime_there_is_one_late_tick_and_it_says_so(table):
    await table.party("Mira")
    await table.do("travel schedule", at="18:00", timezone="UTC")
    await table.restart(down_for=5 * 86_400)
    assert len(await ticks(table)) == 1 and "late by 4 days 6 h" in table.latest()
    await table.wait(days=1)
    assert len(await ticks(table)) == 2 and "late" not in table.latest()


async def hold_for(table, cause):
    await table.party("Mira", terrain="underground" if cause == "thirst" else "plains")
    await table.do("party edit", by="Mira", rolls="never")
    await table.do("party add", name="Porter", con=14, hp=300)
    await without_hazards(table)
    hazard = {
        "encounter": '"encounter": true',
        "death": '"who": "each", "dc": 99, "failure": {"damage": "40"}',
    }.get(cause)
    if hazard:
        async with table.rigged() as record:
            travel = '"travel": {"hazard_on": 10, "hazards_spare_the_unhurt": false}'
            record.party.settings.house = f'{{{travel}, "hazards": [{{"name": "Test", {hazard}}}]}}'
    if cause == "arrival":
        await table.do("travel route", legs="road 30 to Tor")
    elif cause == "collapse":
        await table.do("party settings", shelter=False, rest=False)
        await table.do("weather set", temperature=-10, days=30)
    elif cause == "no progress":
        await table.do("weather set", wind="storm", days=30)


@pytest.mark.parametrize(
    ("cause", "says", "button"),
    [
        ("encounter", "An encounter needs the GM", "Resume"),
        ("arrival", "The party has arrived", "Resume"),
        ("collapse", "Mira has collapsed", "Resume"),
        ("death", "At death's door: Mira", "Spare Mira"),
        ("no progress", "without progress", "Resume"),
        ("thirst", "Thirst is about to do harm", "Resume"),
    ],
)
async def test_the_schedule_holds_and_pings_the_gm_once(table, cause, says, button):
    await hold_for(table, cause)
    await table.do("travel schedule", at="every 1h", timezone="UTC")
    await table.wait(hours=24)
    card, journey = table.latest(), await table.journey()
    assert says in card and not journey.members[0].body.dead
    assert [seen.pings for seen in table.history() if seen.pings] == [card.pings] == [table.gm.mention]
    assert (await ticks(table))[-1][0] == "held tick"
    if cause == "thirst":
        assert not journey.members[0].body.subdual

    card = await table.press(card, button)
    if cause in ("death", "collapse"):  # a ruling, or a second warning, comes first
        await table.press(table.latest(), "Resume")
    await table.wait(hours=1)
    assert (await table.journey()).now > journey.now


async def test_ninety_days_with_absent_players_apply_or_hold_each_tick_exactly_once(table):
    await table.party("Mira", "Oskar", "Tam")
    await table.do("party edit", who="all", level=5, hp=45, wis=14)
    await table.do("party settings", forage_below=3, ration_below=1)
    await table.do(
        "travel route", legs="road 90 to Tor, forest 120, hills 90 to Ford, desert 30, mountains 200"
    )
    await table.do("travel schedule", at="18:00", timezone="America/New_York")
    resumed = 0
    for day in range(90):
        await table.wait(days=1)
        if day % 7 == 3:
            await table.restart(down_for=3600)
        journey = await table.journey()
        if day % 3 == 0 and journey.prompts and not journey.checks:  # the GM looks in every third day
            card = await table.do("party status")
            await table.press(card, card.buttons[0])
            await table.do("survival supplies", food=20, water=30)
            await table.do("survival heal", who="all", amount=45)
            resumed += 1

    seen = await ticks(table)
    local = [moment.astimezone(ZoneInfo("America/New_York")) for _, moment in seen]
    # An entry for several held ticks is dated at the last of them.
    counts = [ticks_in(entry) for entry in await entries(table, ("tick", "held tick"))]
    assert [
        moment.date() - timedelta(back)
        for moment, count in zip(local, counts, strict=True)
        for back in reversed(range(count))
    ] == [datetime(2026, 1, 1).date() + timedelta(days) for days in range(90)]
    assert {moment.hour for moment in local} == {18}
    labels = [label for label, _ in seen]
    assert resumed >= 2 and 45 <= labels.count("tick") <= 87
    assert await ticks(table, ("deadline",)) and not any(m.body.dead for m in (await table.journey()).members)


@pytest.mark.parametrize(
    ("command", "options", "reason"),
    [
        ("survival drown", {"who": "Mira"}, "A scene is running"),
        ("party remove", {"who": "Mira"}, "Nobody is on their feet"),
    ],
)
async def test_a_schedule_never_holds_without_telling_the_gm(table, command, options, reason):
    await table.party("Mira")
    await table.do("travel schedule", at="18:00", timezone="UTC")
    await table.do(command, **options)
    posted = len(table.history())
    await table.wait(days=4)
    (card,) = table.history()[posted:]
    assert reason in card and card.pings == table.gm.mention and "Next tick" not in card


async def test_going_on_with_a_stopped_march_does_not_end_a_pause(table):
    await table.party("Mira")
    await table.do("travel route", legs="road 3 to Tor, road 50")
    await table.do("travel schedule", at="18:00", timezone="UTC")
    await table.do("travel pause")
    await table.press(await table.do("travel advance"), "Go on")
    assert (await table.record()).schedule.paused


async def test_the_gm_is_pinged_when_a_deadlines_roll_stops_the_clock(table):
    await table.do("party create")
    await table.do("party join", by="Mira", name="Mira", con=1, hp=2)
    await table.do("party settings", deadline="1h")
    await table.do("travel push", hours=12)
    await table.wait(hours=2)
    assert table.latest().pings == table.gm.mention


async def test_a_standing_order_has_ticks_force_the_march(table):
    await table.party("Mira")
    await table.do("party settings", push_hours=1)
    await table.do("travel schedule", at="18:00", timezone="UTC", step="day")
    await table.wait(days=1)
    assert "08:00 to 17:00" in table.latest() and "**Forced march:**" in table.latest()
