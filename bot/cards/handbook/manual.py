"""The handbook as pages of the manual: one for the source texts, and one for each 5e rule set."""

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
    "[Fifth edition](fifth-edition.md) has two rule sets of its own, each with a page like this one.",
)
_OPENING_OF_A_SET = (
    "These are all the rules that a party plays under this set, in imperial units. "
    "[Fifth edition](fifth-edition.md) says how to choose it, and credits its sources.",
)


def _table(part: Part) -> str:
    shown = [at for at in range(len(part.columns)) if any(row[at] for row in part.rows)]
    header = [upper_first(heading) for heading in part.columns]
    rows = (header, ["---"] * len(header), *part.rows)
    return "\n".join(f"| {' | '.join(row[at] for at in shown)} |" for row in rows)


def manual_pages() -> dict[str, str]:
    """Return each page by the name of its file."""
    apart = [id for id, row in tables_with("").rule_sets.items() if row.exhaustion]
    return {"rules": manual()} | {f"rules-{id}": manual(id) for id in apart}


def manual(rule_set: str | None = None) -> str:
    view = RulesView(PartySettings(rule_set)) if rule_set else RulesView(PartySettings(), everything=True)
    topics, opening = contents(view), (*(_OPENING_OF_A_SET if rule_set else _OPENING), origins(view))
    title = f"# The rules of {rule_set}" if rule_set else "# The rules"
    links = (f"[{topic.title}](#{topic.title.lower().replace(' ', '-')})" for topic in topics.values())
    blocks = [title, "<!-- Written by scripts/docs from bot/cards/handbook and the tables. -->"]
    blocks += [*(fill(text, WIDTH, break_on_hyphens=False) for text in opening), " ·\n".join(links)]
    for id, topic in topics.items():
        blocks.append(f"## {topic.title}")
        for part in write_topic(id, view):
            # A line that began with + would be read as a list.
            text = f"**{part.heading}** (*{part.origin}*). {part.text}".replace(" + ", "\0+ ")
            blocks.append(fill(text, WIDTH, break_on_hyphens=False).replace("\0", " "))
            if part.rows:
                blocks.append(_table(part))
    return "\n\n".join(blocks) + "\n"
