"""Each hazard, forced through Discord and failed on a physical 1."""

import pytest

from bot.rules.rulebook.loading import tables_with


async def struck(table, roll, **options):
    await table.do("party create", **options)
    await table.do("party join", by="Mira", name="Mira", con=14, hp=60)
    return await table.do("travel hazard", roll=roll)


@pytest.mark.parametrize(
    ("roll", "asks", "outcome", "miles"),
    [
        (1, "Survival, DC 12, or 2d6 damage", "takes **", 9),
        (3, "Fortitude save, DC 12, or 1d4 damage and sickness", "(1d4), down to 58 hp, is sick", 12),
        (4, "Fortitude save, DC 12, or sickness", "is sick", 12),
        (5, "Survival, DC 12, or 1d6 damage and 1 h lost", "(1d6)", 9),
        (6, "Survival, DC 12, or 1d6 damage", "takes **", 12),
        (8, "Survival, DC 12, or 1 min of suffocation (1d10)", "(1d10)", 12),
        (9, "Survival, DC 12, or 1d4 rounds under water and 1d6 subdual", "subdual damage (1d6)", 12),
        (15, "Survival, DC 12, or 25% of the supplies lost", "Lost: 1.8 lb of food and 1 gal of water", 12),
        (17, "Survival, DC 12, or a fall", "0 ft, takes", 12),
        (18, "Survival, DC 12, or 1d4 damage", "takes **", 12),
    ],
)
async def test_a_failed_hazard_roll_has_its_effect_and_a_fatigue_point(table, roll, asks, outcome, miles):
    card = await struck(table, roll)
    assert asks in card and card.pings == table.player("Mira").mention
    assert outcome in await table.do("check", by="Mira", die=1)
    assert (await table.member("Mira")).body.fatigue == 1
    assert f"**{miles} miles**" in await table.do("travel advance")


async def test_a_passed_roll_avoids_the_harm(table):
    await struck(table, 5)
    await table.do("check", by="Mira", die=10)
    assert "**12 miles**" in await table.do("travel advance")
    assert (await table.member("Mira")).hp == 60


@pytest.mark.parametrize(
    ("roll", "degrees", "rank", "save"),
    [(2, 55, "Cold", "Cold"), (12, 25, "Severe cold", "Cold"), (13, 85, "Severe heat", "Heat")],
)
async def test_hazardous_weather_lets_the_gm_press_on(table, roll, degrees, rank, save):
    await table.party("Mira")
    await table.do("weather set", temperature=degrees)
    card = await table.do("travel hazard", roll=roll)
    assert f"{rank} (" in card
    await table.refused("travel advance", "pressing on and sheltering")
    await table.press(card, "Press on")
    assert f"**{save}:** Fortitude save, DC 15" in await table.do("travel advance")


async def test_sheltering_loses_the_hours_unharmed_and_extreme_heat_is_a_two_gallon_day(table):
    await table.press(await struck(table, 13, terrain="underground"), "Shelter")
    card = await table.do("travel advance")
    assert "Sheltered for 2 h" in card and "**3.6 miles**" in card and "save" not in card
    assert "**Water** 3.7 gal" in await table.do("survival supplies")


async def test_a_temperature_shift_makes_unsafe_weather_one_rank_worse_and_asks_only_if_it_would_hurt(table):
    await table.party("Mira")
    await table.do("party gear", by="Mira", add="desert gear")
    await table.do("weather set", temperature=95)
    card = await table.do("travel hazard", roll=2)
    assert "Severe heat (110 °F) for 4 h" in card and "Shelter" not in card.buttons
    assert "Spared from heat by desert gear: Mira" in await table.do("travel advance")


@pytest.mark.parametrize(("roll", "text"), [(7, "Something stirs"), (19, "not the only ones")])
async def test_an_encounter_stops_for_the_gm(table, roll, text):
    assert text in await struck(table, roll, terrain="desert")
    assert (await table.journey()).stop.reason == "encounter"


async def test_simple_currents_deal_a_d8_a_round_and_spare_the_aquatic(table):
    await table.party("Mira", rules="simple")
    await table.do("party join", by="Fin", name="Fin", con=10, hp=9, race="Beastfolk (aquatic)")
    assert "Spared from current or whirlpool (aquatic): Fin" in await table.do("travel hazard", roll=9)
    card = await table.do("check", by="Mira", die=1)
    assert "(1d8)" in card and "subdual" not in card


async def test_fog_halves_the_distance_and_calls_for_navigation(table):
    await struck(table, 10)
    assert "**Navigation:** Survival, DC 10" in await table.do("travel advance")
    assert "**3 miles**" in await table.do("check", by="Mira", die=1)


async def test_a_storm_brings_storm_wind_for_the_period(table):
    await struck(table, 11, terrain="road")
    assert "takes **" in await table.do("check", by="Mira", die=1)
    assert "storm wind · **6 miles**" in await table.do("travel advance")
    assert "calm · **12 miles**" in await table.do("travel advance")


async def test_no_forage_and_favourable_conditions(table):
    await struck(table, 14)
    await table.refused("survival forage", "No food can be found", by="Mira", method="hunt")
    await table.do("travel hazard", roll=20)
    await table.do("travel hazard", roll=6)
    assert "+ 2 terrain + 2 favourable conditions = 14" in await table.do("check", by="Mira", die=10)


@pytest.mark.parametrize(("terrain", "miles"), [("plains", 0), ("road", 12), ("downstream", 18)])
async def test_a_magnetic_disturbance_stops_progress_off_roads_and_rivers(table, terrain, miles):
    await struck(table, 16, terrain=terrain)
    assert f"**{miles} miles**" in await table.do("travel advance")


async def test_one_hazard_never_drops_an_unhurt_member(table):
    await table.do("party create")
    await table.do("party join", by="Mira", name="Mira", con=10, hp=2)
    await table.do("travel hazard", roll=1)
    assert "stays up at 1 hp" in await table.do("check", by="Mira", die=1)
    await table.do("travel hazard", roll=6)
    assert "collapses" in await table.do("check", by="Mira", die=1)


async def test_a_d10_of_one_brings_the_d20_and_the_gm_can_reroll_or_dismiss_it(table):
    await table.party("Mira")
    async with table.rigged() as record:
        record.party.settings.house = '{"travel": {"hazard_on": 10}}'
    card = await table.do("travel advance")
    assert ", a hazard" in card and "Hazard d20: **" in card
    rolls = set()
    for _ in range(5):
        card = await table.press(card, "Reroll hazard")
        rolls.add(card.text.split("Hazard d20: **")[1].split(",")[0])
    assert len(rolls) > 1
    card = await table.press(card, "Dismiss")
    journey = await table.journey()
    assert "**12 miles**" in card and (journey.effects, journey.checks, journey.members[0].hp) == ([], [], 20)
    await table.refused("travel hazard", "no hazard to take back", dismiss=True)


async def test_dismissing_takes_back_the_harm_but_keeps_a_newcomer(table):
    await table.party("Mira")
    await table.do("travel advance")
    await table.do("travel hazard", roll=6)
    await table.do("check", by="Mira", die=1)
    await table.do("party join", by="Tam", name="Tam", con=10, hp=8)
    await table.do("travel hazard", dismiss=True)
    assert [(m.name, m.hp) for m in (await table.journey()).members] == [("Mira", 20), ("Tam", 8)]
    await table.refused("travel hazard", "from 1 to 20", roll=21)


async def test_the_wording_fits_the_place(table):
    assert "flash flood" in await struck(table, 9, terrain="desert")
    assert all({"land", "underground", "water"} <= hazard.text.keys() for hazard in tables_with("").hazards)


async def test_a_capsize_goes_on_until_the_gm_ends_it(table):
    await table.party("Mira", terrain="ocean")
    await table.do("weather set", wind="storm", temperature=45)
    assert "**Storm:** Survival, DC 12, or capsize" in await table.do("travel advance")
    assert "capsizes into water at 45 °F" in await table.do("check", by="Mira", die=1)
    card = await table.press(table.latest(), "Roll", by="Mira")
    await table.refused("travel advance", "/survival rescue")
    card = await table.press(await table.press(card, "Next check"), "Roll", by="Mira")
    assert "08:00 to 08:15" in card and "**Cold water:**" in card
    assert "is rescued" in await table.press(card, "Rescue")
