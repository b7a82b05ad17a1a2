"""Filling in a topic's template, and reading the result as parts.

A template is Markdown: each part is a heading such as `## Speed (SRD)`, plain prose and perhaps a table.
Line breaks and blank lines mean nothing, so a tag can stand on a line of its own. A `{{ value }}` is always
trimmed to plain text on one line, so a macro can write a phrase, but a shared table needs an `include`.
"""

import re
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from bot.cards.handbook.phrases import CONSTANTS, FILTERS
from bot.cards.handbook.view import RulesView

if TYPE_CHECKING:
    from jinja2 import Environment

_HEADING = re.compile(r"(.+) \((core|SRD|5e SRD|house default|house rule)\)")
# A name from the house rules must not start a part or a cell. Until those are read, these two marks are
# swapped for control characters, which no name can hold.
_HIDE = str.maketrans("#|", "\x01\x02")
_RESTORE = str.maketrans("\x01\x02", "#|")


@dataclass(frozen=True, slots=True)
class Part:
    """A rule in plain text, with any table. A row's first cell names it, and a blank cell says nothing.

    On a card, a column's heading goes before each of its cells, unless it starts with a capital.
    """

    heading: str
    origin: str
    text: str
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]]


def write_topic(id: str, view: RulesView) -> list[Part]:
    template = _environment().get_template(f"{id}.md")
    markdown = template.render(
        view=view, tables=view.tables, settings=view.settings, units=view.settings.units
    )
    return [_read_part(section) for section in f"\n{markdown}".split("\n## ")[1:]]


@cache
def _environment() -> "Environment":
    """Return the environment, which compiles each template once. Start-up does not wait for the import."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader(__package__), undefined=StrictUndefined, finalize=_inline, auto_reload=False
    )
    environment.filters.update(FILTERS)
    environment.globals.update(CONSTANTS)
    return environment


def _inline(value: object) -> str:
    return " ".join(str(value).split()).translate(_HIDE)


def _plain(text: str) -> str:
    return " ".join(text.split()).translate(_RESTORE)


def _read_part(section: str) -> Part:
    first, *lines = section.splitlines()
    heading = _HEADING.fullmatch(first)
    assert heading, f"This heading does not say where its rule comes from: {first}"
    text = " ".join(line for line in lines if not line.startswith("|"))
    table = [tuple(map(_plain, line.split("|")[1:-1])) for line in lines if line.startswith("|")]
    return Part(_plain(heading[1]), heading[2], _plain(text), table[0] if table else (), table[2:])
