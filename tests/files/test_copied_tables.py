"""Encounter tables as they come off a page or out of a workbook, and the secrets in their rows."""

import datetime
import io

import openpyxl
import pytest

from bot.files.tables.read import read_tables
from bot.rules.refusal import Refusal
from tests.files.test_encounter_tables import foundry, only, read, rows

FEN = [
    (1, 2, "2d4 frogs with 1d4 toads"),
    (3, 3, "A shrine of Mab, under 10 feet of mud"),
    (4, 4, "1 half-ogre"),
    (5, 6, "A hag. She is lost."),
]
WRAPPED = """1-2 2d4 frogs with
1d4 toads
3 A shrine of
Mab, under
10 feet of mud
4 1 half-
ogre
5-6 A hag.
She is lost."""
WHOLE = [f"{low}-{high} {text}" for low, high, text in FEN]


def by_name(tables):
    return {table.outline.name: rows(table) for table in tables}


@pytest.mark.parametrize(
    "text",
    [
        WRAPPED,
        f"Fen\nd6 Encounter\n{WRAPPED}\n\nA footnote.",
        "d6\n" + "".join(f"{low}-{high}\n{text}\n" for low, high, text in FEN),
        "\n".join(["d6 Encounter", *WHOLE[:2], "112", "CHAPTER 2 | THE WILDS", "d6 Encounter", *WHOLE[2:]]),
        f"d6 Encounter d6 Encounter\n{WHOLE[0]} {WHOLE[2]}\n{WHOLE[1]} {WHOLE[3]}",
        "\n".join(WHOLE).replace("1-2", "1,2").replace("5-6", "5, 6"),
    ],
)
def test_a_page_gives_the_same_rows_however_it_broke_them(text):
    assert rows(only(text)) == FEN


def test_the_lines_that_were_joined_are_known():
    assert only(WRAPPED).joined == [2, 4, 5, 7, 9] and only("\n".join(WHOLE)).joined == []


def test_neither_rows_out_of_order_nor_the_next_table_are_taken_for_the_rest_of_a_row():
    assert rows(only("d6\n1 a\n3 c\n2 b\n4 d\n5 e\n6 f")) == [(n, n, c) for n, c in enumerate("abcdef", 1)]
    assert by_name(read("Fen\n1-2 a\n3 b\nMoor\n1 c\n2 d\n3 e\n4 f")) == {
        "Fen": [(1, 2, "a"), (3, 3, "b")],
        "Moor": [(n, n, c) for n, c in enumerate("cdef", 1)],
    }


@pytest.mark.parametrize(
    "text",
    [
        "Encounter Forest Swamp\n2 elk 01-60 —\nGiant frogs — 01-05\n1d4 orcs 61-00 06-00",
        "Forest Swamp Encounter\n01-60 — 2 elk\n— 01-05 Giant frogs\n61-00 06-00 1d4 orcs",
        "Encounter    Forest  Swamp\n2 elk   01 - 60   -\nGiant frogs  -   1 - 5\n1d4 orcs  61 - 00  6 - 100",
    ],
)
def test_columns_with_only_spaces_between_them_are_found(text):
    forest, swamp = read(f"Wilds (d100)\n{text}")
    assert rows(forest) == [(1, 60, "2 elk"), (61, 100, "1d4 orcs")]
    assert rows(swamp) == [(1, 5, "Giant frogs"), (6, 100, "1d4 orcs")]


def test_a_number_after_every_row_is_a_note_and_a_count_before_it_is_not_a_column():
    assert only("d% Encounter Average EL\n01-50 1 ogre 3\n51-00 2 imps 4").table.rows == [
        (1, 50, "1 ogre", "Average EL: 3"),
        (51, 100, "2 imps", "Average EL: 4"),
    ]
    assert rows(only("Roll d6 Encounter\n1-3 4 imps\n4-6 1 ogre")) == [(1, 3, "4 imps"), (4, 6, "1 ogre")]


@pytest.mark.parametrize("names", [("Levels 1-4", "Levels 5-10", "11th+"), ("Forest", "Old Town", "Swamp")])
def test_no_column_of_encounters_is_dropped_and_each_table_keeps_the_notes(names):
    tables = read(f"d2,{','.join(names)},Notes\n1,a,b,c,Shy\n2,d,e,f,", "a.csv")
    assert {table.outline.name: table.table.rows for table in tables} == {
        name: [(1, 1, first, "Notes: Shy"), (2, 2, second, "")]
        for name, first, second in zip(names, "abc", "def", strict=True)
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "1-2 A child. ||It is a hag.||"),
        ("a.txt", "1-2 A child (GM: It is a hag.)."),
        ("a.txt", "1-2 A child. DM: It is a hag."),
        ("a.md", "1-2 A child. %%It is a hag.%%"),
        ("a.md", "| d2 | Encounter |\n|-|-|\n| 1-2 | A child. <!-- It is a hag. --> |"),
        ("a.json", foundry({"text": '<p>A child.</p><section class="secret"><p>It is a hag.</p></section>'})),
    ],
)
def test_what_a_row_marks_as_secret_becomes_its_note(name, text):
    assert only(text, name).table.rows[0][2:] == ("A child.", "It is a hag.")


def workbook(**tabs):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, cells in tabs.items():
        tab = book.create_sheet(title)
        for row in cells:
            tab.append(row)
    book.save(file)
    return file.getvalue()


def test_each_tab_of_a_workbook_is_read_and_names_its_table():
    data = workbook(
        Fen=[
            ["d6", "Encounter"],
            *([low if low == high else f"{low}-{high}", text] for low, high, text in FEN),
        ],
        Empty=[],
        Sheet3=[["Elk"], ["Owl"]],
    )
    assert by_name(read_tables("wilds.xlsx", data)) == {"Fen": FEN, "Wilds 2": [(1, 1, "Elk"), (2, 2, "Owl")]}


def test_a_range_that_a_workbook_made_a_date_is_refused_with_its_tab_and_row():
    data = workbook(Fen=[["d6", "Encounter"], [1, "Elk"], [datetime.date(2024, 2, 5), "Owl"], [6, "Eel"]])
    with pytest.raises(Refusal, match=r"tab Fen: Row 3 .* into a date"):
        read_tables("wilds.xlsx", data)
