"""A table that cannot be used, or is past a limit, is refused with its place."""

import json

import pytest

from bot.rules.refusal import Refusal
from tests.files.test_encounter_tables import foundry, only, read


def chain(length, links=1):
    return "".join(f"# T{n}\n1 {f'[[T{n + 1}]] ' * links}\n2 Nothing\n" for n in range(length))


@pytest.mark.parametrize(
    ("name", "text", "because"),
    [
        ("a.txt", "1-2 a\nx-4 b\n5-6 c", "Line 2, “x-4 b”"),
        ("a.txt", "1-2 a\n3-4 b\nWolves", "Line 3"),
        ("a.txt", "1-2 a\n6-4 b\n7-8 c", "Line 2 runs backwards"),
        ("a.txt", "1-2 a\n3-4\n5-6 c", "Line 2 has a number and no encounter"),
        ("a.csv", "d20,Encounter\n1-2,a\n04-Mar,b\n5-20,c", "Row 3 has “04-Mar”.*into a date"),
        ("a.csv", "d20,Encounter\n1-2,a\n,b\n5-20,c", "Row 3 has nothing"),
        ("a.csv", 'd20,Encounter\n1-2,a\n3-4,"b\n5-20,c', "Row 3 has a stray"),
        ("a.md", "| d6 | E |\n|--|--|\n| 1 | a |\n| two | b |\n| 3 | c |", "Line 4 has “two”"),
        ("a.json", foundry({"text": "a", "range": [1, 2]}, {"text": "b", "range": ["x"]}), "Row 2 of Swamp"),
        ("a.json", "// a comment\n{}", "not JSON"),
        ("a.csv", "d6,Encounter,Number\n1-3,,2d6\n4-6,,1d4", "found no table"),
        ("a.json", '{"name": "Mira"}', "no RollTable"),
        ("a.json", '{"results": [', "cut short"),
        ("a.xlsx", "PK\x03\x04", "damaged"),
        ("a.pdf", "%PDF-1.7", "paste the rows"),
        ("a.txt", "1 a\n2 101d6 rats", "Line 2: 101d6 is too big"),
        ("a.txt", f"1 a\n2 1d{'9' * 200} rats", "Line 2: .* is too big"),
        ("a.json", foundry({"text": "a", "range": [1, 2]}, formula="1d999999"), "too big"),
        ("a.txt", "50d100\n50 a\n51 b", "too big"),
        ("a.txt", "d6\n7 a\n8 b", "cannot roll any row"),
        ("a.txt", "# Fen\n1 a\n2 Roll on the Fen table", r"Fen names itself \(Fen → Fen\)"),
        ("a.txt", "# A\n1 a\n2 [[B]]\n# B\n1 b\n2 [[a]]", r"A names itself \(A → B → A\)"),
        ("a.txt", chain(11), "more than 10 tables deep"),
        ("a.txt", chain(6, links=3), "more than 200 rows"),
        ("a.txt", "1-2 a\n" * 2 + "".join(f"{n} b\n" for n in range(3, 1002)), "Line 1001 is one too many"),
        ("a.txt", "".join(f"# T{n}\n1 a\n2 b\n" for n in range(201)), "201 tables"),
        ("a.txt", "1 a\n2 b\n" * 15_001, "30,002 lines, and I read 30,000 at a time"),
        ("a.txt", ("# T\n" + "- a\n" * 1000) * 21, "21,000 rows, and I read 20,000 at a time"),
        ("a.json", json.dumps([{"results": [{}] * 1000}] * 21), "21,000 rows"),
        ("a.txt", f"- {'a' * 1998}\n" * 1000, "2,001,000 characters"),
        ("a.md", f"# T\n|d2|E|{'n|' * 198}\n|-|-|\n|1|a|\n" * 251, "over 100,000 cells"),
        ("a.txt", "- [[a]] or [[b]]\n" * 501, "over 1,000 times"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_used_is_refused_with_its_place(name, text, because):
    with pytest.raises(Refusal, match=because):
        read(text, name)


def test_the_limits_themselves_are_allowed():
    assert only("- [[a]] or [[b]]\n" * 500).outline.links == ("a", "b")
    assert len(read(chain(10))) == 10
    assert only("".join(f"Thing {n}\n" for n in range(1000))).table.dice == "1d1000"
    assert len(read("".join(f"# T{n}\n1 a\n2 b\n" for n in range(200)))) == 200
