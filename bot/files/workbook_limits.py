"""Refusing a workbook that would be costly to open, by one quick pass over its XML."""

from contextlib import suppress
from pathlib import PurePosixPath
from typing import NoReturn
from xml.parsers import expat

from bot.rules.refusal import Refusal

# Each tag becomes an object, so tags cost far more than bytes. A full roster has about 5,000.
MAX_TAGS = 100_000
MAX_ATTRIBUTES = 400_000
# Styles, views, validations and the like cost ten times what a cell does, and so does each range in them.
MAX_OTHER_TAGS = 15_000
MAX_RANGES = 15_000
# openpyxl feeds its parser in small pieces, and the parser starts an unfinished tag again with each.
MAX_BETWEEN_TAGS = 200_000
MAX_NAMESPACE = 200  # it is copied into the name of every tag under it
MAX_TABS = 50

DAMAGED = "That file is damaged or is not an xlsx workbook. Save it again as xlsx or CSV."
_CELL_TAGS = {"row", "c", "v", "f", "is", "si", "t"}


def refuse_as_too_big(what: str) -> NoReturn:
    raise Refusal(f"That workbook {what} than I can read. Save just the tab that you need, as CSV or xlsx.")


class WorkbookTally:
    """Counts what is in the parts of one workbook."""

    def __init__(self) -> None:
        self._tags = self._attributes = self._other_tags = self._ranges = 0
        self._tabs: set[str] = set()
        self._tab_files: set[str] = set()

    def add(self, xml: bytes) -> None:
        self._tags += xml.count(b"<")
        self._attributes += xml.count(b"=")
        if self._tags > MAX_TAGS or self._attributes > MAX_ATTRIBUTES:
            refuse_as_too_big("unpacks to far more")
        parser, last_tag = expat.ParserCreate(), 0

        def check_gap(position: int) -> None:
            nonlocal last_tag
            if position - last_tag > MAX_BETWEEN_TAGS:
                refuse_as_too_big("has a cell or an XML tag that is far longer")
            last_tag = position

        def start(name: str, attributes: dict[str, str]) -> None:
            check_gap(parser.CurrentByteIndex)
            self._count(name.rpartition(":")[2], attributes)

        def refuse_entities(*_: object) -> NoReturn:
            raise Refusal(DAMAGED)

        parser.StartElementHandler = start
        parser.StartDoctypeDeclHandler = refuse_entities
        with suppress(expat.ExpatError):  # openpyxl reports the damage, if it has a use for this part
            parser.Parse(xml, True)
        check_gap(len(xml))

    def _count(self, tag: str, attributes: dict[str, str]) -> None:
        for key, value in attributes.items():
            if key.startswith("xmlns") and len(value) > MAX_NAMESPACE:
                raise Refusal(DAMAGED)
        if tag in _CELL_TAGS:
            return
        self._other_tags += 1
        self._ranges += len(attributes.get("sqref", "").split())
        if self._other_tags > MAX_OTHER_TAGS or self._ranges > MAX_RANGES:
            refuse_as_too_big("has far more formatting")
        if tag == "sheet":
            _add_new(self._tabs, next((id for key, id in attributes.items() if key.endswith(":id")), ""))
            if len(self._tabs) > MAX_TABS:
                refuse_as_too_big("has far more tabs")
        elif tag == "Relationship" and attributes.get("Type", "").endswith("/worksheet"):
            _add_new(self._tab_files, PurePosixPath(attributes.get("Target", "")).name)


def _add_new(seen: set[str], tab: str) -> None:
    """Refuse tabs that share their XML, which would be counted once and read many times."""
    if tab in seen:
        raise Refusal(DAMAGED)
    seen.add(tab)
