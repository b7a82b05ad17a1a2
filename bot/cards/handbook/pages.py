"""The handbook as cards. A table becomes a line for each row, since a phone has no room for columns."""

from dataclasses import replace
from difflib import SequenceMatcher

from bot.cards import controls
from bot.cards.card import GAP, Button, Card, escape
from bot.cards.handbook.parts import Part, write_topic
from bot.cards.handbook.topics import contents, origins
from bot.cards.handbook.view import RulesView
from bot.cards.paging import PAGE_LINES, lines_on_a_phone, paged, paginate
from bot.rules.rulebook.house_rules import changes_between
from bot.rules.state import PartySettings
from bot.rules.words import counted

CHANGED = "✏️"
KEY = f"{GAP}\n{CHANGED} *marks this party's house rules.*"


def _marked(text: str, standard: str) -> str:
    """Return text with the words that the standard rules do not have underlined."""
    words = text.split()
    if text == standard:
        return escape(text)
    pieces, matcher = [], SequenceMatcher(None, standard.split(), words, autojunk=False)
    for kind, _, _, start, end in matcher.get_opcodes():
        piece = escape(" ".join(words[start:end]))
        if kind == "equal":
            pieces.append(piece)
        else:
            pieces.append(f"__{piece}__ {CHANGED}" if piece else CHANGED)
    return " ".join(pieces)


def _cells(part: Part, row: tuple[str, ...]) -> str:
    return " · ".join(
        f"{label} {cell}" if label[0].islower() else cell
        for label, cell in zip(part.columns[1:], row[1:], strict=True)
        if cell
    )


def _lines(part: Part, standard: Part) -> list[str]:
    usual = {row[0]: _cells(standard, row) for row in standard.rows}
    lines = [f"**{escape(part.heading)}** · *{part.origin}*\n{_marked(part.text, standard.text)}"]
    for row in part.rows:
        cells = _cells(part, row)
        text = _marked(cells, usual[row[0]]) if row[0] in usual else f"{escape(cells)} {CHANGED}"
        lines.append(f"• **{escape(row[0])}**: {text}".rstrip(": "))
    return lines


def topic_card(settings: PartySettings, id: str, page: int, sought: str = "") -> Card:
    """Return a page of a topic, or else the first that has the words `sought`.

    What house rules change is found by writing the topic without them too.
    """
    view = RulesView(settings)
    topic, lines = contents(view)[id], list[str]()
    parts = write_topic(id, view)
    usual = parts
    if settings.house:
        plain = view.without_house_rules()
        usual = write_topic(id, plain) if id in contents(plain) else []
    by_heading = {part.heading: part for part in usual}
    for part in parts:
        standard = by_heading.get(part.heading) or replace(part, text="", rows=[])
        lines += [GAP, *_lines(part, standard)]
    room = PAGE_LINES - lines_on_a_phone([KEY]) if settings.house else PAGE_LINES
    if sought:
        has_it = (sought.casefold() in text.casefold() for text in paginate(lines, room))
        page = next((number for number, found in enumerate(has_it) if found), page)
    card = paged(f"Rules · {topic.title}", lines, controls.rules(id), page, room)
    if CHANGED in card.text:
        card.text += f"\n{KEY}"
    card.buttons.append(Button("All topics", controls.rules()))
    return card


def contents_card(settings: PartySettings, has_party: bool) -> Card:
    changes = len(changes_between("", settings.house)) if settings.house else 0
    whose = "the rules in force here" if has_party else "the standard rules, since there is no party here"
    view = RulesView(settings)
    lines = [f"Choose a topic for {whose}.", origins(view)]
    if changes:
        lines.append(f"{CHANGED} marks this party's house rules, which make {counted(changes, 'change')}.")
    lines.append("A GM can change any number: `/party export what:rules`.")
    return Card(
        "Rules", "\n".join(lines), [Button(id.capitalize(), controls.rules(id, 0)) for id in contents(view)]
    )
