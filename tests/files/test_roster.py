"""A roster gives the same members however it was typed or saved."""

import csv
import datetime
import io
import unicodedata

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.files.characters.read import read_characters
from bot.files.characters.sheet import Sheet
from bot.rules.refusal import Refusal

TABLE = [
    ["Name", "Race", "Level", "Con", "Wis", "HP", "Speed", "Save", "Survival", "Kind", "Count"],
    ["Zoë d’Arc", "Half-Elf", "Fighter 3|Rogue 2", 14, 15, "12/38", "30 ft", "+3", 5, "", ""],
    ["Søren, the Red", "", 1, 16, 10, 13, "7,5 m", -1, "", "Hireling", 4],
]
MEMBERS = [
    Sheet("Zoë d’Arc", "Half-Elf", level=5, con=14, wis=15, max_hp=38, hp=12, speed=30, save=3, survival=5),
    Sheet("Søren, the Red", level=1, con=16, wis=10, max_hp=13, speed=25, save=-1, kind="Hireling", count=4),
]


def as_text(table, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(table)
    return text.getvalue()


def as_xlsx(*tables, hide_first=False):
    book = openpyxl.Workbook()
    for table in tables:
        tab = book.create_sheet()
        for row in table:
            tab.append(row)
    book.worksheets[1].sheet_state = "hidden" if hide_first else "visible"
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def read(content):
    return read_characters("party.csv", content.encode() if isinstance(content, str) else content).sheets


@given(
    delimiter=st.sampled_from(",;\t"),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    case=st.sampled_from([str.upper, str.lower, " {} ".format]),
    above=st.sampled_from([[], [["The caravan; day 3, dawn"], []], [["Name", "The Lost"], ["", ""]]]),
    gap=st.sampled_from([[], [""] * 11, ["  "]]),
    order=st.permutations(range(11)),
)
def test_how_a_roster_is_saved_makes_no_difference(
    delimiter, line_end, quoting, encoding, case, above, gap, order
):
    header, first, second = ([row[column] for column in order] for row in TABLE)
    table = [*above, [case(heading) for heading in header], first, gap, second, gap]
    text = as_text(table, delimiter=delimiter, lineterminator=line_end, quoting=quoting)
    assert read(text.encode(encoding)) == MEMBERS


def test_accents_stored_as_separate_characters_are_joined():
    assert read(unicodedata.normalize("NFD", as_text(TABLE))) == MEMBERS


def test_a_workbook_is_read_from_the_first_visible_tab_with_a_header():
    draft = [["Name", "HP"], ["Old", 1]]
    assert read(as_xlsx(draft, [["Loot"]], [["Our party"], [], *TABLE], hide_first=True)) == MEMBERS


def test_hit_points_that_a_spreadsheet_turned_into_a_date_are_explained():
    with pytest.raises(Refusal, match=r"Row 3 \(Tam\).*makes that a date"):
        read(as_xlsx([["Name", "HP"], [], ["Tam", datetime.date(2027, 12, 20)]]))


def test_a_table_copied_from_a_chat_is_read():
    [tam] = read("```\n| Name | Con | HP |\n|---|:-:|---|\n| Tam | 12 | 9 |\n```")
    assert tam == Sheet("Tam", con=12, max_hp=9)


def test_totals_and_repeated_headers_are_not_members():
    assert [sheet.name for sheet in read("Name,HP\nTam,9\nName,HP\nIda,4\nTotal,13")] == ["Tam", "Ida"]


@pytest.mark.parametrize(
    ("headings", "typed", "expected"),
    [
        ("Constitution;health", "14 (+2);20 hp", {"con": 14, "max_hp": 20, "hp": None}),
        ("Con;Con mod", "14,0;+2", {"con": 14}),
        ("Con", "+2 (15)", {"con": 15}),
        ("Con", "8 / -1", {"con": 8}),
        ("HP;Max HP", "12;20", {"hp": 12, "max_hp": 20}),
        ("Current HP;Hit Points", "−3;20", {"hp": -3, "max_hp": 20}),
        ("max_hp", "12 of 20", {"hp": 12, "max_hp": 20}),
        ("Lvl", "5th", {"level": 5}),
        ("Level", "3/2", {"level": 5}),
        ("Class", "Fighter 3 (Champion), Rogue 2", {"level": 5}),
        ("Class", "Fighter 3 / Rogue", {"level": None}),
        ("Class;Level", "Fighter 3;4", {"level": 4}),
        ("Speed", "9 m", {"speed": 30}),
        ("Speed", "25'", {"speed": 25}),
        ("Speed", "40 ft., climb 30 ft.", {"speed": 40}),
        ("Speed (m)", "10,5", {"speed": 35}),
        ("Speed (m)", "30 ft", {"speed": 30}),
        ("Speed\n;;(m)", "15", {"speed": 50}),
        ("Species;Fort;Qty", "n/a;−1;１２", {"race": "", "save": -1, "count": 12}),
        ("Character", "Mira", {"name": "Mira"}),
    ],
)
def test_cells_are_read_as_people_write_them(headings, typed, expected):
    [sheet] = read(f"Name;Wis;{headings}\nTam;10;{typed}")
    assert {field: getattr(sheet, field) for field in expected} == expected


@pytest.mark.parametrize(
    ("text", "likely"),
    [
        ("Con,Wis\nTam,2,1\nIda,0,-1", [{"con": 14, "wis": 12}, {"con": 10, "wis": 8}]),
        ("Con,Wis\nTam,14,3\nIda,9,4", [{"wis": 16}, {"wis": 18}]),
        ("Con,Wis\nTam,+2,12\nIda,9,11", [{"con": 14}, {}]),
        ("Con,Wis\nTam,7,2", [{"con": 24, "wis": 14}]),
        ("Con\nTam,0", [{"con": 10}]),
        ("Con mod,Wis\nTam,4,15", [{"con": 18}]),
        ("Con,Wis\nTam,14,3", [{}]),
        ("Con,Wis\nTam,14,2\nIda,4,11", [{}, {}]),
    ],
)
def test_modifiers_are_never_taken_for_scores(text, likely):
    sheets = read(f"Name,{text}")
    assert [sheet.likely for sheet in sheets] == likely
    assert all(getattr(sheet, field) is None for sheet in sheets for field in sheet.likely)


def test_columns_rows_and_tabs_that_are_passed_over_are_named():
    book = as_xlsx([["Name", "Dex", "HP"], ["Tam", 14, 9], ["Sum", 1, 9]], [["Name", "HP"], ["Mule", 11]])
    unread = read_characters("party.xlsx", book).unread
    assert unread == ["column “Dex”", "the totals in row 3", "the tab “Sheet2”"]


@pytest.mark.parametrize("blank", ["", "-", "—", "?", "N/A"])
def test_missing_hit_points_are_left_to_the_user(blank):
    [sheet] = read(f"Name,Con,HP\nTam,12,{blank}")
    assert (sheet.max_hp, sheet.doubts) == (None, {"max_hp": "row 2 does not give it"})


@pytest.mark.parametrize(
    ("heading", "cell", "advice"),
    [
        ("Con", "tough", "whole number"),
        ("Con", "12.5", "whole number"),
        ("Con mod", "high", "whole number"),
        ("Con", "-6", "from 1 to 50"),
        ("HP", "1.000", "plain digits"),
        ("HP", "2d8+2", "Write 20"),
        ("HP", "20/12", "above the maximum"),
        ("Level", "-3", "from 1 to 40"),
        ("Level", "#DIV/0!", "level such as 5"),
        ("Level", "2,5", "whole number"),
        ("Speed", "9", "9 ft or 9 m"),
        ("Speed", "3 mph", "30 ft or 9 m"),
    ],
)
def test_a_doubtful_cell_is_refused_with_its_row_and_a_remedy(heading, cell, advice):
    with pytest.raises(Refusal) as refusal:
        read(f"Our party\n\nName;{heading}\nTam;{cell}")
    assert f'Row 4 (Tam) has "{cell}"' in str(refusal.value)
    assert advice in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Tam,12,9", "no header row"),
        ("Our party\nWho;Con;HP\nTam;12;9", "header in row 2 has no Name column"),
        ("Name,Con\nTam,12\nGolem,0", "Row 3.*from 1 to 50"),
        ("Name,HP\n", "nobody under it"),
        ("Name,HP\n,9", "Row 2 needs another name.*blank"),
        (f"Name,HP\n{'x' * 61},9", "Row 2 needs another name.*at most 60"),
        ("Name,Con,Constitution\nTam,1,2", "columns 2 and 3 both give Con"),
        ("Name,HP,Max HP\nTam,5/9,10", "Another column gives Max hp"),
        ("Name,Speed\nTam,7,5 m", "Row 2 has more cells"),
        ('Name,HP\nTam,9\n"Ida,4', "Row 3 has a stray or unclosed quotation"),
        ("Name,Count\nGuard,100\nTam,1", "Row 3 takes the roster past the limit of 100"),
    ],
)
def test_a_malformed_roster_is_refused_with_the_cause(text, message):
    with pytest.raises(Refusal, match=message):
        read(text)


def test_a_roster_may_be_exactly_at_the_limits():
    assert len(read("Name,HP\n" + "".join(f"{number:x>60},9\n" for number in range(100)))) == 100


@pytest.mark.parametrize(
    "name", ["@everyone", "**x**", "=1+1", "Борис", "份芬份驳", "Ida 👩\u200d🔬", "None"]
)
def test_a_name_stays_as_it_was_typed(name):
    assert read(f"Name,HP\n{name},9")[0].name == name


@settings(max_examples=300)
@given(st.sampled_from(TABLE[0][2:]), st.text('019.,/+-e m|"ft٣', max_size=6) | st.text(max_size=6))
def test_any_cell_gives_a_member_or_a_refusal_that_names_its_row(heading, cell):
    try:
        assert read(as_text([["Name", heading], ["Tam", cell]]).encode("utf-16"))[0].name == "Tam"
    except Refusal as refusal:
        assert str(refusal).startswith("Row 2")
