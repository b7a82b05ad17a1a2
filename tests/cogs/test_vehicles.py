"""Loads and vehicles, on cards."""

import json

import pytest

from tests.uploads import send


async def with_a_wagon(table):
    await table.party("Ada", "Bran")
    await table.do("party add", name="Mule", con=13, hp=11, count=2)
    return await table.do("party vehicle", add="wagon")


async def test_status_shows_the_load_and_only_too_much_brings_a_warning(table):
    await table.party("Ada", "Bran")
    status = await table.do("party status")
    assert "**Load** 78 of 100 lb" in status and "⚠️" not in status
    card = await table.do("survival supplies", food=14, water=60)
    assert (
        "The supplies weigh 394 lb more than the party can carry, but I slow nobody for it. "
        "2 more mules or 1 cart drawn by mules would carry it."
    ) in card
    assert "can carry 500 lb of supplies" in await table.do("party edit", who="Ada", load=500)
    await table.do("party settings", units="metric")
    assert "**Load** 224.1 of 249.5 kg" in await table.do("party status")


async def test_too_much_to_carry_is_told_once_and_then_only_by_status(table):
    await table.party("Ada", "Bran")
    assert "⚠️" in await table.do("survival supplies", water=60)
    assert "⚠️" not in await table.do("travel advance") and "⚠️" in await table.do("party status")


async def test_a_wagon_is_added_listed_and_removed(table):
    card = await with_a_wagon(table)
    assert "The party takes the wagon." in card and "**Mule 1–2**: each is hitched to a wagon" in card
    listing = await table.do("party vehicle", by="Ada")
    assert "**Wagon** drawn by Mule 1–2 · holds 3,800 lb" in listing
    assert "A wagon crosses road, plains, desert or coast." in listing
    await table.refused("party vehicle", "Only a GM", by="Ada", remove="wagon")
    assert "The party gives up the wagon." in await table.do("party vehicle", remove="wagon")


async def test_a_route_that_a_wagon_cannot_take_is_warned_of_and_then_put_to_the_gm(table):
    await with_a_wagon(table)
    why = "The wagon cannot cross the swamp: wheels need a road or open ground."
    assert why in await table.do("travel route", legs="road 6, swamp 9")
    await table.do("travel advance")
    card = table.latest()
    assert card.text.count("cannot cross") == 1 and why in card
    assert (await table.press(card, "Leave it and go on", by="Ada")).private
    assert "The party leaves the wagon behind." in await table.press(card, "Leave it and go on")


async def test_a_bad_vehicle_gets_a_private_message_with_its_cause(table):
    await table.party("Ada")
    await table.refused("party vehicle", "There is no vehicle called “zeppelins”", add="2 zeppelins")
    await table.refused("party vehicle", "Each cart needs an animal to draw it", add="cart")


async def test_canoes_set_the_pace_on_water(table):
    await table.party("Ada", terrain="lake")
    assert "On water it goes by canoe, at 2 mph." in await table.do("party vehicle", add="canoes")
    assert "**8 miles**" in await table.do("travel advance")


async def exported(table):
    await with_a_wagon(table)
    await table.do("survival cast", by="Ada", spell="goodberry", daily=True)
    return json.loads(await (await table.do("party export")).files[0].read())


async def test_a_saved_party_keeps_its_vehicles_and_spells(table, worker_in_process):
    save, journey = await exported(table), await table.journey()
    await table.do("party vehicle", remove="wagon")
    await table.do("survival spells", stop="goodberry")
    preview = await send(table, "party.json", json.dumps(save))
    await table.press(preview, next(label for label in preview.buttons if "Replace" in label))
    assert await table.journey() == journey


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("vehicles", [{"kind": "airship"}]),
        ("vehicles", [{"kind": "canoe", "team": [3]}]),
        ("vehicles", [{"kind": "cart", "team": [1]}]),
        ("castings", [{"spell": "wish", "caster": 1, "level": 9, "until": 0}]),
        ("castings", [{"spell": "goodberry", "caster": 99, "level": 1, "until": 0}]),
        ("food", {"amount": 1, "perishables": [{"amount": 2, "until": 0}]}),
    ],
)
async def test_a_save_whose_vehicles_or_spells_do_not_fit_is_refused(table, worker_in_process, key, value):
    save = await exported(table)
    save["party"]["journey"][key] = value
    answer = await send(table, "party.json", json.dumps(save))
    assert answer.private and not answer.buttons and ("spells" in answer or key in answer)


async def test_too_few_seats_are_warned_of_only_with_water_on_the_way(table):
    await table.party("Ada", "Bran")
    await table.do("party add", name="Horse", con=12, hp=13, count=3)
    assert "seats" not in await table.do("party vehicle", add="canoe")
    card = await table.do("travel route", legs="plains 5, lake 10")
    assert "On the water the party needs 14 seats, and has 6. 2 more canoes would take everyone." in card
    assert "and has 10. 1 more canoe would" in await table.do("party vehicle", add="rowboat")
    assert "seats" not in await table.do("party vehicle", add="rowboat")
    assert "**Canoe** seats 6 · holds 300 lb" in await table.do("party vehicle")


async def test_a_ship_carries_its_boats_and_is_not_slowed_by_them(table):
    await table.party("Mira")
    await table.do("party vehicle", add="rowboat")
    assert "goes by sailing ship, at 2 mph" in await table.do("party vehicle", add="sailing ship")
