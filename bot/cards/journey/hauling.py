"""Loads and vehicles on cards."""

import math

from bot.cards import controls
from bot.cards.card import Card, escape, together
from bot.cards.paging import paged
from bot.cards.phrases import ground_name, upper_first
from bot.cards.words.aid_events import vehicle_words
from bot.cards.words.aids import goes_over
from bot.play.record import PartyRecord
from bot.rules.context import Context
from bot.rules.context.surroundings import vessel_mph
from bot.rules.context.vehicles import riding_in, team_of, vessel_of
from bot.rules.forecast.hauling import Crowded, Impassable, Overloaded
from bot.rules.state.aids import Vehicle
from bot.rules.survival.loads import capacity, load, vehicle_holds
from bot.rules.travel.vehicles import counts_of
from bot.rules.words import counted, listed


def load_line(ctx: Context) -> str:
    unit, most = ctx.units.food, capacity(ctx, ctx.journey.ground)
    if math.isinf(most):
        return f"**Load** {unit.show(load(ctx))}, aboard"
    return f"**Load** {unit.number(load(ctx))} of {unit.show(most)}"


def vehicle_lines(ctx: Context) -> list[str]:
    counts = counts_of(ctx.journey.vehicles)
    kinds = listed([counted(count, kind) for kind, count in counts.items()])
    return [f"**Vehicles** {escape(kinds)}"] if counts else []


def overloaded_words(ctx: Context, caution: Overloaded) -> str:
    over = ctx.units.food.show(caution.over)
    text = f"The supplies weigh {over} more than the party can carry, but I slow nobody for it."
    ways = [counted(count, f"more {kind}") for kind, count in caution.more.items()]
    ways += [f"{counted(count, kind)} drawn by {caution.team}s" for kind, count in caution.vehicles.items()]
    if not ways:
        return f"{text} On this route a pack animal needs all that it can carry."
    return f"{text} {' or '.join(ways)} would carry it."


def crowded_words(caution: Crowded) -> str:
    return (
        f"On the water the party needs {counted(caution.needed, 'seat')}, and has {caution.seats}. "
        f"{counted(caution.more, f'more {caution.vessel}')} would take everyone."
    )


def why_stuck(ctx: Context, caution: Impassable) -> str:
    opening = upper_first(vehicle_words(caution.vehicles))
    if caution.teamless:
        return f"{opening} cannot move without a team."
    rows = [ctx.rules.tables.vehicles[kind] for kind in caution.vehicles]
    needs = dict.fromkeys(
        "a sled needs snow" if row.on_snow else "wheels need a road or open ground" for row in rows
    )
    place = ground_name(caution.ground, ctx.rules).lower()
    return f"{opening} cannot cross the {place}: {listed(list(needs))}."


def impassable_words(ctx: Context, caution: Impassable) -> str:
    them = "it is" if sum(caution.vehicles.values()) == 1 else "they are"
    return f"{why_stuck(ctx, caution)} Times here assume that {them} left behind."


def _vehicle(ctx: Context, vehicle: Vehicle) -> str:
    holds, parts = vehicle_holds(ctx, vehicle), []
    if vehicle.kind in ctx.rules.tables.vehicles:
        team = [animal.name for animal in team_of(ctx, vehicle)]
        parts.append(f"drawn by {listed(team)}" if team else "has no team")
    elif seats := ctx.rules.tables.vessels[vehicle.kind].seats:
        parts.append(f"seats {seats}")
    if riders := [rider.name for rider in riding_in(ctx, vehicle)]:
        parts.append(f"carries {listed(riders)}")
    parts.append("holds any load" if math.isinf(holds) else f"holds {ctx.units.food.show(holds)}")
    return escape(" · ".join(parts))


def vehicles_card(record: PartyRecord, ctx: Context, page: int = 0) -> Card:
    tables, vehicles, rows = ctx.rules.tables, ctx.journey.vehicles, []
    counts = counts_of(vehicles)
    for kind, count in counts.items():
        for number, vehicle in enumerate((each for each in vehicles if each.kind == kind), 1):
            name = f"{kind} {number}" if count > 1 else kind
            rows.append((name.capitalize(), _vehicle(ctx, vehicle)))
    lines = together(rows) or ["The party has no vehicles of its own."]
    lines += [
        escape(f"A {kind} crosses {goes_over(tables.vehicles[kind], tables)}.")
        for kind in counts
        if kind in tables.vehicles
    ]
    pace = ctx.units.pace.show(vessel_mph(ctx))
    lines += [
        escape(f"On water the party goes by {vessel_of(ctx)}, at {pace}."),
        load_line(ctx),
        "A GM can add or remove one: `/party vehicle add:wagon`",
    ]
    return paged(f"{escape(record.party.name)} · vehicles", lines, controls.vehicles(), page)
