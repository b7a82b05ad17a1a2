"""Notes in the journal, public or secret."""

from bot.store import journal


async def test_anyone_writes_a_note_and_a_secret_one_reaches_gms_alone(table):
    await table.party("Kara", "Tam")
    assert not (await table.do("travel note", by="Kara", text="We owe *the* ferryman")).private
    assert (await table.do("travel note", by="Tam", text="I kept the ring", secret=True)).private
    await table.do("travel advance")
    await table.do("travel undo")
    theirs, gms = await table.read("travel journal", by="Kara"), await table.do("travel journal")
    assert "📝 kara: We owe \\*the\\* ferryman" in theirs and "the ring" not in theirs
    assert "🔒 📝 tam: I kept the ring" in gms
    await table.refused("travel note", "blank", text="\u200b")


async def test_a_gms_catch_up_has_the_secret_notes_written_since_and_a_players_has_not(table):
    await table.party("Kara", "Tam")
    await table.do("travel note", by="Tam", text="I kept the ring", secret=True)
    assert "🔒 📝 tam: I kept the ring" in await table.read("travel journal", view="catch-up")
    assert "the ring" not in await table.read("travel journal", by="Kara", view="catch-up")


async def test_privacy_hands_over_and_erases_a_users_notes_and_nobody_elses(table):
    await table.party("Kara")
    await table.do("travel note", by="Kara", text="Mine stays")
    for secret in (False, True):
        await table.do("travel note", by="Guest", text=f"Guest's words {secret}", secret=secret)
    card = await table.do("privacy", by="Guest")
    assert "2 notes" in card
    assert (await card.files[0].read()).decode().splitlines()[1:] == [
        "Guest's words False",
        "Guest's words True",
    ]

    await table.press(card, "Erase my data", by="Guest")
    async with table.bot.store.read() as connection:
        stored = repr(await journal.contents(connection, table.channel.id, 0, 100)).lower()
    assert "mine stays" in stored and "guest" not in stored
