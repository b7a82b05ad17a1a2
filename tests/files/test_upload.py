"""Files that are broken, of the wrong kind or far too big are refused with the cause."""

import io
import json
import struct
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.files.characters.read import read_characters
from bot.files.decoding import MAX_DEPTH, MAX_UPLOAD, composed, decode, read_json
from bot.files.upload import HouseRules, read_upload
from bot.rules.refusal import Refusal

ROOT = Path(__file__).parents[2]
TAB = "xl/worksheets/sheet1.xml"


def workbook(part=None, chunks=()):
    """Return a small roster as xlsx, with one part replaced if asked."""
    book, plain, edited = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["Name", "HP"])
    book.active.append(["Tam", 9])
    book.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(edited, "w", zipfile.ZIP_DEFLATED) as copy:
        # The replaced part goes last, where `understated` looks for it.
        for name in sorted(source.namelist(), key=lambda name: name == part):
            with copy.open(name, "w") as stream:
                stream.writelines(chunks if name == part else [source.read(name)])
    return edited.getvalue()


def archive(part):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as packed:
        packed.writestr(part, "<a/>")
    return data.getvalue()


def understated(archive):
    """Return an archive whose last part claims to unpack to 100 bytes."""
    size_field = archive.rindex(b"PK\x01\x02") + 24
    return archive[:size_field] + struct.pack("<I", 100) + archive[size_field + 4 :]


def test_a_workbook_that_understates_its_size_or_declares_entities_is_damaged():
    entities = b"".join(b'<!ENTITY e%d "%s">' % (n + 1, b"&e%d;" % n * 10) for n in range(9))
    laughs = b'<!DOCTYPE x [<!ENTITY e0 "ha">' + entities + b"]><worksheet>&e9;</worksheet>"
    for data in (understated(workbook(TAB, [b" " * 2**20] * 20)), workbook(TAB, [laughs])):
        with pytest.raises(Refusal, match="damaged"):
            read_characters("party.xlsx", data)


def test_the_main_process_loads_no_heavy_library():
    script = "import sys, bot.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert not {"openpyxl", "PIL", "numpy"} & set(loaded)


@pytest.mark.parametrize(
    ("filename", "data", "message"),
    [
        ("party.csv", b" \r\n", "empty"),
        ("party.csv", b"x" * (MAX_UPLOAD + 1), "5 MB"),
        ("party.csv", b"Name,HP\n" + b"Tam,9\n" * 101, "limit of 100"),
        ("party.csv", b"Name,HP\n" + b"-\n" * 1001, "over 1,000 rows"),
        ("mira.json", b"9" * 5000, "number that cannot be read"),
        ("mira.json", b"%PDF-1.7", "is a PDF"),
        ("party.csv", b"\x89PNG\r\n", "is a picture"),
        ("party.xls", b"\xd0\xcf\x11\xe0\xa1\xb1", "old or password-protected"),
        ("party.csv", b"{\\rtf1 Name,HP", "is rich text"),
        ("mira.json", b"<html><pre>{}</pre></html>", "is a web page"),
        ("mira.docx", archive("word/document.xml"), "not an xlsx workbook. Send"),
        ("party.ods", archive("mimetype"), "OpenDocument"),
        ("party.csv", bytes(range(256)), "not text"),
        ("mira.json", b'{"name": "Mira",\n"stats": [', "cut short.*line 2"),
        ("mira.json", b'{"name": "Zo\x81"}', "UTF-8"),
        ("mira.json", b'{"hp": NaN}', "number"),
        ("mira.json", b'["Mira"]', "no character"),
        ("party.xlsx", workbook()[:-200], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_or_wrong_kind_of_file_is_refused_with_the_cause(filename, data, message):
    with pytest.raises(Refusal, match=message):
        read_characters(filename, data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_the_same_in_every_usual_encoding(encoding):
    text = 'name = "Iñigo’s café"\r\nguide = "Björn Müller"\r\n'
    assert decode(text.encode(encoding)) == text


@settings(max_examples=300)
@given(st.text(st.characters(exclude_categories=["Cs"]), max_size=20))
def test_valid_utf8_is_never_taken_for_anything_else(name):
    text = f"Name,HP\n{name},9"
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("top", "delimiter"),
    [("sep=;", ";"), ('"sep=,"', ","), ("SEP=\t", "\t"), ("sep=:", ":"),
     ("sep=;,,", ","), ("Party = Reds", ","), ("[Party]", ",")],
)  # fmt: skip
def test_a_roster_whose_first_line_looks_like_toml_is_a_roster(top, delimiter, encoding):
    text = f"{top}\r\n" + "Name,Con,HP\r\nTam,12,9".replace(",", delimiter)
    [tam] = read_upload("party.txt", text.encode(encoding)).sheets
    assert (tam.name, tam.con, tam.max_hp) == ("Tam", 12, 9)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r"])
def test_house_rules_are_known_by_their_content(line_end, encoding):
    text = line_end.join(["```toml", "# Ours", "[travel]", "environment_die = 6", "```"])
    assert read_upload("message.txt", text.encode(encoding)) == HouseRules('{"travel":{"environment_die":6}}')


def test_accents_are_composed_unless_one_letter_has_far_too_many():
    assert composed("Zoe\u0308") == "Zoë"
    stacked = "a" + "\u0301\u0316" * 16
    assert composed(stacked) == stacked


def test_an_id_that_was_saved_with_a_point_keeps_every_digit():
    assert read_json("[1456074443980800014.0, 0.30000000000000004]") == [1456074443980800014, 0.1 + 0.2]


def test_nesting_is_allowed_up_to_the_limit():
    deepest = "[" * MAX_DEPTH + "]" * MAX_DEPTH
    assert read_json(deepest)
    with pytest.raises(Refusal, match="nested"):
        read_json(f"[{deepest}]")


@settings(max_examples=50)
@given(
    st.recursive(
        st.none() | st.integers() | st.text(),
        lambda v: st.lists(v) | st.dictionaries(st.text(), v),
        max_leaves=8,
    ),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_json_reads_back_in_every_unicode_encoding(document, encoding):
    assert read_json(decode(json.dumps([document], ensure_ascii=False).encode(encoding))) == [document]


@settings(max_examples=50)
@given(st.floats(0, 1), st.binary(min_size=1, max_size=4))
def test_a_damaged_workbook_is_refused_or_still_right(position, noise):
    data = workbook()
    offset = int(position * len(data))
    with suppress(Refusal):
        [tam] = read_characters("party.xlsx", data[:offset] + noise + data[offset + len(noise) :]).sheets
        assert (tam.name, tam.max_hp) == ("Tam", 9)


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_world_is_not_unpacked_by_a_method_that_cannot_be_stopped_part_of_the_way(method):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        archive.writestr("world.json", '{"format": 2, "value": {}}')
    with pytest.raises(Refusal, match="Deflate"):
        read_upload("world.zip", file.getvalue())
