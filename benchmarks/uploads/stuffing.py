"""What the costly files are filled with."""

import io
import json
import zipfile
from collections.abc import Iterable, Mapping

import openpyxl

ROOM = 5 * 1024 * 1024 - 20_000
TAB = "xl/worksheets/sheet1.xml"


def accents(count: int) -> str:
    """Return marks in the worst order for Unicode normalisation, which sorts them by insertion."""
    return "\u0301" * (count // 2) + "\u0316" * (count // 2)


def numbered(pattern: str, room: int) -> str:
    """Repeat a pattern, with a different number for each #, until it fills so many bytes."""
    count = room // len(pattern.replace("#", "000000").encode())
    return "".join(pattern.replace("#", f"{number:06}") for number in range(count))


def workbook(edits: Mapping[str, tuple[str, str]]) -> bytes:
    """Return a small roster as xlsx. In each named part, the second text is put before the first."""
    book, plain, edited = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.worksheets[0].append(["Name", "HP"])
    book.worksheets[0].append(["Tam", 9])
    book.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(edited, "w", zipfile.ZIP_DEFLATED) as copy:
        for name in source.namelist():
            xml = source.read(name).decode()
            if name in edits:
                place, addition = edits[name]
                assert place in xml, f"{name} has no {place}"
                xml = xml.replace(place, addition + place, 1)
            copy.writestr(name, xml)
    return edited.getvalue()


def in_rows(rows: Iterable[str]) -> tuple[str, str]:
    """Return the edit that adds these rows to a workbook's tab."""
    return "</sheetData>", "".join(f"<row>{row}</row>" for row in rows)


def packed_json(document: object) -> bytes:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
