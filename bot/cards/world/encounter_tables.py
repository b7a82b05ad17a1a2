"""Encounter tables for their GM: the form, an import's preview, the list, and one table's rows."""

from dataclasses import replace

from bot.cards import controls
from bot.cards.card import GAP, Button, Card, Menu, Option, escape
from bot.cards.form import LONGEST_TEXT, Form, MenuField, TextField
from bot.cards.layout import MOST_OPTIONS, menu_of
from bot.cards.paging import PAGE_LINES, ROW_LINES, paged
from bot.cards.words.encounter_events import use_words
from bot.cards.words.narration import narrate
from bot.files.tables.building import Range, ReadTable
from bot.play.encounter_tables import AddTables, NewTable, table_with
from bot.play.entries import CardContent
from bot.play.record import PartyRecord
from bot.rules.context import Context
from bot.rules.state.encounters import MOST_TABLES, EncounterTable, Row, TableHeading, TableUse, When
from bot.rules.travel.encounters.links import id_of, key_of
from bot.rules.travel.encounters.standard import built_in_tables
from bot.rules.travel.encounters.uses import places
from bot.rules.words import clip, counted, listed

BESIDE_TWO_MENUS = PAGE_LINES - 2 * ROW_LINES  # fewer lines than a menu has options, so it has each table
TABLES_WITH_SAMPLES = 3
UNUSED = "-"  # in the place of a terrain
NEVER_ROLLED = (
    "⚠️ **Not rolled anywhere yet:** it has no terrain to itself, and no table names it. "
    "After adding it, choose it under **All tables** to say where."
)
HOURS: dict[When, str] = {"always": "Day and night", "day": "By day", "night": "At night"}

NAME = TextField("name", "Name", required=False, example="Swamp")
ROWS = TextField(
    "rows",
    "Rows",
    hint="With ranges, or a bare list. Markdown and rows copied from a spreadsheet work too",
    most=LONGEST_TEXT,
    example="01-07 2d6 zombies\n08-15 A lost pilgrim\n16-20 [[Another table]]",
)
TERRAIN = MenuField("terrain", "Terrain", hint="If you leave it, the name decides", required=False)
WHEN = MenuField("when", "When", required=False, options=[Option(label, id) for id, label in HOURS.items()])


def _places(ctx: Context, chosen: str | None = None) -> list[Option]:
    ids = sorted(places(ctx.settings.house), key=lambda id: id != chosen)[: MOST_OPTIONS - 1]
    return [
        Option(id.capitalize(), id, chosen=id == chosen) for id in places(ctx.settings.house) if id in ids
    ]


def form(ctx: Context, terrain: str | None, when: When | None) -> Form:
    terrains = replace(TERRAIN, options=_places(ctx, terrain))
    note = "To see or remove your tables, use `/encounter table show:all`." if ctx.world.tables else ""
    fields = [ROWS, NAME, terrains.holding(terrain), WHEN.holding(when)]
    return Form("An encounter table", controls.table_pasted(), fields, note)


def _totals(span: Range) -> str:
    return str(span[0]) if span[0] == span[1] else f"{span[0]}–{span[1]}"


def _row_line(row: Row, most: int) -> str:
    note = f" 🔒 {clip(row.note, most)}" if row.note else ""
    return f"`{_totals((row.low, row.high))}` {escape(clip(row.text, most) + note)}"


def _cautions(read: ReadTable, known: set[str]) -> list[str]:
    def spans(found: list[Range]) -> str:
        return listed([_totals(span) for span in found], 8)

    lines = []
    if read.dice_guessed:
        lines.append("It names no dice, so those are my guess. A first line such as `2d10` sets them.")
    if read.joined:
        numbers = listed([str(number) for number in read.joined], 8)
        lines.append(f"I joined {'line' if len(read.joined) == 1 else 'lines'} {numbers} to the row above.")
    if read.left_out:
        lines.append(f"⚠️ Left out: {escape(listed(read.left_out, 4))}. To use them, number their rows.")
    if read.gaps:
        lines.append(f"⚠️ Gap: no row has {spans(read.gaps)}, which will be rolled again.")
    if read.overlaps:
        lines.append(f"⚠️ Overlap: several rows have {spans(read.overlaps)}, and will all come up together.")
    if read.unreachable:
        lines.append(f"⚠️ Its dice never roll {spans(read.unreachable)}.")
    if unknown := [name for name in read.outline.links if key_of(name) not in known]:
        lines.append(
            f"⚠️ No table is called {escape(listed(unknown, 4))}, so that is plain text until one is."
        )
    return lines


def _displaced(new: NewTable, among: tuple[TableHeading, ...]) -> list[str]:
    lines = []
    for heading in among:
        if key_of(heading.name) == key_of(new.outline.name):
            lines.append(
                f"⚠️ It **replaces** your table of that name, of {counted(heading.outline.rows, 'row')}."
            )
        elif new.use and heading.use == new.use:
            lines.append(f"It takes over from {escape(heading.name)}, which is kept.")
    return lines


def preview(found: list[ReadTable], adding: AddTables, ticket: str, page: int) -> Card:
    known = {key_of(each.outline.name) for each in adding.among} | {key_of(t.outline.name) for t in found}
    outlines = [each.outline for each in adding.kept] + [read.outline for read in found]
    linked = {key_of(link) for outline in outlines for link in outline.links}
    lines = []
    for read, new in zip(found, adding.tables, strict=True):
        size = f"{counted(read.outline.rows, 'row')} on {escape(read.table.dice)}"
        is_used = new.use or key_of(new.outline.name) in linked
        use = f"Rolled {escape(use_words(new.use))}." if is_used else NEVER_ROLLED
        lines += [GAP, f"**{escape(read.outline.name)}**: {size}", use]
        if len(found) <= TABLES_WITH_SAMPLES:
            sample = [_row_line(row, 60) for row in read.sample]
            lines += sample if len(sample) == read.outline.rows else [*sample[:-1], "…", sample[-1]]
        lines += _cautions(read, known) + _displaced(new, adding.among)
    title = "Add this table?" if len(found) == 1 else f"Add these {len(found)} tables?"
    card = paged(title, lines, controls.tables_page(ticket), page)
    card.buttons[:0] = [
        Button("Add", controls.tables_yes(ticket), "success"),
        Button("Cancel", controls.tables_no(ticket)),
    ]
    return card


def present_added(content: CardContent) -> str:
    lines = narrate(content.events, content.ctx.units, full=False)
    if content.ctx.party.encounter_checks is None:
        lines.append("For now only hazards bring encounters. `/encounter checks` adds regular ones.")
    return Card("Encounter tables", "\n".join(lines), [Button("All tables", controls.tables())]).dump()


def listing(ctx: Context, page: int) -> Card:
    tables = ctx.world.tables
    lines = [
        f"**{escape(each.name)}**: {counted(each.outline.rows, 'row')}, rolled {escape(use_words(each.use))}"
        for each in tables
    ]
    count = f"You have {len(tables)} of at most {MOST_TABLES}." if tables else "You have added none."
    lines.insert(0, f"{count} Where none of yours applies, Hardtack's own table for the terrain is rolled.")
    card = paged("Encounter tables", lines, controls.tables(), page, BESIDE_TWO_MENUS)
    card.buttons.insert(0, Button("Paste a table", controls.table_paste(), "primary"))
    shown = [each for each in tables if f"**{escape(each.name)}**" in card.text]
    if shown:
        own = [Button(each.name, controls.table(id_of(each.name))) for each in shown]
        card.offer(menu_of("See, move or remove one of yours", own, "own"))
    standard = [Button(table.name, controls.standard_table(id)) for id, table in built_in_tables().items()]
    card.offer(menu_of("See one of Hardtack's", standard, "standard"))
    return card


def standard_table(id: str, page: int) -> Card:
    table, lines = built_in_tables()[id], []
    for row in table.rows:
        only = f" *({', '.join(sorted(row.needs))} only)*" if row.needs else ""
        lines.append(f"• {row.text}{only} 🔒 {row.note}")
    return paged(f"Hardtack's table: {table.name}", lines, controls.standard_table(id), page)


def one_table(record: PartyRecord, user: int, id: int, page: int) -> Card:
    """Return a page of a table's rows. This is a job for the worker."""
    ctx = record.context(user)
    heading = table_with(ctx, id)
    table, use = ctx.parts.read(heading.part, EncounterTable), heading.use
    lines = [f"{counted(len(table.rows), 'row')} on {escape(table.dice)}, rolled {escape(use_words(use))}."]
    lines += [_row_line(row, 2000) for row in table.rows]
    card = paged(escape(heading.name), lines, controls.table(id), page, BESIDE_TWO_MENUS)
    card.offer(Button("Remove", controls.table_remove(id), "danger"), *_use_menus(ctx, id, use))
    return card


def _use_menus(ctx: Context, id: int, use: TableUse | None) -> list[Menu]:
    nowhere = Option("Only when another table names it", UNUSED, chosen=use is None)
    menus = [
        Menu(
            "Where it is rolled",
            controls.table_where(id),
            [*_places(ctx, use.terrain if use else None), nowhere],
        )
    ]
    if use:
        hours = [Option(label, when, chosen=when == use.when) for when, label in HOURS.items()]
        menus.append(Menu("When it is rolled", controls.table_when(id), hours))
    return menus


def removing(ctx: Context, id: int) -> Card:
    heading = table_with(ctx, id)
    text = f"Its {counted(heading.outline.rows, 'row')} will be gone for good, for every party in this world."
    key = key_of(heading.name)
    if naming := [each.name for each in ctx.world.tables if key in map(key_of, each.outline.links)]:
        text += f"\n⚠️ It is named by {escape(listed(naming))}, where its name will be plain text."
    remove = Button("Remove it", controls.table_removed(id, heading.part[:8]), "danger")
    return Card(f"Remove {escape(heading.name)}?", text, [remove, Button("Keep it", controls.table(id, 0))])
