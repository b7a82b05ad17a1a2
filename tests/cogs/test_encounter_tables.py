"""A GM's own tables: previewed before they apply, and then rolled where they belong."""

import pytest

from tests.cogs.test_encounters import add_table
from tests.tabletop import pages_of

pytestmark = pytest.mark.usefixtures("worker_in_process")


async def headings(table):
    return (await table.record()).world.index.tables


async def test_pasted_lines_are_previewed_with_their_gaps_and_overlaps(table):
    await table.party("Kara")
    form = await table.do("encounter table", terrain="marsh")
    preview = await table.fill(
        form, rows="01-07 2d6 zombies\n07-12 An ogre\n15-20 [[Omens]]", terrain=["swamp"]
    )
    assert preview.private and "**Swamp encounters**: 3 rows on 1d20" in preview
    for told in ("Rolled for swamp", "no row has 13–14", "several rows have 7", "No table is called Omens"):
        assert told in preview
    assert not await headings(table)
    assert (await table.press(preview, "Add")).private
    assert [(each.name, each.use.terrain) for each in await headings(table)] == [
        ("Swamp encounters", "swamp")
    ]


async def test_the_preview_says_which_lines_were_joined_and_reveal_leaves_out_a_spoiler(table):
    await table.party("Kara")
    rows = b"1-3 A child\nCrying ||a hag||\n4-6 A child Crying (GM: a hag)"
    preview = await table.do("encounter table", file=("a.txt", rows))
    assert "I joined line 2 to the row above" in preview
    await table.press(preview, "Add")
    secret = await table.do("encounter roll")
    revealed = await table.press(secret, "Reveal")
    assert "🔒 a hag" in secret and "A child Crying" in revealed and "hag" not in revealed


async def test_the_preview_names_the_bullets_that_it_took_for_remarks(table):
    await table.party("Kara")
    rows = "| d4 | Encounter |\n|---|---|\n| 1-3 | Frogs |\n| 4 | A hag |\n\n- Wolves\n- Bats"
    assert "Left out: the bullets from line 6" in await table.do(
        "encounter table", file=("a.md", rows.encode())
    )
    numbered = rows.replace("- Wolves", "1. Wolves").replace("- Bats", "2. Bats")
    preview = await table.do("encounter table", file=("a.md", numbered.encode()))
    assert "Wolves" in preview and "Left out" not in preview


async def test_the_closest_table_is_rolled_and_a_row_may_name_another(table):
    await table.party("Kara")
    rows = "# Swamp\n- Frogs\n- Frogs\n# Swamp at night\n1-2 Roll on the Dead table\n# Dead\n1-6 3 ghouls\n"
    await add_table(table, rows, "all.md")
    assert "Plains, " in await table.do("encounter roll")
    await add_table(table, "A tinker", "odd.txt")
    assert "A tinker" in await table.do("encounter roll")
    await table.do("travel terrain", terrain="swamp")
    assert "Frogs" in await table.do("encounter roll")
    await table.do("travel camp", hours=14)
    assert "!i madd ghoul -n 3" in await table.do("encounter roll")
    assert "3 ghouls" in await table.press(await table.do("travel hazard", roll=7), "Encounter (GM)")


async def test_a_circle_through_an_earlier_table_is_refused_and_nothing_changes(table):
    await table.party("Kara")
    await add_table(table, "[[Second]]", "first.txt")
    before = await headings(table)
    await table.refused("encounter table", "First → Second → First", file=("second.txt", b"[[First]]"))
    await table.refused("encounter table", "Line 2", file=("second.txt", b"1-2 a\n3-4 1000d6 b"))
    assert await headings(table) == before


async def test_the_two_hundred_and_first_table_is_refused(table):
    await table.party("Kara")
    await add_table(table, "".join(f"# T{n}\n1 a\n2 b\n" for n in range(200)), "many.md")
    await table.refused("encounter table", "that would make 201", file=("one more.txt", b"Wolves"))
    assert "Next" in (await table.do("encounter table", show="all")).buttons


async def test_a_preview_does_not_apply_once_the_tables_have_changed(table):
    await table.party("Kara")
    await table.do("party gm", user=table.player("Kara"))
    preview = await table.do("encounter table", file=("fen.txt", b"Frogs"), by="Kara")
    await add_table(table, "Toads", "fen.txt")
    assert "out of date" in await table.press(preview, "Add", by="Kara")
    assert "**replaces** your table" in await table.do("encounter table", file=("fen.txt", b"Frogs"))


async def test_a_table_is_shown_moved_and_removed_after_asking(table):
    await table.party("Kara")
    await add_table(table, "1-3 Wolves\n4-6 *Bears*", "beasts.txt")
    assert await table.player("Kara").autocomplete(table.channel, "encounter table", "show", "") == []
    assert len(await table.gm.autocomplete(table.channel, "encounter table", "show", "beas")) == 1
    shown = await table.do("encounter table", show="beasts")
    assert shown.private and "`4–6` Bears" in shown
    assert "for hills" in await table.choose(shown, "Hills")
    assert "at night, for hills" in await table.choose(shown, "At night")
    asked = await table.press(shown, "Remove")
    assert await headings(table)
    await table.press(asked, "Remove it")
    assert not await headings(table)
    assert "**owlbear**" in await table.do("encounter table", show="forest")


async def test_tables_go_with_an_export_into_another_channel(table):
    await table.party("Kara")
    await add_table(table, "A tinker", "odd.txt")
    await table.do("encounter checks", chance="100%")
    await table.do("travel advance")
    (file,) = (await table.do("party export")).files
    table.channel = table.guild.create_text_channel("elsewhere")
    card = await table.do("party import", file=(file.filename, await file.read()))
    secret = await table.press(card, "Encounter (GM)")
    assert "A tinker" in secret and "A tinker" in await table.press(secret, "Reroll")


async def test_the_preview_warns_of_each_table_that_would_never_be_rolled(table):
    await table.party("Mira")
    text = "# Swamp\n- [[Dead]]\n- Frogs\n" + "".join(
        f"# {n}\n- Ogre\n- Elk\n" for n in ("Dead", "Odd", "Rare")
    )
    card = await table.do("encounter table", file=("wilds.md", text.encode()))
    assert card.text.count("Not rolled anywhere yet") == 2 and card.text.count("only when another") == 1


async def test_every_table_in_the_list_is_in_its_pages_menu(table):
    await table.party("Mira")
    text = "".join(f"# T{number}\n- Ogre\n- Elk\n" for number in range(60))
    await table.press(await table.do("encounter table", file=("wilds.md", text.encode())), "Add")
    offered = []
    async for page in pages_of(table, await table.do("encounter table", show="all")):
        offered += page.options("See, move or remove one of yours")
    assert offered == [f"T{number}" for number in range(60)]
