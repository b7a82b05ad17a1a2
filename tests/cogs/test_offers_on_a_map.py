async def test_a_party_on_a_map_is_never_offered_a_typed_route(table):
    await table.party("Mira")
    assert "Set a route" in (await table.do("party status")).offers
    assert "Set a route" not in (await table.do("map create", blank=True)).offers
    await table.do("travel route", legs="road 1")
    arrived = await table.do("travel advance")
    assert (await table.journey()).route.finished and "Set a route" not in arrived.offers
