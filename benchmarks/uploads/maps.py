"""The costliest maps."""

import gzip
from itertools import cycle, islice, product

from benchmarks.uploads.stuffing import ROOM, accents
from bot.files.maps.sketch import MOST_DESCRIPTIONS, MOST_LABELS, MOST_STEPS
from bot.files.maps.text_mapper import LONGEST_LINE, MOST_LINES
from bot.files.maps.worldographer import MOST_ATTRIBUTES, MOST_ELEMENTS, MOST_UNPACKED
from bot.rules.hexes.hex_map import MOST_PLACES

_SIDE = 200
_HEXES = [f"{column:03}.{row:03}" for column, row in product(range(1, _SIDE + 1), repeat=2)]
_LAND = "".join(f"{at} forest\n" for at in _HEXES)
_XML_ROOM = MOST_UNPACKED // 2 - 700_000  # characters, beside the tiles


def _text_mapper() -> dict[str, str]:
    crossings = MOST_STEPS // _SIDE
    misspelt = [f"{'hills ' * 10}{n // 30 * ' '} mountians{'x' * (n % 30)}" for n in range(MOST_DESCRIPTIONS)]
    label = "001.001 forest " + '"a" ' * (LONGEST_LINE // 4 - 5) + "\n"
    return {
        "whole": _LAND
        + "".join(f'{at} tower "Keep {at}" lord="{"x" * 80}"\n' for at in _HEXES[:MOST_PLACES])
        + "".join(f"001.{n % _SIDE + 1:03}-200.{n % _SIDE + 1:03} river\n" for n in range(crossings)),
        "no-terrain": "".join(f"{at} empty\n" for at in _HEXES),
        "descriptions": "".join(f"{at} {words}\n" for at, words in zip(_HEXES[:20_000], cycle(misspelt))),
        "every-hex-named": "".join(f'{at} forest "{at}{" é ab" * 10}"\n' for at in _HEXES),
        "most-names": _LAND + "".join(f'{at} "{at}{" é ab" * 10}"\n' for at in _HEXES[:MOST_LABELS]),
        "labels": label * (ROOM // len(label)),
        "accents": _LAND + "".join(f'{at} "a{accents(450)}"\n' for at in _HEXES[:MOST_PLACES]),
        "lines": "".join(f"{at} forest hill dark-green tower\n" for at in islice(cycle(_HEXES), MOST_LINES)),
        "fills": "001.001-200.200 forest\n" * 1000,
        "short-paths": _LAND + "001.001-001.002 forest\n" * (MOST_STEPS - 1),
        "unknown-paths": ("0101-" * 990 + "0101 border\n") * (ROOM // 4962),
    }


def _tables() -> dict[str, str]:
    return {
        "notes": "hex,terrain,name,note,note,note,site\n"
        + "".join(f"{at},forest,Keep {at},{'a' * 25},{'b' * 25},{'c' * 25},tower {at}\n" for at in _HEXES),
        "wide-headers": ("hex,terrain," + "name," * 198 + "\n") * 999 + "0101,forest",
        "wordy-rows": "hex,terrain\n" + (f"-,{'é ' * 1700}\n") * 999,
    }


def _wxx(rest: str) -> bytes:
    column = "<tilerow>\n" + "0\t1\t0\t0\t0\tZ\n" * _SIDE + "</tilerow>"
    tiles = f'<tiles tilesWide="{_SIDE}" tilesHigh="{_SIDE}">{column * _SIDE}</tiles>'
    xml = f'<map hexOrientation="ROWS"><terrainmap>Hills\t0</terrainmap>{tiles}{rest}</map>'
    return gzip.compress(xml.encode("utf-16"), 1)


def _worldographer() -> dict[str, bytes]:
    places = [f'x="{n % 199 * 300}" y="{n // 199 * 225}"' for n in range(MOST_ELEMENTS - 1000)]
    features = "".join(f'<feature type="Tower {n}" {at}/>' for n, at in enumerate(places))
    points = "".join(f'<p type="m" {at}/>' for at in places)
    tiles = '<terrainAndLocation name="Swamp" location="0,0"/>' * len(places)
    note = '<notes><note x="0" y="0"><notetext>{}</notetext></note></notes>'
    return {
        "zip-bomb": _wxx(" " * MOST_UNPACKED),
        "features": _wxx(f"<features>{features}</features>"),
        "points": _wxx(f'<shapes><shape type="Path" tags="road">{points}</shape></shapes>'),
        "layers": _wxx(f"<extraTerrain><mapLayer>{tiles}</mapLayer></extraTerrain>"),
        "attributes": _wxx("<a" + "".join(f' b{n}=""' for n in range(MOST_ATTRIBUTES - 10)) + "/>"),
        "entities": _wxx(note.format("&amp;lt;" * (_XML_ROOM // 8))),
        "control-characters": _wxx(note.format("&#1;" * (_XML_ROOM // 4))),
        "long-note": _wxx(note.format("a&lt;br>" * (_XML_ROOM // 8))),
    }


def maps() -> dict[str, bytes]:
    return (
        {f"map-{name}.txt": text.encode() for name, text in _text_mapper().items()}
        | {f"map-{name}.csv": text.encode() for name, text in _tables().items()}
        | {f"map-{name}.wxx": data for name, data in _worldographer().items()}
    )
