"""What the bot may do in a channel is checked before anything comes to depend on it."""

import pytest

from loopback.faults import Fault

pytestmark = pytest.mark.asyncio(loop_scope="module")
SCHEDULE = {"at": "18:00", "timezone": "UTC"}


def denied(permission, inside=None):
    def arrange(world):
        parent = world.create_forum() if inside == "forum" else world.create_channel()
        channel = world.create_thread(parent) if inside else parent
        world.deny_bot(parent, permission)
        return channel, lambda: world.deny_bot(parent)

    return arrange


def private_thread(world):
    thread = world.create_thread(world.create_channel(), private=True)
    return thread, lambda: world.add_bot_to_thread(thread)


def locked_thread(world):
    thread = world.create_thread(world.create_channel())
    world.set_thread(thread, locked=True)
    return thread, lambda: world.set_thread(thread)


OBSTACLES = {
    "I need View Channel, under Edit Channel, Permissions, for the channel.": denied("view_channel"),
    "I need Send Messages, under": denied("send_messages"),
    "I need Embed Links, under": denied("embed_links"),
    "Send Messages in Threads, under Edit Channel, Permissions, for the channel that the thread": denied(
        "send_messages_in_threads", "channel"
    ),
    "Send Messages in Posts, under Edit Channel, Permissions, for the forum": denied(
        "send_messages_in_threads", "forum"
    ),
    "Mention me there once": private_thread,
    "Manage Threads can unlock it": locked_thread,
}


@pytest.mark.parametrize("cure", OBSTACLES)
async def test_a_party_starts_with_a_warning_and_a_schedule_waits_for_the_cure(shared, cure):
    channel, put_right = OBSTACLES[cure](shared.world)
    assert not (await shared.do(channel, "party create")).ephemeral
    await shared.discord.until(lambda: shared.seen_by(channel)[-1].ephemeral)
    assert cure in shared.seen_by(channel)[-1].text

    refusal = await shared.do(channel, "travel schedule", **SCHEDULE)
    assert refusal.ephemeral and cure in refusal.text
    assert (await shared.ledger.record(channel)).schedule is None

    put_right()
    assert "next ticks" in (await shared.do(channel, "travel schedule", **SCHEDULE)).text
    assert (await shared.ledger.record(channel)).next_tick


async def test_a_thread_needs_no_send_messages_in_its_channel(shared):
    thread, _ = denied("send_messages", "channel")(shared.world)
    await shared.party(channel=thread)
    assert not (await shared.do(thread, "travel schedule", **SCHEDULE)).ephemeral
    assert not any(message.ephemeral for message in shared.seen_by(thread))


async def test_changing_or_resuming_needs_the_permissions_and_stopping_does_not(shared):
    channel = await shared.party("Mira")
    await shared.do(channel, "travel schedule", **SCHEDULE)
    shared.world.deny_bot(channel, "send_messages")

    async def is_refused(command, **options):
        reply = await shared.do(channel, command, **options)
        return reply.ephemeral and "I need Send Messages" in reply.text

    assert await is_refused("travel schedule", at="19:00", timezone="UTC")
    assert await is_refused("party settings", deadline="2h")
    assert not await is_refused("travel pause")
    assert await is_refused("travel resume")
    assert (await shared.ledger.record(channel)).schedule.paused
    await shared.press(await shared.do(channel, "travel schedule", clear=True), "Go ahead")
    assert (await shared.ledger.record(channel)).schedule is None


async def test_a_gm_is_warned_when_a_running_schedule_has_lost_a_permission(shared):
    channel = await shared.party("Mira")
    await shared.do(channel, "travel schedule", **SCHEDULE)
    shared.world.deny_bot(channel, "embed_links")
    await shared.do(channel, "party edit", by="Mira", hp=61)
    await shared.do(channel, "survival supplies", food=5)
    await shared.discord.until(lambda: "I need Embed Links" in shared.seen_by(channel)[-1].text)
    assert not any(message.ephemeral for message in shared.seen_by(channel, "Mira"))


async def test_a_private_thread_costs_an_ordinary_command_no_request(shared):
    thread, _ = private_thread(shared.world)
    await shared.party("Mira", channel=thread)
    assert (await shared.do(thread, "travel advance")).requests == 1


async def test_a_schedule_is_not_refused_because_discord_failed_to_answer(shared):
    thread, add_bot = private_thread(shared.world)
    add_bot()
    await shared.party(channel=thread)
    shared.discord.faults.inject(Fault.ERROR_503, channel=thread)
    assert "next ticks" in (await shared.do(thread, "travel schedule", **SCHEDULE)).text


@pytest.mark.parametrize("permission", ["view_channel", "embed_links"])
async def test_a_live_table_gets_every_card_and_ping_with_no_permissions(shared, permission):
    channel, _ = denied(permission)(shared.world)
    await shared.party("Mira", channel=channel)
    await shared.do(channel, "party edit", by="Mira", rolls="always")
    await shared.do(channel, "travel advance", hours=8)
    await shared.press(await shared.do(channel, "travel push", hours=2), "Roll", by="Mira")
    await shared.ledger.until_delivered(channel)
    second = shared.world.history(channel)[-1]
    assert "DC 11" in second.text and second.notified == (shared.user("Mira"),)
    assert not shared.posts_tried(channel)


async def test_no_party_starts_in_a_server_without_the_bot(shared):
    saved = (await shared.do(await shared.party("Mira"), "party export")).message.files["party.json"]
    channel = shared.world.create_channel()
    shared.world.remove_bot(shared.world.guild_of(channel))
    replies = [
        await shared.do(channel, "party create"),
        await shared.do(channel, "party import", file=("party.json", saved)),
        await shared.press(await shared.do(channel, "party status"), "Start a party"),
    ]
    assert all(reply.ephemeral and "not a member of the server" in reply.text for reply in replies)
    assert not await shared.ledger.entries(channel)
    shared.world.invite_bot(shared.world.guild_of(channel))
    assert not (await shared.do(channel, "party create")).ephemeral
