"""A made-up table in each shape that the schemas of 5etools allow."""

import json

import pytest

from bot.files.tables.read import read_tables
from bot.rules.refusal import Refusal

TEXTS = [
    "{@dice 2d6} {@creature zombie||zombies}",
    "A {@i lost {@creature acolyte|MM}}",
    "{@table Omens|Vale}",
]
FEN = [(1, 7, "2d6 zombies"), (8, 99, "A lost acolyte"), (100, 100, "[[Omens]]")]
ROLLS = [{"min": 1, "max": 7, "pad": True}, {"min": 8, "max": 99}, {"exact": 0, "pad": True}]
TABLE = {
    "name": "Fen",
    "source": "Vale",
    "colLabels": ["{@dice d100}", "Encounter"],
    "rows": [list(row) for row in zip(["01-07", "08–99", "00"], TEXTS, strict=True)],
}
CELLS = [
    {"type": "row", "row": [{"type": "cell", "roll": roll}, {"type": "entries", "entries": [text]}]}
    for roll, text in zip(ROLLS, TEXTS, strict=True)
]
RESULTS = [{"min": low, "max": high, "result": text} for (low, high, _), text in zip(FEN, TEXTS, strict=True)]


def read(document):
    return read_tables("brew.json", json.dumps(document).encode())


@pytest.mark.parametrize(
    "document",
    [
        TABLE,
        {"type": "table", "caption": "Fen", "colLabels": TABLE["colLabels"], "rows": CELLS},
        {"_meta": {"sources": [{"json": "Vale"}]}, "table": [TABLE]},
        {"table": [{"type": "tableGroup", "name": "Wilds", "tables": [TABLE]}]},
        {"encounter": [{"name": "Fen", "tables": [{"diceExpression": "d100", "table": RESULTS}]}]},
    ],
)
def test_each_shape_gives_the_same_table(document):
    (fen,) = read(document)
    assert (fen.outline.name, fen.table.dice, fen.dice_guessed) == ("Fen", "1d100", False)
    assert [row[:3] for row in fen.table.rows] == FEN


def test_each_band_of_levels_is_a_table_and_an_attitude_is_a_note():
    row = {"min": 1, "max": 6, "result": "A bog ({@dc 12})", "resultAttitude": "Hostile"}
    bands = [{"minlvl": low, "maxlvl": low + 3, "diceExpression": "d6", "table": [row]} for low in (1, 5)]
    found = read({"encounter": [{"name": "Fen", "tables": bands}]})
    assert [each.outline.name for each in found] == ["Fen (levels 1–4)", "Fen (levels 5–8)"]
    assert found[0].table.rows[0][2:] == ("A bog (DC 12)", "Attitude: Hostile")


def test_a_table_with_no_rolls_is_left_out_and_named():
    prices = {"name": "Prices", "colLabels": ["Item", "Cost"], "rows": [["Rope", "cheap"], ["Boat", "dear"]]}
    (fen,) = read({"table": [prices, TABLE]})
    assert fen.left_out == ["the table with no rolls that has “Rope”"]


def test_a_row_that_cannot_be_read_is_refused_with_its_table():
    with pytest.raises(Refusal, match="In Fen: Row 4 has “some”"):
        read(TABLE | {"rows": [*TABLE["rows"], ["some", "frogs"]]})


@pytest.mark.parametrize("rows", [[], [[]], [None, 7, {"row": {}}], [[{"roll": {"min": "x"}}, []]]])
def test_rows_that_hold_nothing_are_no_table(rows):
    with pytest.raises(Refusal, match="no table of 5etools"):
        read({"rows": rows})
