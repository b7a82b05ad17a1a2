"""Cards name people by their stored display names, since a mention in an embed can show as a raw id."""

from bot.store import journal


async def test_cards_name_gms_players_and_stand_ins(table):
    assert "gm is the GM" in await table.do("party create")
    await table.do("party join", by="Mira", name="Ash", con=14, hp=20)
    await table.do("party edit", by="Mira", stand_in=table.player("Sam"), away=True)
    assert "GM: gm, oskar" in await table.do("party gm", user=table.player("Oskar"))
    card = await table.do("party status")
    assert "played by mira (away) · stand-in sam" in card and "GM: gm, oskar" in card


async def test_a_name_follows_its_users_nickname_and_is_shown_as_typed(table):
    await table.party("Mira")
    table.env.backend.get_member(table.guild.id, table.player("Mira").id).nick = "**M** <@1>\u202e"
    shown = "played by \\*\\*M\\*\\* \\<@\u200b1\\>\n"
    assert shown in await table.do("party status", by="Mira")
    await table.do("party edit", by="Mira", hp=21)
    assert shown in await table.do("party status")


async def test_a_party_from_before_names_were_kept_shows_no_ids(table):
    await table.party("Mira")
    await table.do("party edit", by="Mira", stand_in=table.player("Sam"), away=True)
    await table.do("party gm", user=table.player("Oskar"))
    async with table.rigged() as record:
        record.names.clear()
    card = await table.do("party status")
    assert "player away · has a stand-in" in card and "GM: gm, 1 other" in card


async def test_only_those_with_a_part_in_the_party_have_their_name_kept(table):
    await table.party("Mira")
    await table.do("party gm", user=table.player("Oskar"))
    await table.do("party gm", user=table.player("Oskar"), remove=True)
    assert sorted((await table.record()).names.values()) == ["gm", "mira"]


async def test_erasing_a_user_takes_their_name_from_the_party_and_its_undo_history(table):
    await table.party()
    await table.do("party join", by="Wilhelmina", name="Ash", con=14, hp=20)
    await table.do("travel advance", hours=1)

    async def stored():
        async with table.bot.store.read() as connection:
            entries = await journal.contents(connection, table.channel.id, 0, 100)
        return [await table.document(), *map(str, entries)]

    assert sum("wilhelmina" in text for text in await stored()) == 2
    await table.press(await table.do("privacy", by="Wilhelmina"), "Erase my data", by="Wilhelmina")
    assert not any("wilhelmina" in text for text in await stored())
