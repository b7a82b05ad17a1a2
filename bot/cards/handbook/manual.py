"""The handbook as pages of the manual: the standard rules, and what the 5e rule sets do otherwise."""

from collections.abc import Iterator
from dataclasses import replace
from textwrap import fill

from bot.cards.handbook.parts import Part, write_topic
from bot.cards.handbook.topics import contents, origins
from bot.cards.handbook.view import RulesView
from bot.cards.phrases import upper_first
from bot.rules.rulebook.loading import tables_with
from bot.rules.state import PartySettings

WIDTH = 110
_OPENING = (
    "These are the standard rules, in imperial units. In Discord, "
    "`/rules` gives the same pages for one party, "
    "with its own rule sets, edition, units and [house rules](house-rules.md).",
    "Falling, drowning, exposure, hunger and thirst each have a gritty and a simple rule. A party plays by "
    "the gritty ones unless `/party settings` switches a topic, and the two are never added together.",
    "The fifth-edition rule sets [differ from these](rules-5e.md).",
)
_FIFTH_OPENING = (
    "This page has what the rule sets {sets} do otherwise than [the standard rules](rules.md). A part or a "
    "column holds for both unless it names one. Each topic says which standard parts it keeps, and the "
    "others do not apply. [Fifth edition](fifth-edition.md) says how to choose a set, and credits its "
    "sources."
)

_BySet = dict[str, Part]  # one part, as each of the rule sets that have it has it


def manual_pages() -> dict[str, str]:
    """Return each page by the name of its file."""
    return {"rules": manual(), "rules-5e": _fifth_edition()}


def manual() -> str:
    view = _standard_view()
    sections = {}
    first_with: dict[str, str] = {}  # the heading under which each text was given
    for id, topic in contents(view).items():
        blocks = sections[topic.title] = list[str]()
        for part in write_topic(id, view):
            if earlier := first_with.get(part.text):
                blocks += _blocks(replace(part, text=f"As for {earlier}."))
            else:
                first_with[part.text] = f"**{part.heading}**, under {_link(topic.title)}"
                blocks += _blocks(part)
    return _page("The rules", [*_OPENING, origins(view)], sections)


def _standard_view() -> RulesView:
    return RulesView(PartySettings(), everything=True)


def _fifth_edition() -> str:
    standard = _standard_view()
    sets = [id for id, row in tables_with("").rule_sets.items() if row.exhaustion]
    views = {id: RulesView(PartySettings(id)) for id in sets}
    sections, unchanged = {}, []
    for id, topic in contents(views[sets[0]]).items():
        usual_id = "fatigue" if id == "exhaustion" else id
        usual_topic = contents(standard).get(usual_id)
        usual = {part.heading: part for part in write_topic(usual_id, standard)} if usual_topic else {}
        link = _link(usual_topic.title, "rules.md") if usual_topic else ""
        kept, blocks = list[str](), list[str]()
        for heading, by_set in _parts_by_heading(id, views).items():
            if all(by_set.get(each) == usual.get(heading) for each in sets):
                kept.append(heading)
            else:
                blocks += _differences(by_set, sets, usual.get(heading), link)
        if kept == list(usual) and not blocks:
            unchanged.append(link)
        else:
            sections[topic.title] = (
                [_prose(f"Kept from {link}: {'; '.join(kept)}.")] if kept else []
            ) + blocks
    opening = [
        _FIFTH_OPENING.format(sets=" and ".join(f"`{id}`" for id in sets)),
        origins(views[sets[0]]),
        f"These topics are kept whole: {', '.join(unchanged)}.",
    ]
    return _page("The fifth-edition rules", opening, sections)


def _parts_by_heading(topic: str, views: dict[str, RulesView]) -> dict[str, _BySet]:
    found: dict[str, _BySet] = {}
    for id, view in views.items():
        for part in write_topic(topic, view):
            heading = part.heading.removesuffix(f", {id}")
            found.setdefault(heading, {})[id] = replace(part, heading=heading)
    return found


def _differences(by_set: _BySet, sets: list[str], usual: Part | None, link: str) -> Iterator[str]:
    """Yield each wording of a part once, and then its table. Of a standard table, only the changed rows."""
    parts = list(by_set.values())
    rows = [row for part in parts for row in part.rows]
    names = list(dict.fromkeys(row[0] for row in rows))
    changed = list(dict.fromkeys(row[0] for row in rows if usual is None or row not in usual.rows))
    abridged = len(changed) < len(names) / 2
    ending = ", but for these rows:" if abridged and changed else "."
    wordings: dict[tuple[str, str], list[str]] = {}
    for id, part in by_set.items():
        wordings.setdefault((part.origin, part.text), []).append(id)
    for (origin, text), having in wordings.items():
        heading = parts[0].heading if having == sets else f"{parts[0].heading}, {' and '.join(having)}"
        if usual and text == usual.text:
            text = f"As in {link}{ending}"
        elif abridged:
            text += f" The table is that in {link}{ending}"
        yield _paragraph(heading, origin, text)
    if shown := changed if abridged else names:
        yield _table_for_all(by_set, shown)


def _table_for_all(by_set: _BySet, names: list[str]) -> str:
    """Return the rows with these names. A column in which the sets differ is given once for each."""
    headings = next(iter(by_set.values())).columns
    rows = {id: {row[0]: row for row in part.rows} for id, part in by_set.items()}
    columns = {headings[0]: names}
    for at, heading in enumerate(headings[1:], 1):
        values = [[own[name][at] for own in rows.values() if name in own] for name in names]
        if all(len(set(each)) == 1 for each in values):
            columns[heading] = [each[0] for each in values]
            continue
        for id, own in rows.items():
            columns[f"{heading}, {id}"] = [own[name][at] if name in own else "no such row" for name in names]
    return _table(tuple(columns), list(zip(*columns.values(), strict=True)))


def _page(title: str, opening: list[str], sections: dict[str, list[str]]) -> str:
    blocks = [f"# {title}", "<!-- Written by scripts/docs from bot/cards/handbook and the tables. -->"]
    blocks += [*map(_prose, opening), " ·\n".join(map(_link, sections))]
    for heading, section in sections.items():
        blocks += [f"## {heading}", *section]
    return "\n\n".join(blocks) + "\n"


def _link(title: str, page: str = "") -> str:
    return f"[{title}]({page}#{title.lower().replace(' ', '-')})"


def _blocks(part: Part) -> list[str]:
    paragraph = _paragraph(part.heading, part.origin, part.text)
    return [paragraph, _table(part.columns, part.rows)] if part.rows else [paragraph]


def _paragraph(heading: str, origin: str, text: str) -> str:
    return _prose(f"**{heading}** (*{origin}*). {text}")


def _prose(text: str) -> str:
    # A line that began with + would be read as a list.
    return fill(text.replace(" + ", "\0+ "), WIDTH, break_on_hyphens=False).replace("\0", " ")


def _table(columns: tuple[str, ...], rows: list[tuple[str, ...]]) -> str:
    shown = [at for at in range(len(columns)) if any(row[at] for row in rows)]
    lines = ([upper_first(heading) for heading in columns], ["---"] * len(columns), *rows)
    return "\n".join(f"| {' | '.join(line[at] for at in shown)} |" for line in lines)
