"""Adding tables to a world, saying where they are used, and removing them."""

from dataclasses import dataclass, replace

from bot.play.action import ActionScope, AdminAction
from bot.play.preview import require_as_shown
from bot.rules.context import Context
from bot.rules.events.encounters import TableAssigned, TableRemoved, TablesAdded
from bot.rules.refusal import Refusal
from bot.rules.state.encounters import EncounterTable, TableHeading, TableOutline, TableUse
from bot.rules.travel.encounters.links import id_of, key_of, require_finite

Headings = tuple[TableHeading, ...]


@dataclass(frozen=True, slots=True)
class NewTable:
    table: EncounterTable
    outline: TableOutline
    use: TableUse | None


def table_with(ctx: Context, id: int) -> TableHeading:
    if found := next((heading for heading in ctx.world.tables if id_of(heading.name) == id), None):
        return found
    raise Refusal("That table has been removed.")


def _giving_way(headings: Headings, uses: set[TableUse | None]) -> Headings:
    """Only one table has each use. One that loses its use is kept, and other tables can still name it."""
    return tuple(replace(heading, use=None) if heading.use in uses else heading for heading in headings)


@dataclass(frozen=True)
class AddTables(AdminAction):
    """Each takes the place of any table of its name. `among` are the world's, as they were previewed."""

    label, secret = "add encounter tables", True
    tables: list[NewTable]
    among: Headings

    @property
    def kept(self) -> Headings:
        replaced = {key_of(new.outline.name) for new in self.tables}
        return tuple(heading for heading in self.among if key_of(heading.name) not in replaced)

    def require_possible(self) -> None:
        require_finite([each.outline for each in self.kept] + [new.outline for new in self.tables])

    def arrange(self, scope: ActionScope) -> None:
        ctx = scope.ctx
        require_as_shown(self.among, ctx.world.tables)
        ctx.spend(len(self.among) + sum(new.outline.rows + len(new.table.lines) / 100 for new in self.tables))
        self.require_possible()
        added = tuple(TableHeading(new.outline, ctx.parts.add(new.table), new.use) for new in self.tables)
        ctx.world = replace(ctx.world, tables=_giving_way(self.kept, {new.use for new in added}) + added)
        ctx.emit(TablesAdded([heading.name for heading in added]))


@dataclass(frozen=True)
class AssignTable(AdminAction):
    label, secret = "say where a table is used", True
    id: int
    use: TableUse | None

    def arrange(self, scope: ActionScope) -> None:
        ctx = scope.ctx
        name = table_with(ctx, self.id).name
        others = _giving_way(ctx.world.tables, {self.use})
        tables = tuple(replace(each, use=self.use) if each.name == name else each for each in others)
        ctx.world = replace(ctx.world, tables=tables)
        ctx.emit(TableAssigned(name, self.use))


@dataclass(frozen=True)
class RemoveTable(AdminAction):
    """`part` is the start of the id of the table's rows, as they were when its GM was asked."""

    label, secret = "remove an encounter table", True
    id: int
    part: str

    def arrange(self, scope: ActionScope) -> None:
        ctx = scope.ctx
        heading = table_with(ctx, self.id)
        require_as_shown(self.part, heading.part[: len(self.part)])
        ctx.world = replace(ctx.world, tables=tuple(each for each in ctx.world.tables if each is not heading))
        ctx.emit(TableRemoved(heading.name))
