"""/map: the world's hex map, and the party's place on it."""

from typing import Literal, TypeAlias

from discord import Attachment, Interaction, app_commands
from discord.app_commands import Range, command, describe
from discord.ext.commands import GroupCog

from bot.rules.hexes import Site
from bot.rules.hexes.hex_map import LEAST_MILES, LONGEST_NOTE, MOST_MILES
from bot.rules.hexes.painting import Brush
from bot.rules.orders.courses import MoveParty
from bot.rules.refusal import Refusal
from bot.rules.units import KM_PER_MILE
from cogs.base import BaseCog, cog_of
from cogs.courses import Destination, show_map
from cogs.map_making import MapMaking
from cogs.map_painting import MapPainting
from cogs.options import MapClimate, Name, Terrain

Miles: TypeAlias = Range[float, LEAST_MILES, float(MOST_MILES)]
Kilometres: TypeAlias = Range[float, 0.2, 800.0]  # within the limits on miles
Note: TypeAlias = Range[str, 1, LONGEST_NOTE]
MILES = "How many miles across a hex is. By default, 6"
KM = "How many kilometres across a hex is, instead of miles"


def _in_miles(miles: float | None, km: float | None) -> float | None:
    if miles and km:
        raise Refusal("Give miles or km, not both.")
    return km / KM_PER_MILE if km else miles


@app_commands.guild_only()
class MapCommands(BaseCog, GroupCog, group_name="map", group_description="The hex map"):
    @command()
    @describe(
        secret="For a GM, privately: everything, with where the party truly is",
        whole="All of it, instead of the hexes around the party",
    )
    async def show(self, interaction: Interaction, secret: bool = False, whole: bool = False) -> None:
        """See what the party knows of the land."""
        await show_map(self.dispatcher, interaction, secret=secret, whole=whole, private=secret)

    @command()
    @describe(to="A hex or a place. Leave it out to tell a lost party where it is")
    async def move(self, interaction: Interaction, to: Destination | None = None) -> None:
        """Put the party in another hex at once, or set it right."""
        await self.dispatcher.play(interaction, MoveParty(to))

    @command()
    @describe(
        miles=MILES,
        climate="It decides the terrain, and becomes the party's",
        blank="Only plains, to paint on",
        km=KM,
    )
    async def create(
        self,
        interaction: Interaction,
        miles: Miles | None = None,
        climate: MapClimate | None = None,
        blank: bool = False,
        km: Kilometres | None = None,
    ) -> None:
        """Make up a land, with a coast, ranges, rivers, roads and places."""
        await cog_of(interaction, MapMaking).create(interaction, _in_miles(miles, km), climate, blank)

    @command(name="import")
    @describe(
        file="From Text Mapper or Worldographer, or a CSV of hex, terrain, name and note",
        miles=MILES,
        start="The hex or place where the party begins",
        reveal="Let players see all the land and its names",
        km=KM,
    )
    async def import_(
        self,
        interaction: Interaction,
        file: Attachment,
        miles: Miles | None = None,
        start: Name | None = None,
        reveal: bool = False,
        km: Kilometres | None = None,
    ) -> None:
        """Bring a map from a file. You see it before it applies."""
        await cog_of(interaction, MapMaking).receive(interaction, file, _in_miles(miles, km), start, reveal)

    @command()
    @describe(
        at="0712, a place, here, all, a line 0712-0716, a block 0101:0505, or 0712+2 for all around it",
        terrain="What the ground is",
        name="Players learn it by going there. none removes it",
        note="A secret for GMs, given when the party arrives. none removes it",
        water="Whether there is water to drink, whatever the terrain",
        reveal="Whether every party knows it without going there",
        road="Lay a road along the hexes, or remove it",
        river="Lay a river that flows along the hexes in their order, or remove it",
        site="A symbol for what stands there",
    )
    async def hex(
        self,
        interaction: Interaction,
        at: str,
        terrain: Terrain | None = None,
        name: Name | None = None,
        note: Note | None = None,
        water: bool | None = None,
        reveal: bool | None = None,
        road: bool | None = None,
        river: bool | None = None,
        site: Literal[Site, "none"] | None = None,
    ) -> None:
        """See, paint, name, annotate or reveal hexes, privately."""
        painting = cog_of(interaction, MapPainting)
        await painting.paint(interaction, at, Brush(terrain, name, note, water, reveal, road, river, site))

    @command()
    async def remove(self, interaction: Interaction) -> None:
        """Take the map away, and go back to typed routes. It asks first."""
        await cog_of(interaction, MapMaking).offer_to_remove(interaction)
