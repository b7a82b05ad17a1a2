"""Which table serves here and now, and what it gives."""

import re
from functools import partial

from bot.rules.context import Context
from bot.rules.context.daylight import is_night
from bot.rules.formula import read_formula
from bot.rules.rulebook.loading import tables_with
from bot.rules.state.encounters import ANYWHERE, Encounter, EncounterTable, TableHeading, TableUse, When
from bot.rules.travel.encounters import standard
from bot.rules.travel.encounters.drawing import draw
from bot.rules.travel.encounters.links import key_of
from bot.rules.travel.encounters.uses import place_of
from bot.rules.travel.hazard_cases import circumstances
from bot.rules.words import one_line

BY_HAZARD = "hazard"  # begins the key of such an encounter
DRAW_WORK = 100  # in the units of `Context.work_left`, with 1 more for every ten rows


def heading_named(ctx: Context, name: str) -> TableHeading | None:
    key = key_of(name)
    return next((heading for heading in ctx.world.tables if key_of(heading.name) == key), None)


def own_table(ctx: Context, places: list[str], night: bool) -> TableHeading | None:
    """Return the GM's table for the first of these terrains to have one, or else for anywhere."""
    in_use = {heading.use: heading for heading in ctx.world.tables}
    hours: tuple[When, When] = "night" if night else "day", "always"
    uses = [TableUse(place, when) for place in (*places, ANYWHERE) for when in hours]
    return next((in_use[use] for use in uses if use in in_use), None)


def roll_table(ctx: Context, encounter: Encounter) -> None:
    """Fill in what an encounter is, and how far off."""
    id, key = ctx.journey.ground.terrain, ("encounter", encounter.key, encounter.rerolls)
    name, table = _table_for(ctx, encounter)
    encounter.drawn = draw(name, table, ctx.dice, key, partial(_find, ctx))
    distance = standard.standard_for(id, ctx.rules.tables.terrains[id]).distance
    encounter.feet = read_formula(distance).roll(ctx.dice, (*key, "distance"))


def _read(ctx: Context, heading: TableHeading) -> EncounterTable:
    ctx.spend(DRAW_WORK + heading.outline.rows / 10)
    return ctx.parts.read(heading.part, EncounterTable)


def _find(ctx: Context, name: str) -> EncounterTable | None:
    ctx.spend(len(ctx.world.tables) / 4)
    heading = heading_named(ctx, name)
    return _read(ctx, heading) if heading else None


def _table_for(ctx: Context, encounter: Encounter) -> tuple[str, EncounterTable]:
    ground, night = ctx.journey.ground, is_night(ctx)
    id, terrain = ground.terrain, ctx.rules.tables.terrains[ground.terrain]
    if heading := own_table(ctx, ["road", id] if ground.road else [place_of(id)], night):
        return heading.name, _read(ctx, heading)
    if encounter.fauna and (listed := _house_creatures(encounter.suggested)):
        return "The house rules' creatures", standard.equally_likely([(each, "") for each in listed])
    # On a road through other terrain, half of all encounters are the road's.
    key = "road or not", encounter.key, encounter.rerolls
    if ground.road and not encounter.fauna and ctx.dice.roll(key, 1, 2) == [1]:
        id, terrain = "road", ctx.rules.tables.terrains["road"]
    table = standard.standard_for(id, terrain)
    lately = () if encounter.key.startswith(BY_HAZARD) else ctx.journey.rows_met
    return table.name, standard.fitted(table, _what_holds(ctx, night), encounter.fauna, lately)


def _house_creatures(suggested: str) -> list[str]:
    """Return the creatures that the rules list for the place, if that list is a GM's own."""
    tables = tables_with("")
    usual = {terrain.creatures for terrain in tables.terrains.values()}
    usual |= {case.creatures for hazard in tables.hazards for case in hazard.cases}
    if suggested in usual:
        return []
    return list(filter(None, map(one_line, re.split("[,;]", suggested))))


def _what_holds(ctx: Context, night: bool) -> frozenset[str]:
    found = circumstances(ctx)
    holds = {"night" if night else "day", "cold" if "cold" in found else "warm"}
    return frozenset(holds if found & {"cold", "cold-winters"} else holds | {"tropical"})
