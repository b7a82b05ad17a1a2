"""What must hold whatever anyone has done."""

import zlib
from dataclasses import asdict

from sqlalchemy import select

from bot.store import tables
from tests.monkey.values import SECRET
from tests.tabletop import see


async def keeps_secrets(table, channel, users, read):
    """Check the latest messages of those who are not GMs. `read` has the messages that were checked."""
    for user in users:
        for message in channel.history(viewer=table.player(user))[-6:]:
            card = see(message)
            if read.get(message.id) != (shown := repr(card)):
                read[message.id] = shown
                files = [await file.read() for file in card.files]
                assert SECRET not in f"{shown}{files}", f"{user} can read {shown}"
                assert not any(file.filename.endswith(".zip") for file in card.files)


async def what_gms_decide(table, channels):
    found = {}
    for channel in channels:
        record = await table.record(channel)
        party, timetable = record.party, record.schedule and record.schedule.timetable
        own = asdict(party.settings) | {"world": record.world.index, "timetable": timetable}
        own |= {key: getattr(party, key) for key in ("name", "gms", "encounter_checks", "days_later")}
        del own["climate"]  # a new map brings its own at the next action, whoever takes that
        found |= {(channel.name, key): value for key, value in own.items()}
    return found


async def can_move_and_go_on(table, channel):
    """Import a party's export in a new channel, see that its GM can make time pass, and return the file."""
    (file,) = (await table.do("party export", channel=channel)).files
    save, elsewhere = (file.filename, await file.read()), table.guild.create_text_channel("elsewhere")
    imported = await table.do("party import", channel=elsewhere, file=save)
    assert not imported.private, imported
    was, now = await table.journey(channel), await table.journey(elsewhere)
    assert (now.now, now.miles, now.food, now.water) == (was.now, was.miles, was.food, was.water)
    assert [member.body for member in now.members] == [member.body for member in was.members]
    await goes_on(table, elsewhere)
    await table.press(disband := await table.do("party disband", channel=elsewhere), disband.buttons[0])
    return save


async def goes_on(table, channel):
    """Have the GM answer whatever the clock waits for, and then camp."""
    await table.do("party add", channel=channel, name="Survivor", con=20, hp=500)
    start = (await table.journey(channel)).now
    for _ in range(60):
        journey = await table.journey(channel)
        if journey.now > start:
            return
        if journey.checks:
            seen = await table.do("check", channel=channel, who="all")
        elif journey.prompts:
            status = await table.do("party status", channel=channel)
            seen = await table.press(status, next(label for label in status.offers if "(GM)" not in label))
        elif any(member.body.scenes for member in journey.members):
            seen = await table.do("survival rescue", channel=channel)
        else:
            seen = await table.do("travel camp", channel=channel, hours=1)
    raise AssertionError(f"the party cannot go on: {seen}")


async def forgets(table, player, channels):
    """Erase a player, and search the whole database for their id and the names of their characters."""
    user, theirs, others = table.player(player).id, set(), set()
    for channel in channels:
        party = (await table.record(channel)).party
        for member in (*party.journey.members, *party.journey.departed):
            seat = party.seats.get(member.id)
            (theirs if seat and seat.owner == user else others).add(member.name)
    card = await table.do("privacy", player)
    await table.press(card, "Erase my data", player)
    traces = {str(user), player.lower()} | {name for name in theirs - others if name.startswith("Zed")}
    async with table.bot.store.read() as connection:
        for stored in tables.metadata.sorted_tables:
            for row in await connection.execute(select(stored)):
                text = str([zlib.decompress(cell) if isinstance(cell, bytes) else cell for cell in row])
                found = [text[max(at - 200, 0) : at + 100] for each in traces if (at := text.find(each)) >= 0]
                assert not found, f"{stored.name} still has one of {traces}: {found}"
