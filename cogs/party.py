"""/party: who travels, who rules, and how the game is played."""

from dataclasses import replace
from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range, command, describe
from discord.ext.commands import GroupCog

from bot.cards.journey import status
from bot.cards.journey.encounters import present_watches, watches_card
from bot.cards.journey.hauling import vehicles_card
from bot.cards.setup.welcome import present_welcome
from bot.rules import bounds
from bot.rules.orders.edits import Edit, Outfit, Reseat
from bot.rules.orders.encounters import SetWatches
from bot.rules.orders.members import Enlist, Recruit, Remove
from bot.rules.orders.settings import Appoint, CreateParty
from bot.rules.orders.stats import Stats
from bot.rules.orders.vehicles import AddVehicles, HitchTeam, RemoveVehicles
from bot.rules.refusal import Refusal
from bot.rules.state import Kind, RollMode
from bot.rules.state.encounters import Lookout
from cogs.aids import NewVehicle, OwnVehicle
from cogs.base import cog_of
from cogs.disband import offer_to_disband
from cogs.exports import Export, send_export
from cogs.files import Files
from cogs.options import WHO, Bonus, Level, Mount, Name, Points, Race, Score, Speed, Tags, Terrain, Who
from cogs.party_settings import Edition, SettingsCommand, StandardRules, UnitSystem, configure
from cogs.worlds import WorldName, host_named

Size = Literal["tiny", "small", "medium", "large", "huge"]

STATS = {
    "name": "Up to 60 characters",
    "con": "Constitution score",
    "hp": "Maximum hit points",
    "level": "Level, or hit dice",
    "wis": "Wisdom score",
    "race": "A known race or animal sets size, speed and traits",
    "speed": "Feet, or metres in a metric party",
    "size": "Sets the food and water needed",
    "save": "Fortitude or Con save bonus; in adnd, the number to reach",
    "survival": "Survival bonus, if not the Wis modifier",
}
ANIMAL = "Bonus to hunting, if not the Wis modifier"


def _id(user: discord.User | None) -> int | None:
    return user.id if user else None


@app_commands.guild_only()
class PartyCommands(SettingsCommand, GroupCog, group_name="party", group_description="This channel's party"):
    @command()
    @describe(
        name="What the party is called",
        terrain="Where it starts",
        rules="The first card says what each is like",
        edition="Decides how checks and saves are rolled",
        units="For what you type and what I show",
        world="Another party of yours, whose map, tables and calendar this one shares",
    )
    async def create(
        self,
        interaction: Interaction,
        name: Name | None = None,
        terrain: Terrain | None = None,
        rules: StandardRules | None = None,
        edition: Edition | None = None,
        units: UnitSystem | None = None,
        world: WorldName | None = None,
    ) -> None:
        """Start this channel's party, with you as its GM."""
        settings = configure(name, rules=rules, edition=edition, units=units)
        host = await host_named(self.dispatcher, interaction, world) if world else None
        await self.dispatcher.create_party(interaction, CreateParty(settings, terrain), present_welcome, host)

    @command()
    @describe(**STATS, animal=ANIMAL)
    async def join(
        self,
        interaction: Interaction,
        name: Name,
        con: Score,
        hp: Points,
        level: Level | None = None,
        wis: Score | None = None,
        race: Race | None = None,
        speed: Speed | None = None,
        size: Size | None = None,
        save: Bonus | None = None,
        survival: Bonus | None = None,
        animal: Bonus | None = None,
    ) -> None:
        """Add your character."""
        stats = Stats(name, con, hp, level, wis, race, size, speed, save, survival, animal, own_units=True)
        await self.dispatcher.play(
            interaction, Enlist((Recruit(stats, "character", player=interaction.user.id),))
        )

    @command()
    @describe(
        **STATS,
        kind="People get on a mount; a pack animal is led",
        count="How many alike",
        player="Who plays them",
    )
    async def add(
        self,
        interaction: Interaction,
        name: Name,
        con: Score,
        hp: Points,
        kind: Kind | None = None,
        count: Range[int, 1, bounds.MOST_MEMBERS] = 1,
        player: discord.User | None = None,
        level: Level | None = None,
        wis: Score | None = None,
        race: Race | None = None,
        speed: Speed | None = None,
        size: Size | None = None,
        save: Bonus | None = None,
        survival: Bonus | None = None,
    ) -> None:
        """Add hirelings, animals, or a character for a player."""
        stats = Stats(name, con, hp, level, wis, race, size, speed, save, survival, own_units=True)
        await self.dispatcher.play(interaction, Enlist((Recruit(stats, kind, count, _id(player)),)))

    @command()
    @describe(
        **STATS,
        who=WHO,
        current_hp="Hit points now",
        animal=ANIMAL,
        perception="Bonus to Perception, if not the Wis modifier",
        carries="Water carried: gallons, or litres in a metric party",
        load="Supplies carried: pounds, or kilograms",
        mount="An animal's name, any, or none",
        rolls="Be asked once a period, always, or never",
        away="While away, a stand-in is asked, or checks roll by themselves",
        stand_in="Who may act for them. Name their own player for nobody",
        player="Give the character to this player",
    )
    async def edit(
        self,
        interaction: Interaction,
        who: Who | None = None,
        name: Name | None = None,
        con: Score | None = None,
        hp: Points | None = None,
        current_hp: Range[int, -bounds.HIT_POINTS.most, bounds.HIT_POINTS.most] | None = None,
        level: Level | None = None,
        wis: Score | None = None,
        race: Race | None = None,
        speed: Speed | None = None,
        size: Size | None = None,
        save: Bonus | None = None,
        survival: Bonus | None = None,
        animal: Bonus | None = None,
        perception: Bonus | None = None,
        carries: Range[float, bounds.GALLONS_CARRIED.least, bounds.GALLONS_CARRIED.most] | None = None,
        load: Range[float, bounds.LOAD.least, bounds.LOAD.most] | None = None,
        mount: Mount | None = None,
        rolls: RollMode | None = None,
        away: bool | None = None,
        stand_in: discord.User | None = None,
        player: discord.User | None = None,
    ) -> None:
        """Change a member's stats, mount, roll mode or stand-in."""
        stats = Stats(name, con, hp, level, wis, race, size, speed, save, survival, animal, own_units=True)
        stats = replace(stats, hp=current_hp, perception=perception, carries=carries, load=load)
        kind = Edit if stats.given or mount else Reseat
        await self.dispatcher.play(
            interaction, kind(who, stats, mount, rolls, away, _id(stand_in), _id(player))
        )

    @command()
    @describe(
        who=WHO, add="Gear or traits, separated by commas", remove="Gear or traits, separated by commas"
    )
    async def gear(
        self,
        interaction: Interaction,
        who: Who | None = None,
        add: Tags | None = None,
        remove: Tags | None = None,
    ) -> None:
        """Give or take gear and traits."""
        await self.dispatcher.play(interaction, Outfit(who, add, remove))

    @command()
    @describe(
        add="Such as wagon, 2 dogsleds or canoes", team="The animals that draw it", remove="One to give up"
    )
    async def vehicle(
        self,
        interaction: Interaction,
        add: NewVehicle | None = None,
        team: Who | None = None,
        remove: OwnVehicle | None = None,
    ) -> None:
        """See, add or remove carts, sleds and vessels."""
        if remove and (add or team):
            raise Refusal("Remove a vehicle by itself, without add or team.")
        if add:
            await self.dispatcher.play(interaction, AddVehicles(add, team))
        elif team:
            await self.dispatcher.play(interaction, HitchTeam(team))
        elif remove:
            await self.dispatcher.play(interaction, RemoveVehicles(remove))
        else:
            await self.dispatcher.show(interaction, vehicles_card, private=False)

    @command()
    @describe(who=WHO)
    async def remove(self, interaction: Interaction, who: Who | None = None) -> None:
        """Take a member out of the party."""
        await self.dispatcher.play(interaction, Remove(who))

    @command(name="status")
    async def show_status(self, interaction: Interaction) -> None:
        """Show health, clocks, supplies and open checks."""
        await self.dispatcher.show(interaction, status.status, private=False)

    @command()
    @describe(user="You, unless you say", remove="Remove them instead")
    async def gm(
        self, interaction: Interaction, user: discord.User | None = None, remove: bool = False
    ) -> None:
        """Add or remove a GM, or take over from one who has left the server."""
        departed = await self._departed_gms(interaction) if interaction.permissions.manage_guild else None
        order = Appoint((user or interaction.user).id, remove, departed)
        await self.dispatcher.play(interaction, order, present=status.present_gms)

    async def _departed_gms(self, interaction: Interaction) -> frozenset[int]:
        record, ctx = await self.dispatcher.read(interaction, private=False)
        departed = set()
        for gm in [] if ctx.by_gm else record.party.gms:
            try:  # members are not cached, so Discord has to be asked
                await interaction.client.http.get_member(interaction.guild_id or 0, gm)
            except discord.NotFound:
                departed.add(gm)
        return frozenset(departed)

    @command(name="import")
    @describe(
        file="A D&D Beyond or Foundry character, a roster, house rules, or a saved party or world",
        player="For a GM: who plays the character",
    )
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment, player: discord.User | None = None
    ) -> None:
        """Read a file, and show what it holds before applying it."""
        await cog_of(interaction, Files).receive(interaction, file, _id(player))

    @command()
    @describe(what="The whole party or its world (GMs only), its roster as CSV, or its rules to edit")
    async def export(self, interaction: Interaction, what: Export | None = None) -> None:
        """Save the party, its world, its roster or its rules as a file."""
        await send_export(self.dispatcher, interaction, what)

    @command(name="disband")
    async def disband(self, interaction: Interaction) -> None:
        """Erase this party and its journal. You are asked to confirm."""
        await offer_to_disband(self.dispatcher, interaction)

    @command()
    @describe(
        order="The watches in turn, such as: Kara, Tam and Bo, Mira. Or: shared, or none",
        lookout="Whether the lookout rolls Perception, blind, or it is passive",
    )
    async def watch(
        self, interaction: Interaction, order: str | None = None, lookout: Lookout | None = None
    ) -> None:
        """Show the night's watches. A GM can set them."""
        if order or lookout:
            await self.dispatcher.play(interaction, SetWatches(order, lookout), present=present_watches)
        else:
            await self.dispatcher.show(interaction, watches_card, private=False)
