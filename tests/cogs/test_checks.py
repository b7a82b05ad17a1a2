"""Players roll their own checks."""

import pytest


@pytest.fixture
async def pushed(table):
    """The card of a party that has walked its ninth hour, with three checks open."""
    await table.party("Mira", "Oskar", "Tam")
    await table.do("travel advance", until="camp")
    return await table.do("travel push", hours=1)


async def test_three_commands_lead_from_an_empty_channel_to_the_first_roll(table):
    await table.party("Mira")
    card = await table.do("travel advance")
    assert card.text.startswith("Day 1, 08:00 to 12:00 · Plains")
    assert "**12 miles**" in card and "Environment d10: **" in card
    assert card.buttons == ["Advance", "Camp", "Status"] and card.more == [
        "Push on",
        "Forage",
        "Set a route",
        "Undo",
        "Details",
    ]
    assert not card.private and not card.pings


async def test_the_clock_waits_and_only_those_who_must_roll_are_pinged(table):
    await table.party("Mira", "Oskar")
    await table.do("party edit", by="Oskar", rolls="never")
    await table.do("party add", name="Mule", con=12, hp=30)
    card = await table.do("travel push", hours=9)
    assert card.pings == table.player("Mira").mention
    assert "**Forced march:** Con check, DC 10, or 1d6 subdual" in card and "⏳ Still to roll: Mira" in card
    await table.refused("travel advance", "waiting for Mira")


async def test_a_roll_updates_the_card_in_place_with_one_request(table, pushed):
    messages, requests = len(table.history()), len(table.env.http_requests)
    card = await table.press(pushed, "Roll", by="Mira")
    assert (card.message.id, len(table.history())) == (pushed.message.id, messages)
    assert len(table.env.http_requests) == requests + 1
    assert "✅ Mira rolls **9** + 2 Con = 11" in card and "⏳ Still to roll: Oskar and Tam" in card


async def test_one_tap_covers_the_period_and_the_last_answer_resumes_the_march(table):
    await table.do("party create")
    for name in ("Mira", "Oskar"):
        await table.do("party join", by=name, name=name, con=14, hp=90)
    card = await table.do("travel push", hours=11)
    await table.press(card, "Roll", by="Mira")
    card = await table.press(card, "Roll", by="Oskar")
    assert "08:00 to 19:00" in card and "DC 12, or 6d6 subdual" in card and "Advance" in card.buttons


async def test_a_player_can_be_asked_every_time_and_is_pinged_on_a_new_card(table):
    await table.party("Mira")
    await table.do("party edit", by="Mira", rolls="always")
    first = await table.press(await table.do("travel push", hours=10), "Roll", by="Mira")
    second = table.latest()
    assert first.buttons == ["Details"] and "DC 10" in first
    assert second.pings == table.player("Mira").mention and "DC 11" in second and "DC 10" not in second


async def test_a_physical_12_is_marked_and_a_21_is_refused(table, pushed):
    card = await table.fill(await table.press(pushed, "I rolled my own", by="Mira"), by="Mira", die0="12")
    assert "✅ Mira rolls **12** + 2 Con = 14 (own die)" in card and card.message.id == pushed.message.id
    before = await table.document()
    for typed, cause in (("21", "1 to 20, not 21"), ("0", "1 to 20"), ("x", "whole number")):
        form = await table.press(pushed, "I rolled my own", by="Oskar")
        refusal = await table.fill(form, by="Oskar", die0=typed)
        assert refusal.private and cause in refusal
    assert await table.document() == before


async def test_check_works_without_the_button(table, pushed):
    assert "❌ Tam rolls **3** + 2 Con = 5 (own die), takes" in await table.do("check", by="Tam", die=3)
    assert "Mira rolls **9** + 2 Con = 11" in await table.do("check", by="Mira")
    await table.refused("check", "You have no open check", by="Mira")


async def test_the_gm_rolls_for_one_or_for_the_rest(table, pushed):
    assert "Mira rolls **9** + 2 Con = 11" in await table.do("check", who="Mira")
    card = await table.press(pushed, "Roll for the rest")
    assert (await table.press(card, "Details")).text.count("(GM rolled)") == 3
    assert not (await table.journey()).checks


async def test_nobody_else_rolls_a_players_check(table, pushed):
    await table.refused("check", "not your character", by="Mira", who="Tam")
    before = await table.document()
    for label, cause in (
        ("Roll", "no open check"),
        ("I rolled my own", "no open check"),
        ("Roll for the rest", "Only a GM"),
    ):
        refusal = await table.press(pushed, label, by="stranger")
        assert refusal.private and cause in refusal
    assert await table.document() == before


async def test_two_checks_at_once_are_each_named_and_the_gms_bonus_shows(table):
    await table.party("Mira", terrain="desert")
    await table.do("weather set", temperature=100)
    await table.do("survival supplies", water=0)
    await table.do("survival condition", who="Mira", clock="thirst", hours=35)
    asked = await table.do("travel advance")
    assert "**Heat:** Fortitude save, DC 15" in asked and "**Thirst:** Con check, DC 10" in asked
    assert (await table.do("travel grant", who="Mira", bonus=2)).text.count(
        "⏳ Still to roll: Mira (+2 from the GM)"
    ) == 2
    assert (await table.press(asked, "Roll", by="Mira")).text.count("+ 2 GM =") == 2


@pytest.mark.parametrize(("edge", "keep"), [("advantage", max), ("disadvantage", min)])
async def test_advantage_and_disadvantage_show_both_dice(table, pushed, edge, keep):
    await table.do("travel grant", who="Mira", edge=edge)
    card = await table.press(pushed, "Roll", by="Mira")
    roll = (await table.record()).open_events[-1]
    assert len(set(roll.faces)) == 2 and roll.face == keep(roll.faces)
    assert f"(of {roll.faces[0]} and {roll.faces[1]})" in card


async def test_yesterdays_button_works_after_a_restart(table, pushed):
    await table.restart(down_for=86_400)
    assert "✅ Mira" in await table.press(pushed, "Roll", by="Mira")


async def test_an_open_check_keeps_its_numbers_and_goes_with_its_member(table, pushed):
    await table.do("party edit", by="Mira", con=18, name="Mirabel")
    assert "Mirabel rolls **9** + 2 Con = 11" in await table.press(pushed, "Roll", by="Mira")
    await table.do("party remove", who="Tam")
    await table.do("party edit", by="Oskar", away=True)
    journey = await table.journey()
    assert (journey.checks, journey.task, journey.travelled) == ([], None, 9 * 3600)


async def test_removing_the_last_member_to_roll_resumes_the_march(table):
    await table.party("Mira")
    await table.do("party add", name="Porter", con=20, hp=200)
    await table.do("travel push", hours=11)
    assert "17:00 to 19:00" in await table.do("party remove", who="Mira")


async def test_a_stand_in_is_asked_while_the_owner_is_away(table):
    await table.party("Mira")
    await table.do("party edit", by="Mira", stand_in=table.player("Oskar"), away=True)
    card = await table.do("travel push", hours=9)
    assert card.pings == table.player("Oskar").mention
    assert "✅ Mira" in await table.press(card, "Roll", by="Oskar")
    await table.refused("party remove", "own player or a GM", by="Oskar")


async def test_status_offers_the_open_checks_and_its_roll_is_public(table, pushed):
    card = await table.press(await table.do("party status", by="Mira"), "Roll", by="Mira")
    assert "✅ Mira" in card and not card.private


async def test_the_gm_confirms_a_death_or_spares(table):
    await table.party("Mira", "Oskar")
    card = await table.do("survival fall", feet=200, who="all")
    assert "At death's door: Mira" in card
    await table.refused("travel camp", "death's door")
    assert "Only a GM" in await table.press(card, "Spare Mira", by="Mira")
    card = await table.press(await table.press(card, "Spare Mira"), "Oskar dies")
    assert ((await table.member("Mira")).hp, (await table.member("Oskar")).body.dead) == (0, True)
    assert "lives, at 1 hp" in await table.do("survival condition", who="Oskar", dead=False)


async def test_whoever_takes_over_an_open_check_is_pinged(table, pushed):
    card = await table.do("party edit", by="Mira", away=True, stand_in=table.player("Sam"))
    assert table.player("Sam").mention in card.pings
    assert "✅ Mira" in await table.press(card, "Roll", by="Sam")


async def test_the_newest_copy_of_a_card_is_always_the_current_one(table, pushed):
    await table.do("check", by="Mira")
    await table.press(pushed, "Roll", by="Oskar")
    newest = table.latest()
    assert (await table.press(newest, "Roll", by="Tam")).message.id == newest.message.id
    assert "Advance" in table.latest().buttons
