"""A warning is given in full when it is news, and is then a few words."""


async def dry_party(table):
    await table.party("Mira", "Tam")
    await table.do("party gear", who="all", add="desert gear")
    return await table.do("travel route", legs="desert 90 to Qasr Well")


async def test_a_warning_is_short_until_it_changes_and_status_always_has_it_whole(table):
    whole = "short of Qasr Well"
    assert whole in await dry_party(table)
    card = await table.do("travel advance")
    assert whole not in card and "⚠️ As Status explains: water runs out on day 3" in card
    assert whole in await table.press(card, "Status")
    changed = await table.do("survival supplies", water=14)
    assert whole in changed and whole not in await table.do("travel advance")


async def test_a_warning_is_given_whole_again_on_the_last_day(table):
    await dry_party(table)
    cards = [await table.do("travel advance") for _ in range(4)]
    assert ["Water runs out" in card for card in cards] == [False, False, True, False]


async def test_a_card_keeps_a_new_warning_while_players_roll_on_it(table):
    await table.party("Mira", "Tam")
    await table.do("travel advance", until="camp")
    async with table.rigged() as record:
        record.party.journey.food.amount //= 4
    card = await table.do("travel push", hours=1)
    assert "Food runs out" in card and "Food runs out" in await table.press(card, "Roll", by="Mira")


async def test_a_warning_that_only_the_gm_has_read_is_still_news(table):
    await table.party("Mira")
    assert (await table.do("weather set", temperature=100)).private
    assert "Hot weather today" in await table.do("survival supplies", food=20)
