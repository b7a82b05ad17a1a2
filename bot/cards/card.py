"""A message as plain data, so that it can be drawn in a worker and wait in the outbox."""

import re
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from bot.cards.control import ControlId
from bot.play import upgrade
from bot.play.record import FORMAT
from bot.rules.bounds import MOST_MEMBERS
from bot.rules.words import listed

GAP = "\u200b"  # a line that only makes space

Style = Literal["primary", "secondary", "success", "danger"]
Tone = Literal["plain", "asking", "alarm"]

_SPECIAL = re.compile(r"[\\*_~|`\[\]<>#@]|^-|(?<![^\s(*])/(?=[a-z])|://|:(?=[\w+-]+:)|\.gg/")
_BROKEN = {
    "@": "@\u200b",
    "://": ":\u200b//",
    ":": ":\u200b",
    ".gg/": ".\u200bgg/",
}  # a backslash would not stop these
_ESCAPED_COMMAND = re.compile(r"(?<!\\)\\(/[a-z]+)")
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")  # each can reverse the rest of its line


def escape(text: str) -> str:
    """Return text that Discord shows as typed: no Markdown, mention, link or clickable command."""
    text = _REORDERING.sub("", text)
    return _SPECIAL.sub(lambda found: _BROKEN.get(found[0]) or f"\\{found[0]}", text)


def escape_but_commands(text: str, users_text: str = "") -> str:
    """Escape a sentence of the bot's that may quote users, and leave the commands that it names clickable.

    `users_text` holds whatever it may quote. A command that is found there stays text.
    """

    def command(found: re.Match[str]) -> str:
        return found[0] if found[1] in users_text else found[1]

    return _ESCAPED_COMMAND.sub(command, escape(text))


def mention(user: int) -> str:
    """Return a mention, for a message's content only: in an embed, it can show as a raw id."""
    return f"<@{user}>"


@dataclass(slots=True)
class Button:
    """Something that a card offers. `lay_out` makes it a button, or an option under More…."""

    label: str
    id: ControlId
    style: Style = "secondary"
    more: bool = False  # it goes under More… even if there is room for it
    hint: str = ""  # what it does, shown only in a menu


@dataclass(slots=True)
class Option:
    label: str
    value: str
    hint: str = ""
    chosen: bool = False


@dataclass(slots=True)
class Menu:
    """Up to 25 options, of which a user chooses from one to `most`. Its words are plain text."""

    prompt: str
    id: ControlId
    options: list[Option]
    most: int = 1


@dataclass(slots=True)
class Card:
    """`title` and `text` are Markdown, with anything from a user already escaped."""

    title: str
    text: str
    buttons: list[Button] = field(default_factory=list)  # the likeliest first, and any number
    pings: list[int] = field(default_factory=list)
    tone: Tone = "plain"
    silent: bool = False  # its `pings` are mentioned, but were notified by an earlier card
    menus: list[Menu] = field(default_factory=list)
    picture: ControlId | None = None  # drawn once the card is sent, by the method that `@draws` it

    def offer(self, *offers: Button | Menu) -> None:
        self.buttons += [offer for offer in offers if isinstance(offer, Button)]
        self.menus += [offer for offer in offers if isinstance(offer, Menu)]

    def dump(self) -> str:
        return _STORED.dump_json(_StoredCard(FORMAT, self)).decode()

    @staticmethod
    def load(text: str) -> "Card":
        try:
            return _STORED.validate_json(text).card
        except ValidationError:
            return _STORED.validate_python({"format": FORMAT, "card": upgrade.card(from_json(text))}).card


@dataclass(slots=True)
class _StoredCard:
    format: Literal[2]
    card: Card


_STORED = TypeAdapter(_StoredCard)


def together(rows: list[tuple[str, str]]) -> list[str]:
    """Return a line for each name and its text, with a run such as Mule 1 to Mule 9 on one line."""
    alike = groupby(rows, lambda row: (re.sub(r" \d+$", "", row[0]), row[1]))
    return [
        f"**{escape(listed([name for name, _ in run], MOST_MEMBERS))}** {text}" for (_, text), run in alike
    ]
