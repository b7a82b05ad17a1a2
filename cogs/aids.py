"""The menus and pages of the cards for spells and vehicles, and the options of their commands."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Literal, TypeAlias

from discord import Interaction
from discord.app_commands import Choice, Transform

from bot.cards import controls
from bot.cards.journey.hauling import vehicles_card
from bot.cards.journey.spells import spells_card
from bot.play.call import Pressed
from bot.rules.context import Context
from bot.rules.orders.spells import Cast, RuleOnSpell, StopCasting, acted_for
from bot.rules.orders.vehicles import vehicle_names
from bot.rules.rulebook import Rulebook
from cogs.base import BaseCog, handles
from cogs.options import Suggested, offer


class _Spell(Suggested):
    def options(self, ctx: Context | None, rules: Rulebook) -> Iterable[str]:
        """Those that the user's characters are known to have come first."""
        known = {id for member in acted_for(ctx) for id in member.spells} if ctx else set()
        spells = rules.tables.spells
        return [spells[id].name for id in sorted(spells, key=lambda id: id not in known)]


class _NewVehicle(Suggested):
    def choices_for(self, ctx: Context | None, rules: Rulebook, typed: str) -> list[Choice[str]]:
        """Keep a number that has been typed before the name."""
        number = re.match(r"(\d{1,2}) ", typed)
        names = vehicle_names(rules)
        if number is None:
            return offer(names, typed)
        return offer((f"{number[0]}{name}{'' if number[1] == '1' else 's'}" for name in names), typed)


class _OwnVehicle(Suggested):
    def options(self, ctx: Context | None, rules: Rulebook) -> Iterable[str]:
        return dict.fromkeys(vehicle.kind for vehicle in ctx.journey.vehicles) if ctx else []


Spell: TypeAlias = Transform[str, _Spell]
NewVehicle: TypeAlias = Transform[str, _NewVehicle]
OwnVehicle: TypeAlias = Transform[str, _OwnVehicle]


class Aids(BaseCog):
    @handles(controls.spells)
    async def show_spells(self, interaction: Interaction, page: int | None = None) -> None:
        await self.dispatcher.show(
            interaction, partial(spells_card, page=page or 0), in_place=page is not None
        )

    @handles(controls.vehicles)
    async def turn_vehicles(self, interaction: Interaction, page: int = 0) -> None:
        await self.dispatcher.show(
            interaction, partial(vehicles_card, page=page), private=False, in_place=True
        )

    @handles(controls.cast)
    async def cast(
        self, interaction: Interaction, stamp: int, spell: str, often: Literal["once", "daily"]
    ) -> None:
        order = Cast(spell, daily=True if often == "daily" else None)
        await self.dispatcher.play(interaction, order, Pressed("moved", stamp))

    @handles(controls.stop_casting)
    async def stop_casting(self, interaction: Interaction, spell: str, caster: int) -> None:
        await self.dispatcher.play(interaction, StopCasting(spell, caster))

    @handles(controls.rule_on_spell)
    async def rule_on_spell(
        self, interaction: Interaction, spell: str, word: Literal["forbid", "allow"]
    ) -> None:
        await self.dispatcher.play(interaction, RuleOnSpell(spell, word == "forbid"))
