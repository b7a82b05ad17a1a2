"""A GM hears of every card that is not delivered, with nobody using a command."""

import pytest

from bot.delivery.dispatcher import NOT_SHOWN, QUEUED
from bot.delivery.outbox_sender import LONGEST_RETRY_SECONDS
from bot.rules.bounds import DEADLINE
from loopback.faults import Fault, Rejection

on_shared_bot = pytest.mark.asyncio(loop_scope="module")


async def tick(live, channel):
    await live.tick(channel)
    await live.ledger.until_quiet()


async def is_paused(live, channel):
    return (await live.ledger.record(channel)).schedule.paused


def told_directly(live, channel, name="gm"):
    return [each.text for each in live.world.direct_messages(live.user(name)) if f"<#{channel}>" in each.text]


@on_shared_bot
async def test_a_card_that_loses_its_embed_is_taken_back_reported_and_kept(shared):
    channel = await shared.party("Mira")
    before = len(shared.world.history(channel))
    shared.world.deny_bot(channel, "embed_links")
    await tick(shared, channel)
    (told,) = shared.world.history(channel)[before:]
    assert "I need Embed Links" in told.text and told.notified == (shared.user("gm"),)
    assert await is_paused(shared, channel)

    shared.world.deny_bot(channel)
    await shared.do(channel, "travel resume")
    await shared.discord.until(lambda: "running again" in shared.world.history(channel)[-1].text)
    assert "12 miles" in shared.world.history(channel)[-2].text
    assert not any("could not post" in each.text for each in shared.seen_by(channel) if each.ephemeral)


@on_shared_bot
async def test_each_gm_of_a_refusing_channel_gets_one_direct_message(shared):
    channel = await shared.party("Mira")
    await shared.do(channel, "party gm", user=shared.user("Oskar"))
    await shared.ledger.until_delivered(channel)
    shared.world.deny_bot(channel, "send_messages")
    await tick(shared, channel)
    await tick(shared, channel)
    for gm in ("gm", "Oskar"):
        (told,) = told_directly(shared, channel, gm)
        assert "Send Messages" in told and "/travel resume" in told
    assert not told_directly(shared, channel, "Mira")


@on_shared_bot
@pytest.mark.parametrize("nearby", ["the thread's channel", "the system channel"])
async def test_a_gm_who_takes_no_direct_messages_is_mentioned_nearby(shared, monkeypatch, nearby):
    monkeypatch.setattr(shared.world, "closed_to_direct", {shared.user("gm")})
    hall = shared.world.create_channel()
    if nearby == "the system channel":
        shared.world.set_system_channel(hall)
        channel = await shared.party("Mira", channel=shared.world.create_channel(shared.world.guild_of(hall)))
        shared.world.deny_bot(channel, "view_channel")
    else:
        channel = await shared.party("Mira", channel=shared.world.create_thread(hall, private=True))
    await tick(shared, channel)
    told = shared.world.history(hall)[-1]
    assert f"<#{channel}>" in told.text and told.notified == (shared.user("gm"),)
    assert ("If the thread is private" in told.text) == (nearby == "the thread's channel")


@on_shared_bot
async def test_no_check_is_rolled_for_a_player_while_the_channel_refuses_cards(shared):
    channel = await shared.party("Mira")
    await shared.do(channel, "party settings", deadline="2h")
    await shared.do(channel, "travel advance", hours=8)
    await shared.do(channel, "travel push", hours=1)
    await shared.ledger.until_delivered(channel)
    shared.world.deny_bot(channel, "send_messages")
    async with shared.ledger.rigged(channel) as record:
        record.asked_at -= 3600  # its reminder is due
    await shared.ring()
    await shared.ledger.until_quiet()
    assert (await shared.ledger.record(channel)).due_at is None
    assert "No check is rolled automatically" in told_directly(shared, channel)[0]

    shared.world.deny_bot(channel)
    await shared.do(channel, "survival supplies", food=5)
    assert (await shared.ledger.record(channel)).deadline > record.asked_at + 3 * 3600 - 1


@on_shared_bot
@pytest.mark.parametrize("error", [Rejection(403, 40333), Rejection(404, 0)], ids=str)
async def test_an_error_that_is_not_the_channels_own_pauses_nothing(shared, error):
    channel = await shared.party("Mira")
    shared.discord.faults.inject(error, channel=channel)
    await tick(shared, channel)
    assert len(shared.ticks_posted(channel)) == 1 and not await is_paused(shared, channel)


@on_shared_bot
@pytest.mark.parametrize("error", [Rejection(403, 40004), Rejection(404, 0)], ids=str)
async def test_replies_carry_the_cards_while_posts_are_refused_for_any_reason(shared, error):
    channel = await shared.party("Mira")
    shared.discord.faults.inject(error, times=50, channel=channel)
    try:
        await shared.tick(channel)
        await shared.discord.until(lambda: shared.posts_tried(channel))
        await shared.do(channel, "travel pause")
        await shared.discord.until(lambda: "paused" in shared.world.history(channel)[-1].text)
    finally:
        shared.discord.faults.clear()
    await shared.ledger.until_delivered(channel)
    assert ["12 miles" in card.text for card in shared.world.history(channel)[-3:]] == [False, True, False]


@on_shared_bot
async def test_a_rejected_card_gives_way_to_word_for_the_gm_and_for_those_who_must_roll(shared):
    channel = await shared.party("Mira")
    await shared.do(channel, "travel advance", hours=8)
    shared.discord.faults.inject(Rejection(400, 50035), channel=channel, replies=True)
    shared.discord.faults.inject(Rejection(400, 50035), channel=channel)
    assert (await shared.do(channel, "travel push", hours=1)).text == NOT_SHOWN.text
    await shared.ledger.until_delivered(channel)
    word = shared.world.history(channel)[-1]
    assert "could not be shown" in word.text and word.notified == (shared.user("gm"), shared.user("Mira"))
    assert "Roll" in (await shared.press(word, "Status", by="Mira")).message.buttons


@on_shared_bot
async def test_a_gm_hears_even_if_all_that_is_posted_is_rejected(shared):
    channel = await shared.party("Mira")
    shared.discord.faults.inject(Rejection(400, 200000), times=3, channel=channel)
    await tick(shared, channel)
    assert "could not be shown" in told_directly(shared, channel)[0]
    assert not await is_paused(shared, channel)


@on_shared_bot
@pytest.mark.parametrize("failing", ["post", "reply"])
async def test_no_command_waits_for_the_retries_of_a_failing_card(shared, failing):
    channel, faults = await shared.party("Mira"), shared.discord.faults
    await shared.do(channel, "travel schedule", at="18:00", timezone="UTC")
    await shared.ledger.until_delivered(channel)
    before = faults.injected[Fault.ERROR_500]
    if failing == "post":
        faults.inject(Fault.ERROR_500, times=50, channel=channel)
        await shared.tick(channel)
    else:
        stuck = shared.do(channel, "travel advance")
        faults.inject(Fault.ERROR_500, times=50, interaction=stuck.interaction.token)
    await shared.discord.until(lambda: faults.injected[Fault.ERROR_500] > before)

    assert (await shared.do(channel, "travel pause")).text == QUEUED.text
    assert faults.injected[Fault.ERROR_500] - before < 5  # discord.py has tries left
    faults.clear()
    await shared.ledger.until_delivered(channel)
    moved, paused = shared.world.history(channel)[-2:]
    assert "12 miles" in moved.text and "paused" in paused.text


async def test_a_gm_hears_once_of_a_channel_that_keeps_failing(table):
    await table.party("Mira")
    await table.do("travel schedule", at="every 24h", timezone="UTC")
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=503, times=12)
    await table.wait(hours=24, seconds=60)
    direct = table.env.backend.messages[table.env.backend.get_dm_channel(table.gm.id).id]
    assert not direct
    await table.wait(hours=1)
    assert ["still trying" in message.content for message in direct.values()] == [True]
    assert "12 miles" in table.latest() and (await table.record()).next_tick


async def fail_posts_for(table, **time):
    """Have Discord fail the channel's posts for so long, and then wait for the card's next try."""
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=503, times=None)
    await table.wait(**time)
    table.env.backend.faults.clear()
    await table.wait(seconds=LONGEST_RETRY_SECONDS + 60)


@pytest.mark.both_databases
@pytest.mark.parametrize("failing_hours", [1, 4], ids=["past the deadline", "past the next tick"])
async def test_a_player_has_the_whole_deadline_from_when_a_delayed_card_arrives(table, failing_hours):
    await table.party("Mira")
    await table.do("party settings", deadline="50m", push_hours=1)
    await table.do("travel schedule", at="every 3h", timezone="UTC", step="day")
    await table.wait(hours=2.99)
    await fail_posts_for(table, hours=failing_hours)
    (check,) = (await table.journey()).checks
    assert "Roll" in table.latest().buttons
    assert f"Rolled automatically <t:{(await table.record()).deadline}:R>" in table.latest()
    await table.wait(seconds=40 * 60)
    assert (await table.journey()).checks == [check]
    await table.wait(seconds=12 * 60)
    assert not (await table.journey()).checks
    assert "delayed" not in await table.read("travel journal")


async def test_the_shortest_deadline_does_not_pass_before_its_card_is_posted(table):
    await table.party("Mira")
    await table.do("party settings", deadline=f"{DEADLINE.least}s", push_hours=1)
    await table.do("travel schedule", at="every 3h", timezone="UTC", step="day")
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=503, times=None)
    await table.wait(seconds=(await table.record()).next_tick - table.env.now().timestamp() + 200)
    (check,) = (await table.journey()).checks
    table.env.backend.faults.clear()
    while "Roll" not in table.latest().buttons:
        await table.wait(seconds=10)
    await table.wait(seconds=40)
    assert (await table.journey()).checks == [check]
    await table.wait(seconds=30)
    assert not (await table.journey()).checks


async def test_a_party_whose_card_cannot_be_posted_has_one_late_tick_afterwards(table):
    await table.party("Mira")
    await table.do("travel schedule", at="every 1h", timezone="UTC")
    before = len(table.history())
    await fail_posts_for(table, hours=4.5)
    assert ["late" in card for card in table.history()[before:]] == [False, True]


async def test_a_tick_that_follows_hard_on_a_delayed_card_does_not_roll_its_checks(table):
    await table.party("Mira")
    await table.do("party settings", push_hours=1)
    await table.do("travel schedule", at="every 3h", timezone="UTC", step="day")
    await table.wait(hours=2.99)
    await fail_posts_for(table, hours=2.8)
    asked = await table.journey()
    await table.wait(hours=2)
    assert asked.checks and await table.journey() == asked
    await table.wait(hours=1.5)
    assert (await table.journey()).miles > asked.miles


async def test_a_delayed_reminder_costs_no_tick_since_its_checks_were_seen(table):
    await table.party("Mira")
    await table.do("party settings", push_hours=1)
    await table.do("travel schedule", at="every 3h", timezone="UTC", step="day")
    await table.wait(hours=4)
    asked = await table.journey()
    await fail_posts_for(table, hours=2.1)
    assert asked.checks and (await table.journey()).miles > asked.miles
