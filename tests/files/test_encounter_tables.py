"""Encounter tables as people paste, type and save them."""

import json

import pytest

from bot.files.tables.read import read_tables
from bot.rules.travel.encounters.drawing import draw

SWAMP = [(1, 7, "2d6 zombies"), (8, 95, "A naïve pilgrim, lost"), (96, 100, "1d4 + 1 trolls")]
LINES = "01-07 2d6 zombies\n08-95 A naïve pilgrim, lost\n96-100 1d4 + 1 trolls\n"
CSV = 'd100,Encounter\n01-07,2d6 zombies\n08-95,"A naïve pilgrim, lost"\n96-100,1d4 + 1 trolls\n'
MARKDOWN = (
    "| d100 | Encounter |\n|:--:|---|\n| 01–07 | 2d6 **zombies** |\n"
    "| 08–95 | A naïve [pilgrim](https://example.com), lost |\n| 96–00 | 1d4 + 1 *trolls* |\n"
)


def read(text, name="swamp.txt", encoding="utf-8"):
    return read_tables(name, text.encode(encoding))


def rows(table):
    return [row[:3] for row in table.table.rows]


def only(text, name="swamp.txt", encoding="utf-8"):
    (table,) = read(text, name, encoding)
    return table


def foundry(*results, **table):
    return json.dumps({"name": "Swamp", "formula": "1d100", "results": list(results), **table})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", LINES),
        ("a.txt", LINES.replace("\n", "\r\n\r\n")),
        ("a.txt", LINES.replace("\n", "\r")),
        ("a.txt", f"Swamp encounters\nd100 Encounter\n{LINES}\nFrom my notes"),
        ("a.txt", LINES.replace("-100", "-00")),
        ("a.txt", LINES.replace("96-100", "96+").replace("01-07", "7 or less")),
        *(("a.txt", LINES.replace("-", dash)) for dash in ("–", "—", " - ", " to ", "−", "‑")),
        *(
            ("a.txt", "".join(line.replace(" ", mark, 1) + "\n" for line in LINES.splitlines()))
            for mark in ("\t", ": ", ". ", ") ", " - ", ", ", " | ", "\u00a0")
        ),
        ("a.txt", "".join(f"- {line}\n" for line in LINES.splitlines())),
        ("a.txt", LINES.replace("pilgrim, lost", "pilgrim,\nlost")),
        ("a.csv", CSV),
        ("a.csv", CSV.replace("ï", "i\u0308")),
        ("a.txt", CSV),
        ("a.csv", CSV.partition("\n")[2]),
        ("a.csv", f"My swamp,\n,\n{CSV},\n,\n"),
        ("a.csv", "sep=;\nWurf;Begegnung\n1-7;2d6 zombies\n8-95;A naïve pilgrim, lost\n96-0;1d4 + 1 trolls"),
        ("a.csv", LINES.replace("08-95 A naïve pilgrim, lost", '"08-95 A naïve pilgrim, lost"')),
        ("a.csv", 'Min,Max,Result\n1,7,2d6 zombies\n8.0,95.0,"A naïve pilgrim, lost"\n96,100,1d4 + 1 trolls'),
        ("a.csv", 'Name,Weight\n2d6 zombies,7\n"A naïve pilgrim, lost",88\n1d4 + 1 trolls,5'),
        (
            "a.tsv",
            "Monster\tNo.\td%\nzombies\t2-12\t1-7\nA naïve pilgrim, lost\t\t8-95\ntrolls\t1d4 + 1\t96-00",
        ),
        ("a.md", MARKDOWN),
        ("a.md", f"---\ntags: dnd\n---\n# Notes\nSome prose.\n\n## Swamp\n{MARKDOWN}\nMore prose.\n"),
        ("a.md", "".join(f"> {line}\n" for line in MARKDOWN.splitlines())),
        ("a.md", "".join(line.strip("|") + "\n" for line in MARKDOWN.splitlines())),
        ("a.md", f"{MARKDOWN}\n| Monster | AC |\n|---|---|\n| Troll | 15 |\n| Zombie | 8 |"),
        (
            "a.md",
            "| d100 | Encounter | d100 | Encounter |\n|---|---|---|---|\n"
            "| 1-7 | 2d6 zombies | 96-00 | 1d4 + 1 trolls |\n| 8-95 | A naïve pilgrim, lost | | |",
        ),
        ("a.json", foundry(*({"type": 0, "text": text, "range": ends} for *ends, text in SWAMP))),
        (
            "a.json",
            foundry(
                {"type": "text", "name": "", "description": "<p>[[/r 2d6]] zombies</p>", "range": [1, 7]},
                {"type": "text", "text": "A na&iuml;ve @UUID[Actor.x]{pilgrim}, lost", "range": [8, 95]},
                {"type": "text", "text": "[[1d4 + 1]] @Compendium[a.b.c]{trolls}", "range": [96, 100]},
            ),
        ),
    ],
)
def test_every_way_of_writing_a_table_gives_the_same_rows(name, text):
    table = only(text, name)
    assert (table.table.dice, rows(table)) == ("1d100", SWAMP)
    assert not (table.gaps or table.overlaps or table.unreachable)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["a.csv", "a.md", "a.json"])
def test_the_encoding_makes_no_difference(name, encoding):
    as_json = foundry(*({"text": text, "range": ends} for *ends, text in SWAMP)).replace("\\u00ef", "ï")
    assert rows(only({"a.csv": CSV, "a.md": MARKDOWN, "a.json": as_json}[name], name, encoding)) == SWAMP


@pytest.mark.parametrize(
    "text",
    [
        "3 wolves\n1 ogre\n2d4 bats",
        "- 3 wolves\n- 1 ogre\n- 2d4 bats",
        "Forest encounters\n3 wolves\n1 ogre\n2d4 bats",
        "1. 3 wolves\n1. 1 ogre\n1. 2d4 bats",
        "1. 3 wolves\n2. 1 ogre\n3. 2d4 bats",
        "1 - 3 wolves\n2 - 1 ogre\n3 - 2d4 bats",
    ],
)
def test_a_count_of_creatures_is_not_taken_for_a_roll(text):
    table = only(text)
    assert (table.table.dice, rows(table)) == (
        "1d3",
        [(1, 1, "3 wolves"), (2, 2, "1 ogre"), (3, 3, "2d4 bats")],
    )


@pytest.mark.parametrize(
    ("heading", "totals", "dice"),
    [
        ("", range(2, 13), "2d6"),
        ("", range(3, 19), "3d6"),
        ("", range(2, 21), "1d12+1d8"),
        ("2d10\n", range(2, 21), "2d10"),
        ("d12 + d8 Encounter\n", range(2, 21), "1d12+1d8"),
        ("", [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)], "d66"),
        ("d%\n", range(100), "1d100-1"),
        ("", [*range(1, 10), 0], "1d10"),
        ("", [*range(1, 100), "00"], "1d100"),
    ],
)
def test_the_dice_are_the_headings_or_else_follow_from_the_rows(heading, totals, dice):
    table = only(heading + "".join(f"{total} Thing\n" for total in totals))
    assert (table.table.dice, table.gaps, table.unreachable) == (dice, [], [])
    assert table.dice_guessed == (not heading)


def test_gaps_overlaps_and_rows_out_of_reach_are_found():
    table = only("d20\n1-5 a\n4-10 b\n13-19 c\n21 d")
    assert (table.gaps, table.overlaps, table.unreachable) == ([(11, 12), (20, 20)], [(4, 5)], [(21, 21)])


def test_a_preamble_is_passed_over_and_other_columns_become_the_gms_note():
    table = only(
        "Chance,1-2,,,\nCR,Monster,Number,Lair,d%\n2,Mudling,d2,Fen,0-40\n4,Heron,3d4,,42-99", "a.csv"
    )
    assert table.table.rows == [(0, 40, "d2 Mudling", "CR: 2 · Lair: Fen"), (42, 99, "3d4 Heron", "CR: 4")]
    assert (table.table.dice, table.gaps) == ("1d100-1", [(41, 41)])


@pytest.mark.parametrize(
    ("name", "text", "names"),
    [
        ("a.md", f"# Fen\n{MARKDOWN}\n**Moor (d100)**\n\n{MARKDOWN}", ["Fen", "Moor"]),
        ("wild.md", f"{MARKDOWN}^first\n\n{MARKDOWN}\n{MARKDOWN}", ["first", "Wild 2", "Wild 3"]),
        ("a.txt", f"Fen\n{LINES}\nMoor\n{LINES}", ["Fen", "Moor"]),
        ("a.csv", f"Fen,\n{CSV},\nMoor,\n{CSV}", ["Fen", "Moor"]),
        ("a.md", f"# Fen\n{MARKDOWN}\n# Fen\n{MARKDOWN}", ["Fen", "Fen 2"]),
    ],
)
def test_a_file_may_hold_several_tables(name, text, names):
    assert [(table.outline.name, rows(table)) for table in read(text, name)] == [(n, SWAMP) for n in names]


def test_columns_for_terrains_or_hours_are_tables_of_their_own():
    day, night = read("Day,Night,Encounter\n1-4,1,Deer\n-,2-6,Owl\n5-6,,Hawk", "a.csv")
    assert (day.outline.name, rows(day)) == ("Day", [(1, 4, "Deer"), (5, 6, "Hawk")])
    assert (night.outline.name, rows(night)) == ("Night", [(1, 1, "Deer"), (2, 6, "Owl")])
    forest, swamp = read("d2,Forest,Swamp\n1,Deer,Frog\n2,Owl,Eel", "a.csv")
    assert (rows(forest), rows(swamp)) == ([(1, 1, "Deer"), (2, 2, "Owl")], [(1, 1, "Frog"), (2, 2, "Eel")])


def test_a_column_of_terrains_parts_the_rows_if_their_numbers_start_again():
    forest, swamp = read(
        "Roll,Result,Terrain\n1,Deer,Forest\n2,Owl,Forest\n1,Frog,Swamp\n2,Eel,Swamp", "a.csv"
    )
    assert (forest.outline.name, rows(swamp)) == ("Forest", [(1, 1, "Frog"), (2, 2, "Eel")])
    low, high = read("|Level 1|Level 2|Encounter|\n|-|-|-|\n|1-4|1-2|Rats|\n|5-6|3-6|Ogre|", "a.md")
    assert (low.outline.name, rows(high)) == ("Level 1", [(1, 2, "Rats"), (3, 6, "Ogre")])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "| Roll (1d2) | Monster | # |\n|-|-|-|\n| 1 | wolves | 2d4 |\n| 2 | ogre | 1 |"),
        ("a.csv", "wolves,2d4\nogre,1"),
        ("a.txt", "2-8 wolves\n1 ogre"),
    ],
)
def test_a_number_of_creatures_is_found_in_any_column_or_as_a_range(name, text):
    assert rows(only(text, name)) == [(1, 1, "2d4 wolves"), (2, 2, "1 ogre")]


def test_rows_that_start_alike_are_an_overlap_if_they_are_surely_numbered():
    assert only("01-10 a\n01-05 b").overlaps == only("d10\n1-10 a\n1-5 b").overlaps == [(1, 5)]


def test_foundrys_links_keep_their_numbers_and_their_tables():
    quantity = {"better-rolltables": {"brt-result-custom-quantity": "1d3"}}
    table = only(
        foundry(
            {"type": 1, "text": "Worg", "collection": "Actor", "flags": quantity, "range": [1, 1]},
            {"type": "document", "text": "Loot", "documentCollection": "RollTable", "range": [1, 1]},
            {
                "type": "document",
                "name": "Omens",
                "documentUuid": "Compendium.a.b.RollTable.c",
                "range": [2, 2],
            },
            {"type": 0, "text": "A raw CONTROL sign", "range": [3, 3]},
            formula="1d4",
        ).replace("CONTROL", "\x02")
    )
    assert [row[2] for row in rows(table)] == ["1d3 Worg", "[[Loot]]", "[[Omens]]", "A raw sign"]
    assert (table.overlaps, table.gaps, table.outline.links) == ([(1, 1)], [(4, 4)], ("Loot", "Omens"))


@pytest.mark.parametrize(
    "rest",
    ["\n## Hills\n- Goats\n- An ogre\n", "\n## Hills\n1. Goats\n2. An ogre\n", "\n1. Goats\n2. An ogre\n"],
)
def test_a_document_gives_its_lists_as_well_as_its_pipe_tables(rest):
    swamp, hills = read(f"## Swamp\n{MARKDOWN}{rest}", "wilds.md")
    assert rows(swamp) == SWAMP and rows(hills) == [(1, 1, "Goats"), (2, 2, "An ogre")]


@pytest.mark.parametrize(
    ("kind", "text"), [("csv", CSV), ("md", MARKDOWN), ("txt", LINES), ("json", foundry({"text": "Frogs"}))]
)
def test_a_code_fence_round_a_table_changes_nothing(kind, text):
    bare, fenced = (only(each, f"fen.{kind}") for each in (text, f"```{kind}\n{text}\n```\n"))
    assert (fenced.outline, fenced.table) == (bare.outline, bare.table)


def test_whatever_looks_like_a_table_and_is_taken_for_none_is_named():
    prices = "| Item | Price |\n|---|---|\n| Rope | cheap |\n| Boat | dear |\n"
    swamp = only(f"## Swamp\n{MARKDOWN}\n- Roll at dusk\n- Add 5 in fog\n## Market\n{prices}", "wilds.md")
    assert rows(swamp) == SWAMP
    assert swamp.left_out == ["the table with no rolls that has “Rope”", "the bullets from line 8"]
    assert only(MARKDOWN, "wilds.md").left_out == []


@pytest.mark.parametrize("marks", [("-", "-"), ("1.", "2.")])
@pytest.mark.parametrize("indent", ["  ", "\t"])
def test_a_bullet_under_a_row_is_its_note(marks, indent):
    text = f"{marks[0]} A pilgrim\n{indent}- she is a spy\n{indent}- Armed\n{marks[1]} An ogre\n"
    found = [(row.text, row.note) for row in only(text, "wilds.md").table.rows]
    assert found == [("A pilgrim", "she is a spy Armed"), ("An ogre", "")]


@pytest.mark.parametrize(
    ("row", "drawn"),
    [
        ("1d2 giant frogs in the reeds", "1 giant frog in the reeds"),
        ("1d2 Dire Wolves and 1d2 zombies", "1 Dire Wolf and 1 zombie"),
        ("1d2 lost pilgrims", "1 lost pilgrim"),
        ("1d2 deer with fawns", "1 deer with fawns"),
        ("1d2 cyclops", "1 cyclops"),
        ("1d2+1 giant frogs", "2 giant frogs"),
    ],
)
def test_dice_that_come_to_one_make_what_they_count_singular(row, drawn):
    class Ones:
        def roll(self, key, count, sides):
            return [1] * count

    assert draw("", only(f"- {row}\n- An ogre").table, Ones(), (), lambda name: None).text == drawn
