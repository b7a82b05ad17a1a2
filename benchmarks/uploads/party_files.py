"""The costliest house rules, rosters, characters and saved parties."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from benchmarks.uploads.stuffing import ROOM, TAB, accents, in_rows, numbered, packed_json, workbook

TOML_ROOM = 200 * 1024 - 1000
BOOK, STYLES = "xl/workbook.xml", "xl/styles.xml"
_TAGS = 98_000


def _in_tab(xml: str) -> bytes:
    return workbook({TAB: ("<sheetData>", xml)})


def _foundry(items: Iterable[object] = (), effects: Iterable[object] = ()) -> bytes:
    system = {"abilities": {"con": {"value": 12}, "wis": {"value": 12}}, "attributes": {"hp": {"value": 9}}}
    actor = {"name": "Tam", "system": system, "items": list(items), "effects": list(effects)}
    return packed_json(actor)


def _changes(formula: str, effects: int, each: int) -> bytes:
    change = {"key": "system.abilities.con.value", "mode": 4, "value": formula}
    return _foundry(effects=[{"changes": [change] * each}] * effects)


def _dndbeyond(modifiers: list[object]) -> bytes:
    character = {
        "name": "Tam",
        "baseHitPoints": 9,
        "stats": [{"id": id, "value": 12} for id in range(1, 7)],
        "classes": [{"level": 1}],
        "modifiers": dict.fromkeys(("race", "background", "feat", "class"), modifiers),
    }
    return packed_json(character)


def _edited(saved: bytes, edit: Callable[[Any], object]) -> bytes:
    document = json.loads(saved)
    edit(document["party"])
    return json.dumps(document, separators=(",", ":")).encode()


def _house_rules() -> dict[str, bytes]:
    alike = "ab" * 17
    hazards = "".join(f'[[hazards]]\nname = "H"\nthreat = "{alike}{n}"\n' for n in range(100))
    threats = json.dumps([f"{'ba' * 17}x{n}" for n in range(30)])
    files = {
        "accents": f'[terrains.road]\nname = "a{accents(TOML_ROOM // 2)}"',
        "many-accents": numbered(f'k# = "a{accents(990)}"\n', TOML_ROOM),
        "dotted-key": 'a = ["""\n#""", {' + "a." * (TOML_ROOM // 2) + "a = 1}]",
        "dotted-keys": "[" + "a." * 14 + "a]\n" + numbered("k#" + ".a" * 14 + "=1\n", TOML_ROOM),
        "unknown-keys": "[travel]\n" + numbered("k#=1\n", TOML_ROOM),
        "new-rows": "[terrains]\n" + numbered("k#={}\n", TOML_ROOM),
        "numbers": "air = [" + "1," * (TOML_ROOM // 2) + "]",
        "digits": "travel.hazard_dc = 0x" + "f" * TOML_ROOM,
        "spaces": 'foraging.food = "1' + " " * TOML_ROOM + 'x"',
        "near-misses": hazards
        + "".join(f'[gear.g{n}]\nname = "G{n}"\nnegates = {threats}\n' for n in range(80)),
    }
    return {f"{name}.toml": text.encode() for name, text in files.items()}


def _rosters() -> dict[str, bytes]:
    files = {
        "one-cell": "Name,HP\n" + "x" * ROOM,
        "one-row": "ab," * (ROOM // 3),
        "blank-lines": "Name,HP\n" + "\n" * ROOM,
        "totals": "Name,HP\n" + ("Total" + ",é" * 199 + "\n") * 999,
        "accents": "Name,HP\n" + ("Total" + f",a{accents(498)}" * 100 + "\n") * 52,
        "ligatures": "Name,HP"
        + ",Race,Kind,Size,Class"
        + "\n"
        + ("Tam,9" + ("," + "\ufdfa" * 500) * 4 + "\n") * 100,
    }
    return {f"{name}.csv": text.encode() for name, text in files.items()}


def _workbooks() -> dict[str, bytes]:
    tabs = "".join(f'<sheet name="T{n}"\nsheetId="{n}" r:id="rId1"/>' for n in range(2, 49))
    text = f'<c t="inlineStr"><is><t>a{accents(498)}</t></is></c>'
    validation = '<dataValidation sqref="' + "A1 " * 1000 + '"/>'
    files = {
        "zip-bomb": _in_tab(" " * 50_000_000),
        "huge-tag": _in_tab('<a b="' + "x" * 10_000_000 + '"/>'),
        "huge-comment": _in_tab("<!--" + ("x" * 999 + "<") * 10_000 + "-->"),
        "attributes": _in_tab(("<a" + numbered(' b#=""', 3000) + "/>") * 3300),
        "namespace": _in_tab(f'<a xmlns="{"x" * 7000}">' + numbered("<b#/>", _TAGS * 10) + "</a>"),
        "line-breaks": _in_tab("<a>" + "\n" * 10_000_000 + "</a>"),
        "nesting": _in_tab("<a>" * (_TAGS // 2) + "</a>" * (_TAGS // 2)),
        "ranges": _in_tab(f"<dataValidations>{validation * 3300}</dataValidations>"),
        "views": _in_tab("<sheetViews>" + "<sheetView/>" * _TAGS + "</sheetViews>"),
        "most-formatting": _in_tab(
            f"<dataValidations>{validation * 14}</dataValidations>"
            f"<sheetViews>{'<sheetView/>' * 14_000}</sheetViews>"
        ),
        "long-tags": _in_tab(('<a b="' + "x" * 199_000 + '"/>') * 50),
        "styles": workbook({STYLES: ("</cellXfs>", "<xf/>" * _TAGS)}),
        "fonts": workbook({STYLES: ("</fonts>", "<font/>" * _TAGS)}),
        "names": workbook({BOOK: ("</bookViews>", "<workbookView/>" * _TAGS)}),
        "cells": workbook({TAB: in_rows(["<c/>" * 200] * (_TAGS // 202))}),
        "rich-text": workbook(
            {TAB: in_rows(['<c t="inlineStr"><is>' + "<r><rPr/></r>" * (_TAGS // 3) + "</is></c>"])}
        ),
        "accents": workbook({TAB: in_rows(['<c t="str"><v>Total</v></c>' + text * 100] * 95)}),
        "last-row": workbook({TAB: ("</sheetData>", '<row r="1048576"><c><v>1</v></c></row>')}),
        "one-tab-many-times": workbook(
            {BOOK: ("<sheet ", tabs), TAB: ("<row ", "<c/>" * _TAGS + '<row r="40"/>')}
        ),
    }
    return {f"{name}.xlsx": data for name, data in files.items()}


def _characters() -> dict[str, bytes]:
    levels = {str(level): 1 for level in range(1, 101)}
    taken = {
        "type": "class",
        "system": {"levels": 100, "advancement": [{"type": "HitPoints", "value": levels}]},
    }
    bonus = {"type": "bonus", "subType": "constitution-score", "value": 1, "restriction": accents(80)}
    files = {
        "deep": b"[" * 100_000,
        "wide": b"[" + b"{}," * (ROOM // 3) + b"{}]",
        "strings": b"[" + b'"abcdefghij",' * 390_000 + b"1]",
        "keys": ("{" + numbered('"#abc":0,', ROOM * 9 // 10) + '"a":0}').encode(),
        "digits": b"[" + (b"9" * 4000 + b",") * (ROOM // 4001) + b"1]",
        "items": _foundry([0] * 390_000),
        "accents": _foundry([{"type": accents(500), "_id": accents(500)}] * 2500),
        "classes": _foundry([taken] * 3800),
        "effects": _changes("", 18, 4900),
        "formulas": _changes("1+" * 99 + "1", 1, 2000),
        "labels": _changes("[" * 499 + "]", 1, 50),
        "idle-effects": _foundry([{"_id": "a", "effects": [{"transfer": True}] * 4900}] * 20),
        "modifiers": _dndbeyond([bonus] * 4900),
        "auras": _dndbeyond([{"type": "bonus", "subType": "saving-throws", "statId": 6}] * 4900),
        "restrictions": _dndbeyond([bonus | {"subType": "speed"}] * 4900),
        "copied-effects": _foundry(
            [{"_id": "a", "effects": [{"transfer": True, "changes": [{"key": "k"}]}] * 4900}] * 6,
            [{"origin": "Item.a", "changes": [{"key": "k"}]}] * 1900,
        ),
        "decimals": b"[" + b"0.123456789," * 390_000 + b"1]",
    }
    return {f"{name}.json": data for name, data in files.items()}


def _saved_parties(saved: bytes) -> dict[str, bytes]:
    def with_house(house: str) -> bytes:
        return _edited(saved, lambda party: party["settings"].update(house=house))

    def near_misses(party: Any) -> None:
        member = party["journey"]["members"][0]
        member["body"]["clocks"] = {f"{'suffocation' * 4}{n}": 1 for n in range(9500)}
        party["journey"]["members"] += [member | {"id": id, "name": f"M{id}"} for id in range(90, 94)]
        party["last_member"] = 93

    keys = '{"travel":{' + numbered('"k#":0|', ROOM * 12 // 19) + '"a":0}}'
    return {
        "party-keys.json": _edited(saved, lambda party: party.update({f"k{n}": 0 for n in range(48_000)})),
        "party-members.json": _edited(saved, lambda party: party["journey"].update(members=[{}] * 48_000)),
        "party-fewer-members.json": _edited(
            saved, lambda party: party["journey"].update(members=[{}] * 9900)
        ),
        "party-near-misses.json": _edited(saved, near_misses),
        "party-house-keys.json": with_house(keys).replace(b"|", b"\\u002c"),
        "party-house-text.json": with_house(
            json.dumps({"foraging": {"food": "1" + " " * (ROOM - 50_000) + "x"}})
        ),
    }


def party_files(saved: bytes) -> dict[str, bytes]:
    """Return the files by name. `saved` is any exported party that has a member."""
    return _house_rules() | _rosters() | _workbooks() | _characters() | _saved_parties(saved)
