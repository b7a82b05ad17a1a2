"""Uploaded bytes into text or JSON, within limits that keep a bad file from costing much."""

import json
import re
import unicodedata
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import suppress
from typing import NoReturn

from bot.rules.refusal import Refusal

UNREADABLE = "That file is not text that I can read. Save it as UTF-8 and try again."

MAX_UPLOAD = 5 * 1024 * 1024
MAX_DEPTH = 64
# Five megabytes of "{}," would parse into over 100 MB. A 200 kB character has a few thousand brackets.
MAX_CONTAINERS = 100_000
MAX_VALUES = 400_000
# Nothing that we keep is this long, and a file may hold megabytes in one cell.
LONGEST_TEXT = 500
# Composing takes time by the square of the accents on one letter. Unicode's stream-safe format allows 30.
MOST_STACKED_ACCENTS = 30

_NOT_TEXT = {
    rb"%PDF": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP": "a picture",
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    rb"PK\x03\x04": "a workbook or an archive",
    rb"\{\\rtf": "rich text, and not plain text",
}
_MANY_MARKS = re.compile(rf"[^\w\0-\x7f]{{{MOST_STACKED_ACCENTS + 1}}}")
_JSON_START = re.compile(r'\s*+\[?\s*+\{\s*+["}]')
_TOO_DEEP = f"That file is nested more than {MAX_DEPTH} levels deep, which no export is."


def check_length(size: int) -> None:
    """Refuse a file that is over the limit, which can be done before it is fetched."""
    if size > MAX_UPLOAD:
        raise Refusal(f"That file is over the limit of {MAX_UPLOAD // 1024**2} MB.")


def is_zip(data: bytes) -> bool:
    """A workbook is a zip file, and so is a saved world."""
    return data.startswith(b"PK\x03\x04")


def text_of(data: bytes, accepted: str) -> str:
    """Return an upload's text, with plain line ends and spaces. If it has none, say what is `accepted`."""
    check_length(len(data))
    for signature, kind in _NOT_TEXT.items():
        if re.match(signature, data, re.DOTALL):
            raise Refusal(f"That file is {kind}. {accepted}")
    # Whatever was copied from a web page or a chat may have non-breaking spaces.
    text = re.sub(r"\r\n?", "\n", decode(data)).replace("\xa0", " ")
    if not text.strip():
        raise Refusal("That file is empty. Save or export it again.")
    return text


def decode(data: bytes) -> str:
    """Return text that was saved as UTF-8, UTF-16 or Windows-1252, without its byte-order mark."""
    # No detector is used: a roster has too few accents for one, and "Søren" would be read as Czech.
    encodings = ("utf-16",) if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else ("utf-8", "cp1252")
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding).lstrip("\ufeff")
    raise Refusal(UNREADABLE)


def starts_as_json(text: str) -> bool:
    """Tell whether a text opens an object, or a list of them."""
    return bool(_JSON_START.match(text))


def read_json(text: str, *, strict: bool = True) -> object:
    """Return the JSON document in a text. Unless `strict`, its strings may hold raw control characters."""
    if text.count("{") + text.count("[") > MAX_CONTAINERS:
        raise Refusal(
            f"That file holds more than {MAX_CONTAINERS:,} lists and objects, which no export does."
        )
    if text.count(",") > MAX_VALUES:
        raise Refusal(f"That file holds more than {MAX_VALUES:,} values, which no export does.")
    try:
        document: object = json.loads(
            text, strict=strict, parse_float=_exact, parse_constant=_reject_constant
        )
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That file is cut short or is not JSON: reading stopped at line {error.lineno}, "
            f"column {error.colno}. Export it again."
        ) from error
    except ValueError as error:
        raise Refusal("That file holds a number that cannot be read. Export it again.") from error
    except RecursionError as error:
        raise Refusal(_TOO_DEEP) from error
    _check_depth(document)
    return document


def _exact(numeral: str) -> float:
    """Keep a Discord id that was saved with ".0" whole. As a float it would be somebody else's."""
    return int(numeral[:-2]) if len(numeral) > 17 and numeral.endswith(".0") else float(numeral)


def _reject_constant(name: str) -> NoReturn:
    """Reject NaN and Infinity, which Python accepts and JSON does not."""
    raise ValueError(name)


def _check_depth(document: object) -> None:
    """Refuse nesting that the parser survived but that whatever walks the document next might not."""
    layer = [document]
    for _ in range(MAX_DEPTH):
        layer = [
            child
            for parent in layer
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
    if layer:
        raise Refusal(_TOO_DEEP)


def composed(text: str) -> str:
    """Return text with its accents composed, unless so many are on one letter that it would be slow."""
    return text if _MANY_MARKS.search(text) else unicodedata.normalize("NFC", text)


def tidy(text: str) -> str:
    """Return any text from a file as one line, with composed accents and without what editors hide in it."""
    line = " ".join(text[:LONGEST_TEXT].split())
    if line.isascii() and line.isprintable():
        return line
    return " ".join(unicodedata.normalize("NFC", "".join(_visible(line))).split())


def _visible(line: str) -> Iterator[str]:
    stacked = 0
    for character in line:
        category = unicodedata.category(character)
        # The joiners are invisible too, but emoji and Persian names need them.
        if category in {"Cc", "Cf", "Cs"} and character not in "\u200c\u200d":
            continue
        stacked = stacked + 1 if category[0] == "M" else 0
        if stacked <= MOST_STACKED_ACCENTS:
            yield character
