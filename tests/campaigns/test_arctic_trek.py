"""Four arctic days under the 2024 rules, by dogsled, on goodberries and in a tiny hut."""

from bot.rules.clock import day_of
from bot.rules.state import WHOLE
from tests.campaigns.playing import travel_until

PARTY = [("Kara", "human"), ("Wren", "wood elf"), ("Ilse", "gnome"), ("Torg", "white dragonborn")]


async def test_four_arctic_days_take_at_most_fifteen_actions_of_the_gm(table, seeded, worker_in_process):
    seeded("the long white")
    await table.do("party create", name="The Long White", terrain="arctic", rules="5e-2024")
    for name, race in PARTY:
        await table.do("party join", by=name, name=name, con=14, hp=38, level=5, wis=14, race=race)
    gathered = table.actions["gm"]

    # Torg trusts to his scales, and Ilse, who has no furs, to her hut.
    await table.do("party gear", who="Kara, Wren", add="furs")
    assert "The party takes 2 dogsleds." in await table.do("party vehicle", add="2 dogsleds")
    await table.do("travel route", legs="tundra 66 to Frostwatch")
    await table.do("weather set", day="2", sky="blizzard", temperature=-25)
    await table.do("survival cast", by="Wren", spell="goodberry", daily=True)
    await table.do("survival cast", by="Ilse", spell="tiny hut", daily=True)

    card = await table.do("travel advance", until="arrival")
    assert "no travel · −25 °F, blizzard" in card and "(cold-resistant): Torg" in card
    await travel_until(table, "reaches Frostwatch")
    assert table.actions["gm"] - gathered <= 15

    journey = await table.journey()
    assert day_of(journey.now) == 4
    assert "exhaustion" not in await table.do("party status")
    assert table.actions["Ilse"] == 2  # she joined and cast, and was never asked for a save
    # Sixteen mouths ate the berries first, so three whole days took only 6 lb each from the packs.
    assert journey.food.lasting == (16 * 7 - 3 * 6) * WHOLE
