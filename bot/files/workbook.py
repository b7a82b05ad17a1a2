"""The rows of an xlsx workbook. openpyxl parses through defusedxml whenever that is installed."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import openpyxl

from bot.files.sheet_row import MAX_COLUMNS, SheetRow
from bot.files.workbook_limits import DAMAGED, WorkbookTally, refuse_as_too_big
from bot.rules.refusal import Refusal

MAX_UNPACKED = 10 * 1024 * 1024
MAX_PARTS = 500

_LAST_ROW = 1_048_576

_Table = Iterator[tuple[object, ...]]


def every_tab(data: bytes, accepted: str) -> dict[str, list[SheetRow]]:
    """Return the filled rows of each visible tab, by its name. `accepted` names the other formats."""
    with visible_tabs(data, accepted) as tabs:
        return {title: list(filled_rows(table)) for title, table in tabs.items()}


@contextmanager
def visible_tabs(data: bytes, accepted: str) -> Iterator[dict[str, _Table]]:
    """Open a workbook. A tab is parsed as it is read, so damage may surface anywhere within the block."""
    try:
        # openpyxl warns of every style and extension that it drops, and we want only the values.
        with warnings.catch_warnings(action="ignore"):
            archive = _unpack(data, accepted)
            book = openpyxl.load_workbook(archive, read_only=True, data_only=True, keep_links=False)
            # The bounds are ours because some programs record a tab's size wrongly.
            yield {
                tab.title: tab.iter_rows(max_row=_LAST_ROW, max_col=MAX_COLUMNS, values_only=True)
                for tab in book.worksheets
                if tab.sheet_state == "visible"
            }
    except (Refusal, MemoryError):
        raise
    except Exception as error:
        # zipfile and openpyxl have no common error: damage surfaces as anything from KeyError to zlib.error.
        raise Refusal(DAMAGED) from error


def _unpack(data: bytes, accepted: str) -> io.BytesIO:
    """Copy the XML into an uncompressed archive, counting as we go, since declared sizes can be false."""
    unpacked = io.BytesIO()
    size, tally = 0, WorkbookTally()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(unpacked, "w") as copy:
        if len(source.infolist()) > MAX_PARTS:
            refuse_as_too_big("unpacks to far more")
        if "mimetype" in source.namelist():
            raise Refusal(f"That file is an OpenDocument file. {accepted}")
        if not any(name.startswith("xl/") for name in source.namelist()):
            raise Refusal(f"That file is a document or an archive, and not an xlsx workbook. {accepted}")
        for part in source.infolist():
            if not part.filename.endswith((".xml", ".rels")):
                continue
            # Spreadsheets use no other method, and zipfile cannot stop the others part of the way.
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refusal(DAMAGED)
            with source.open(part) as stream:
                xml = stream.read(MAX_UNPACKED - size + 1)
            size += len(xml)
            if size > MAX_UNPACKED:
                refuse_as_too_big("unpacks to far more")
            tally.add(xml)
            copy.writestr(part.filename, xml)
    return unpacked


def filled_rows(table: Iterable[tuple[object, ...]]) -> Iterator[SheetRow]:
    for number, values in enumerate(table, start=1):
        if values.count(None) < len(values):
            yield SheetRow(number, ["" if value is None else str(value) for value in values])
