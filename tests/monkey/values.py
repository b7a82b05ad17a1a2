"""What the monkey types and uploads. Whatever only a GM may read has SECRET in it."""

from itertools import product

SECRET = "xyzzy"

_TERRAINS = ("plains", "forest", "hills", "plains", "swamp", "desert", "mountains", "lake", "arctic")
_PLACES = {(3, 3): "Lastgate", (4, 3): "Mill", (3, 5): "Spire", (7, 6): "Far Tor"}
_HEXES = "".join(
    f"{column:02}{row:02},{'ocean' if column == 1 else _TERRAINS[(column // 2 + row // 2 * 2) % 9]},"
    f"{_PLACES.get((column, row), '')},{SECRET if (column + row) % 3 == 0 else ''}\n"
    for column, row in product(range(1, 9), range(1, 8))
)
MAP = "map.csv", f"hex,terrain,name,note\n{_HEXES}".encode()
_ROWS = "1-2 1d4 wolves\n3 A pedlar with [[Wares]]\n4 **2d4 bandits**"
TABLES = (
    "tables.md",
    f"# Forest\n{_ROWS}\n# Plains\n{_ROWS}\n# Wares\n1 pots\n2 pans\n# {SECRET}\n1 a\n2 b".encode(),
)
FILES = {
    "map import": [MAP, ("m.txt", b"0101 forest\n0102 fungus\n0201 ocean\n"), ("m.txt", b"0000 ocean\n")],
    "encounter table": [TABLES, ("Wares.txt", b"1 [[Forest]]\n2 1d6-7 rats"), ("Hills.txt", b"1-6 [[Gone]]")],
    "party import": [
        ("roster.csv", b"name,con,hp,kind\nPorter,12,9,hireling\nYak,,,pack\n"),
        (
            "house.toml",
            b'[terrains.fungus]\nname = "Fungus"\nspeed = 0.5\nsurvival = 2\nwater = true\nsight = 4\n',
        ),
    ],
}
ODD_FILES = [MAP, TABLES, ("empty.txt", b" "), ("a.json", b"{}"), ("a.zip", b"PK world.json")]

ODD = ["all", "none", "0", "-1", "1e999", "nan", "²", "*_`~|", "@everyone", "<@1>", "🐴", "\u200b", ",", ":"]
ODD += ["9" * 40, "x" * 300, "*" * 100, "a, " * 60, "off", "clear", "forrest", "/party join", "[[Forest]]"]
_HEX_WORDS = ["0303", "0403", "0305", "0706", "0103", "0808", "Mill", "Spire", "1010", "1515", "here"]
# By the name of an option or a field. The bot's own suggestions are used too.
PLAUSIBLE = {
    "to": [*_HEX_WORDS, "NE 3", "S 2", "W 9", "SE 40", "0403, 0305, 0303", "clear"],
    "at": [*_HEX_WORDS, "all", "0303+1", "0202:0505", "0303-0306", "6pm", "every 6h", "9am, 6pm"],
    "start": _HEX_WORDS,
    "legs": [
        "road 24, forest 18",
        "desert 60 km to Qasr Well",
        "ocean 40, coast 9",
        "lake 5, cave 3",
        "clear",
    ],
    "route": ["road 12, desert 20", "ocean 30"],
    "chance": ["16+", "1 in 2", "100%", "off"],
    "times": ["dawn, dusk", "midnight", "day, night", "morning, noon, afternoon, evening"],
    "order": ["shared", "none", "Mule", "Guard 1, Guard 2", "all"],
    "kind": ["Frost 30, Thaw 30, Sunfeast 1", "Only 1", "Long 400, Short 2"],
    "date": [
        "14 Mirtul 1492",
        "3 Thaw 412",
        "Sunfeast",
        "29 February 2024",
        "1 January 1",
        "31 December 99999",
    ],
    "day": ["2", "9", "tomorrow", "3 Thaw", "1 March"],
    "days": ["weekdays", "mon,wed,fri"],
    "deadline": ["1h", "12h", "off"],
    "timezone": ["London"],
    "who": ["all", "Mule", "Guard", "Horse"],
    "team": ["Mule", "Horse", "Mule 1"],
    "rows": [_ROWS, "1 [[Wares]]", "goblins\nowls"],
    "terrain": ["fungus", "ocean", "lake", "forest", "desert", "underground"],
    "note": [SECRET],
    "text": ["We rest."],
}
