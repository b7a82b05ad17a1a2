"""Where a card's offers go: at most five buttons, then its menus, and the other offers under More…."""

from bot.cards import controls
from bot.cards.card import Button, Card, Menu, Option

MORE = "More…"
MOST_BUTTONS = 5
MOST_ROWS = 5
MOST_OPTIONS = 25
# A row of buttons on a phone, and the space round one label, both in characters.
ROW_WIDTH = 47
BUTTON_PADDING = 7

Row = list[Button] | Menu


def menu_of(prompt: str, buttons: list[Button], name: str) -> Menu:
    """Return a menu in which choosing is the same as pressing. `name` tells it from the card's others."""
    options = [Option(button.label, button.id, button.hint) for button in buttons[:MOST_OPTIONS]]
    return Menu(prompt, controls.more(name), options)


def lay_out(card: Card) -> list[Row]:
    """Return a card's rows. Its first five offers are buttons, but for those marked for More…."""
    shown = [button for button in card.buttons if not button.more][:MOST_BUTTONS]
    others = [button for button in card.buttons if button not in shown]
    menus = [*card.menus, menu_of(MORE, others, "offers")] if others else card.menus
    rows = _phone_rows(shown)
    return [*(rows if len(rows) + len(menus) <= MOST_ROWS else [shown]), *menus]


def _phone_rows(buttons: list[Button]) -> list[list[Button]]:
    """Return buttons in rows that a phone need not wrap."""
    rows: list[list[Button]] = []
    room = 0
    for button in buttons:
        width = len(button.label) + BUTTON_PADDING
        if width > room:
            rows.append([])
            room = ROW_WIDTH
        rows[-1].append(button)
        room -= width
    return rows
