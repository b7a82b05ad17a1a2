"""Small map files, with the traps of real ones."""

import gzip

from bot.files.maps import read_map
from bot.rules.rulebook import rulebook
from bot.rules.state import PartySettings
from bot.rules.travel.routes.tokens import terrain_spellings

TERRAINS = terrain_spellings(rulebook(PartySettings()))


def read(content, terrains=TERRAINS):
    return read_map(terrains, "map", content.encode() if isinstance(content, str) else content)


def terrains_of(draft):
    land = draft.land()
    return {str(at): land.terrain(at) for at in land}


def wxx(
    columns,
    names="Blank\t0\tClassic/Flat Grassland\t1\tWater Sea\t2",
    rest="",
    orientation="COLUMNS",
    first=0,
    order="COL_ROW",
):
    """Return a Worldographer file. Each of `columns` has a digit for each of its tiles."""
    tiles = "".join(
        "<tilerow>\n" + "".join(f"{tile}\t1\t0\t0\t0\tZ\n" for tile in column) + "</tilerow>\n"
        for column in columns
    )
    text = (
        "<?xml version='1.1' encoding='utf-16'?>\n"
        f'<map type="WORLD" hexOrientation="{orientation}">'
        f'<gridandnumbering numberFirstCol="{first}" numberFirstRow="{first}" numberOrder="{order}"/>'
        f"<terrainmap>{names}</terrainmap>"
        f'<tiles viewLevel="WORLD" tilesWide="{len(columns)}" tilesHigh="{len(columns[0])}">{tiles}</tiles>'
        f"{rest}<informations><information>&#1;</information></informations></map>"
    )
    return gzip.compress(f"\ufeff{text}".encode("utf-16-be"), 1)
