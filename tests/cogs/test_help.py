import re

from bot.cards.help import PAGES
from tests.stored import everything_stored


async def test_help_works_without_a_party_and_names_only_real_commands(table):
    assert "/travel schedule" in await table.press(await table.do("help"), "Play-by-post")
    commands = {command.qualified_name for command in table.bot.tree.walk_commands()}
    named = re.findall(
        r"`/((?:party|travel|survival|weather|map|encounter) \w+|\w+)",
        "".join(page.text for page in PAGES.values()),
    )
    assert len(named) > 20 and set(named) <= commands


async def test_privacy_shows_a_users_data_and_erases_it_from_the_journal_and_undo_history_too(
    table, database_url, tmp_path
):
    table.player("Zephyrine")  # made first, so that no later journal number can equal their id
    await table.party("Zephyrine", "Oskar")
    await table.do("party edit", by="Oskar", stand_in=table.player("Zephyrine"))
    await table.do("party gm", user=table.player("Zephyrine"))
    await table.do("survival fall", feet=10, who="all")
    await table.do("travel advance", by="Zephyrine")
    await table.do("travel hazard", roll=6)
    await table.do("check", by="Oskar")
    traces = ("Zephyrine", "zephyrine", str(table.player("Zephyrine").id))
    assert all(trace in everything_stored(database_url) for trace in traces)

    card = await table.do("privacy", by="Zephyrine")
    assert card.private and "GM, plays Zephyrine, stands in for 1, 2 actions" in card
    await table.press(card, "Erase my data", by="Zephyrine")
    assert not any(trace in everything_stored(database_url) for trace in traces)
    on_disk = b"".join(file.read_bytes() for file in tmp_path.iterdir() if file.is_file())
    assert b"Oskar" in on_disk and b"zephyrine" not in on_disk.lower()
    assert "nothing about you" in await table.do("privacy", by="Zephyrine")

    for _ in range(3):
        await table.do("travel undo")
    assert [member.name for member in (await table.journey()).members] == ["Oskar"]
    assert "Oskar" in await table.read("travel journal")


async def test_a_march_is_not_left_waiting_for_an_erased_player(table):
    await table.party("Mira")
    await table.do("party add", name="Porter", con=14, hp=99)
    await table.do("travel push", hours=10)
    await table.press(await table.do("privacy", by="Mira"), "Erase my data", by="Mira")
    assert "to 18:00" in await table.press(await table.do("party status"), "Go on")
