"""Long text as pages that each fit a phone's screen. Room is counted in the lines that a phone shows."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from bot.cards.card import GAP, Button, Card
from bot.cards.control import ControlId
from bot.cards.layout import lay_out

PAGE_LINES = 26  # of text, between a card's title and one row of buttons
# The room that other parts of a card take from its text.
ROW_LINES = 3  # a menu, or another row of buttons
STRIP_LINES = 8  # the route strip
# For `pixels_to_spare`.
SCREEN_PIXELS = 575  # below a message's author and pings, and less the card's own margins
LINE_PIXELS, TITLE_PIXELS, ROW_PIXELS, MENU_PIXELS = 18, 22, 40, 48
CHART_PIXELS = 270  # the chart of the odds
TITLE_WIDTH = 35  # characters

_PHONE_LINE = re.compile(r"\S.{0,41}(?!\S)|\S{42}")


def lines_on_a_phone(lines: Iterable[str]) -> int:
    """Return about how many lines a phone wraps these into."""
    return len(_PHONE_LINE.findall("\n".join(lines).replace("**", "")))


def pixels_to_spare(card: Card) -> int:
    """Return about how tall a picture the card has room for."""
    title = TITLE_PIXELS * math.ceil(len(card.title) / TITLE_WIDTH)
    offers = sum(ROW_PIXELS if isinstance(row, list) else MENU_PIXELS for row in lay_out(card))
    return SCREEN_PIXELS - title - LINE_PIXELS * lines_on_a_phone([card.text]) - offers


def _cut_to(lines: Iterable[str], room: int) -> Iterator[str]:
    """Yield the lines, with any that is longer than a page in pieces."""
    for line in lines:
        starts = [found.start() for found in _PHONE_LINE.finditer(line)][room::room]
        for start, end in zip([0, *starts], [*starts, None], strict=True):
            yield line[start:end]


def paginate(lines: list[str], room: int = PAGE_LINES) -> list[str]:
    """Return the lines as pages. Those between two gaps stay together, if one page can hold them."""
    pages: list[list[str]] = [[]]
    left = room
    for is_gap, run in groupby(filter(None, lines), GAP.__eq__):
        if is_gap:
            continue
        section = list(run)
        whole = lines_on_a_phone(section) <= room
        for at, piece in enumerate(["\n".join(section)] if whole else _cut_to(section, room)):
            parts = [GAP, piece] if pages[-1] and not at else [piece]
            # A long section does not begin so late that its heading is all that the page has of it.
            needed = max(lines_on_a_phone(parts), 0 if whole or at else room // 2)
            if pages[-1] and needed > left:
                pages.append([])
                parts, left = [piece], room
            pages[-1] += parts
            left -= lines_on_a_phone(parts)
    return ["\n".join(page) for page in pages]


def paged(title: str, lines: list[str], control: ControlId, page: int, room: int = PAGE_LINES) -> Card:
    """Return one page of a long text, with buttons that add another page's index to `control`."""
    pages = paginate(lines, room)
    page = min(page, len(pages) - 1)
    card = Card(title if len(pages) == 1 else f"{title} · {page + 1} of {len(pages)}", pages[page])
    if page:
        card.buttons.append(Button("Previous", ControlId(f"{control}:{page - 1}")))
    if page + 1 < len(pages):
        card.buttons.append(Button("Next", ControlId(f"{control}:{page + 1}")))
    return card
