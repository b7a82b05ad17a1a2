"""/map: the world's hex map, and the party's place on it."""

from discord import Interaction, app_commands
from discord.app_commands import command, describe
from discord.ext.commands import GroupCog

from bot.rules.orders.courses import MoveParty
from cogs.base import BaseCog
from cogs.courses import Destination, show_map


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
