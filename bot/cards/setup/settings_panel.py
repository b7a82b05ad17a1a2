"""The panel of /party settings: how things stand, and a GM's menus for changing them."""

from typing import Any, get_args

from bot.cards import controls
from bot.cards.card import Button, Card, Menu, Option, escape
from bot.cards.layout import MOST_OPTIONS, menu_of
from bot.cards.words.settings import rule_set_line, summary
from bot.play.record import PartyRecord
from bot.rules.context import Context
from bot.rules.orders.settings import changeable, in_force, value_of
from bot.rules.state.setting import Group, Person, RowId
from bot.rules.survival.checks import survival_bonus


def panel(record: PartyRecord, ctx: Context) -> Card:
    """Return every setting by group. A GM also gets a menu for each group."""
    said = summary(in_force(ctx), ctx.units)
    card, lines = Card(f"{escape(record.party.name)} · settings", ""), []
    for group in get_args(Group):
        keys = [key for key, setting in changeable().items() if setting.group == group]
        rows = [(said[key].name, _said(ctx, key) or said[key].words) for key in keys if key in said]
        offers = [
            Button(changeable()[key].name, controls.setting(key), hint=changeable()[key].about)
            for key in keys
        ]
        if group == "Rules" and ctx.settings.house:
            rows.append(("House rules", "yes"))
        elif group == "The table":
            rows.append(("Schedule", record.schedule.timetable.describe() if record.schedule else "none"))
            offers.append(Button("Name", controls.rename(), hint="What the party is called"))
        lines += [f"**{group}**", escape(" · ".join(f"{name}: {words}" for name, words in rows))]
        if ctx.by_gm:
            card.menus.append(menu_of(f"Change {group.lower()}…", offers, group))
    card.text = "\n".join(lines)
    return card


def _said(ctx: Context, key: str) -> str:
    """Return the name of the member whom a setting holds, if it holds one."""
    if not isinstance(changeable()[key], Person):
        return ""
    member = ctx.living.by_id.get(value_of(ctx.settings, key))
    return member.name if member else ""


def values_offered(ctx: Context, key: str) -> list[Any]:
    """Return the values in a setting's menu, which has the present one even if that is unusual."""
    setting, present = changeable()[key], value_of(in_force(ctx), key)
    values: list[Any] = list(setting.offered(ctx.units))
    if isinstance(setting, RowId):
        values = list(getattr(ctx.rules.tables, setting.table))
    elif isinstance(setting, Person):
        people = [member for member in ctx.living.members if not member.is_animal]
        values = [None, *(member.id for member in sorted(people, key=survival_bonus, reverse=True))]
        present = present if present in values else None
    if present in values[:MOST_OPTIONS]:
        return values[:MOST_OPTIONS]
    return [present, *values[: MOST_OPTIONS - 1]]


def values_menu(ctx: Context, key: str) -> list[Option]:
    setting, present = changeable()[key], value_of(in_force(ctx), key)
    options = []
    for value in values_offered(ctx, key):
        option = Option(setting.words(value, ctx.units), str(value), chosen=value == present)
        if isinstance(setting, Person) and value is not None:
            member = ctx.living.by_id[value]
            option.label, option.hint = member.name, f"Survival {survival_bonus(member):+}"
        elif isinstance(setting, RowId) and setting.table == "rule_sets":
            option.hint = rule_set_line(ctx.rules, value)
        options.append(option)
    return options


def setting_page(record: PartyRecord, ctx: Context, key: str) -> Card:
    setting = changeable()[key]
    return Card(
        f"{escape(record.party.name)} · {setting.name}",
        escape(f"{setting.about}."),
        [Button("Back", controls.settings())],
        menus=[Menu(setting.name, controls.set_(key), values_menu(ctx, key))],
    )
