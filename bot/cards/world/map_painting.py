"""The GM's private cards about hexes: what is in them, and what painting has changed."""

from collections import Counter
from collections.abc import Iterator, Mapping

from bot.cards import controls
from bot.cards.card import Button, Card, escape
from bot.cards.words.digest import fit
from bot.cards.words.exploring_events import hexes_counted
from bot.play.entries import CardContent
from bot.rules.hexes import Cell, Direction, Hex
from bot.rules.orders.maps import PaintHexes
from bot.rules.rulebook import Rulebook
from bot.rules.words import clip, listed

MOST_LINES = 10
NOTE_AMONG_MANY = 80  # characters


def _sides(sides: frozenset[Direction]) -> str:
    return listed([side.word for side in sorted(sides)])


def _facts(cell: Cell | None, rules: Rulebook) -> dict[str, str]:
    """Return each thing that can be said of a hex, with nothing for what it lacks."""
    if cell is None:
        return {"Terrain": "off the map"}
    flows = (("from the", cell.rivers_in), ("to the", cell.rivers_out))
    return {
        "Terrain": rules.terrain_names.get(cell.terrain, cell.terrain).lower(),
        "Name": cell.name,
        "Site": cell.site or "",
        "Road": _sides(cell.roads),
        "River": " ".join(f"{way} {_sides(sides)}" for way, sides in flows if sides),
        "Water": {True: "always", False: "never", None: "as the land has it"}[cell.water],
        "Revealed": "yes" if cell.revealed else "no",
        "Note": cell.note,
    }


def hexes_card(cells: Mapping[Hex, Cell], rules: Rulebook) -> Card:
    if len(cells) == 1:
        ((at, cell),) = cells.items()
        facts = _facts(cell, rules).items()
        return Card(f"Hex {at}", "\n".join(f"**{what}:** {_shown(fact)}" for what, fact in facts if fact))
    notable = sorted(cells, key=lambda at: not (cells[at].name or cells[at].note))[:MOST_LINES]
    lines = [f"**{at}** {_in_brief(cells[at], rules)}" for at in notable]
    if len(cells) > len(notable):
        lines.append(f"And {len(cells) - len(notable):,} more.")
    return Card(hexes_counted(len(cells)), "\n".join(lines))


def _in_brief(cell: Cell, rules: Rulebook) -> str:
    facts = _facts(cell, rules)
    return " · ".join(
        _shown(facts[what], NOTE_AMONG_MANY) for what in ("Terrain", "Name", "Note") if facts[what]
    )


def _shown(fact: str, most: int = 1900) -> str:
    # Escaping can double a text, so it is cut afterwards.
    return clip(escape(" ".join(fact.split())), most) or "none"


def painted(order: PaintHexes, rules: Rulebook, ticket: str | None) -> Card:
    """Return what an order changes. With no ticket, it is the order that put the hexes back."""
    hexes = list(order.after)
    what = f"Hex {hexes[0]}" if len(hexes) == 1 else hexes_counted(len(hexes))
    card = Card(f"{what} {'painted' if ticket else 'put back'}", "\n".join(_changes(order, rules)))
    if ticket:
        card.offer(Button("Put back", controls.map_put_back(ticket)))
    return card


def _changes(order: PaintHexes, rules: Rulebook) -> Iterator[str]:
    """Yield a line for each kind of change, with the hexes that it was made in."""
    hexes_by_change: dict[tuple[str, str, str], list[str]] = {}
    for at, cell in order.after.items():
        was, now = _facts(order.before[at], rules), _facts(cell, rules)
        for what in was | now:
            if was.get(what, "") != now.get(what, ""):
                change = (what, was.get(what, ""), now.get(what, ""))
                is_link = what in ("Road", "River") and len(order.after) > 1
                hexes_by_change.setdefault((what, "", "") if is_link else change, []).append(str(at))
    if len(order.after) == 1:
        for what, old, new in hexes_by_change:
            yield f"**{what}:** {_shown(new, 400)}. It was {_shown(old)}."
        return
    commonest = Counter({change: len(hexes) for change, hexes in hexes_by_change.items()})
    for (what, old, new), _ in commonest.most_common(MOST_LINES):
        where = listed(hexes_by_change[what, old, new], 4)
        shown = [_shown(fact, NOTE_AMONG_MANY) for fact in (old, new)]
        yield (
            f"**{what}:** {shown[0]} → {shown[1]}, in {where}"
            if old or new
            else f"**{what}** changed in {where}"
        )
    if len(commonest) > MOST_LINES:
        yield f"And {len(commonest) - MOST_LINES} more kinds of change."


def present(card: Card, content: CardContent) -> str:
    """Draw a card that is ready, with whatever the painting did to the party, such as block its way."""
    lines = [card.text, *fit(content.events, content.ctx.units)]
    return Card(card.title, "\n".join(lines), card.buttons).dump()
