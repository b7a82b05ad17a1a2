"""Cards about making, importing and removing a map."""

from bot.cards import controls
from bot.cards.card import Button, Card, Menu, Option, escape
from bot.cards.layout import MOST_OPTIONS, MOST_ROWS
from bot.cards.words.exploring_events import hexes_counted
from bot.files.maps.draft import OFF_THE_MAP, MapDraft, Question
from bot.rules.bounds import PartId
from bot.rules.context import Context
from bot.rules.hexes import Hex, HexMap
from bot.rules.orders.maps import LINE_TERRAINS
from bot.rules.rulebook import Rulebook
from bot.rules.words import counted, listed

MOST_MENUS = MOST_ROWS - 1  # the buttons take one row
MOST_WORDS_TOLD = 8


def _summary(ctx: Context, land: HexMap) -> list[str]:
    counts = ((len(land.names), "name"), (len(land.sites), "site"), (len(land.notes), "secret note"))
    has = [counted(count, what) for count, what in counts if count]
    links = {"roads": land.road_links(), "rivers": land.river_links()}
    has += [what for what, found in links.items() if any(found)]
    size = f"**{hexes_counted(len(land))}**, each {ctx.units.distance.show(land.miles)} across"
    return [f"{size}, with {listed(has)}." if has else f"{size}."]


def _start(land: HexMap, start: Hex) -> str:
    place = f"**{escape(name)}**, in hex {start}" if (name := land.name(start)) else f"hex **{start}**"
    return f"The party starts at {place}."


def _what_is_lost(shared: bool) -> str:
    whose = "every party in this world has" if shared else "the party has"
    return f"Its names and notes go for good, with all that {whose} discovered. `/party export` saves a copy."


def preview(ctx: Context, draft: MapDraft, land: HexMap, ticket: str, *, shared: bool) -> Card:
    """Return what a draft would make, with a menu for each word that it must ask about."""
    assert land.start
    lines = [*_summary(ctx, land), _start(land, land.start), *map(escape, draft.remarks)]
    open_ = [question for question in draft.questions if not question.answered]
    if draft.questions:
        told = sorted(draft.questions, key=lambda question: question.answered)[:MOST_WORDS_TOLD]
        lines.append("**Which terrain is each of these?**" if open_ else "**Words that you have explained**")
        lines += [_asked(question, ctx.rules) for question in told]
        if untold := len(draft.questions) - len(told):
            lines.append(f"And {counted(untold, 'more word')}.")
    label = "Use this map"
    if replaces := ctx.world.map is not None:
        lines.append(f"⚠️ **This replaces the present map.** {_what_is_lost(shared)}")
        label = "Replace the map"
    use = Button(f"{label}, with the guesses" if open_ else label, controls.map_yes(ticket))
    use.style = "danger" if replaces else "success"
    card = Card(
        f"A map from {draft.source}" if draft.source else "A new land", "\n".join(lines), [use], tone="asking"
    )
    if draft.attempt is not None:
        card.offer(Button("Try another", controls.map_another(ticket)))
    card.offer(Button("Cancel", controls.map_no(ticket)))
    # The open questions come first, but a menu keeps its place once answered if there is room.
    asked = sorted(enumerate(draft.questions), key=lambda pair: pair[1].answered)[:MOST_MENUS]
    card.offer(*(_menu(question, number, ticket, ctx.rules) for number, question in sorted(asked)))
    return card


def _choices(rules: Rulebook) -> dict[str, str]:
    return rules.terrain_names | {OFF_THE_MAP: "Off the map"}


def _asked(question: Question, rules: Rulebook) -> str:
    terrain = _choices(rules).get(question.terrain, question.terrain).lower()
    verdict = escape(terrain) if question.answered else f"my guess is {escape(terrain)}"
    return f"• “{escape(question.word)}”, in {hexes_counted(question.hexes)}: {verdict}"


def _menu(question: Question, number: int, ticket: str, rules: Rulebook) -> Menu:
    terrains = [id for id in rules.tables.terrains if id not in LINE_TERRAINS]
    terrains.sort(key=lambda id: id != question.terrain)
    names, offered = _choices(rules), [*terrains[: MOST_OPTIONS - 1], OFF_THE_MAP]
    options = [Option(names[id], id, chosen=question.answered and id == question.terrain) for id in offered]
    return Menu(f"“{question.word}” is…", controls.map_word(ticket, number), options)


def whole_land(ctx: Context, land: HexMap) -> Card:
    """Return the GM's first look at a land that was made without a preview."""
    advice = "Only you see this. Players see what the party finds. `/map hex` changes any hex."
    return Card("The whole land", "\n".join([*_summary(ctx, land), advice]))


def ask_to_remove(part: PartId, *, shared: bool) -> Card:
    remove = Button("Remove the map", controls.map_remove(part), "danger")
    return Card("", f"Remove the map? {_what_is_lost(shared)}", [remove], tone="alarm")
