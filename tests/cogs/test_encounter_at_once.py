"""A GM whose own order meets an encounter is shown it without asking."""

from tests.cogs.test_encounters import a_nights_encounter
from tests.tabletop import see


async def test_the_gm_is_sent_the_private_card_once(table, worker_in_process):
    card = await a_nights_encounter(table)
    [secret] = map(see, table.result.followups)
    assert secret.private and "7 zombies" in secret and "zombie" not in card
    await table.press(secret, "Reroll")
    assert not table.result.followups


async def test_a_player_whose_roll_leads_to_an_encounter_is_sent_nothing(table):
    await table.party("Kara")
    await table.do("encounter checks", chance="100%", times="morning")
    await table.do("map create", blank=True)
    await table.do("travel go", to="N 9")
    await table.press(await table.do("travel advance"), "Roll", by="Kara")
    assert (await table.journey()).encounter
    assert not any(see(sent).private for sent in table.result.followups)
