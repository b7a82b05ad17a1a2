"""Files are read in the real worker process, which hands back their contents and their refusals."""

from tests.uploads import exported, send


async def test_each_kind_of_file_crosses_from_the_worker(table):
    await table.party("Mira")
    assert "Con 12" in await send(table, "a.csv", "Name,Con,HP\nTam,12,9")
    assert "foraging.dc" in await send(table, "h.toml", "foraging.dc = 99")
    assert "Replace" in await send(table, "party.json", await exported(table, "party"))
    await table.refused("party import", "is a PDF", file=("sheet.pdf", b"%PDF-1.7"))
