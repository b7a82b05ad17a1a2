"""Adding the route strip to a card that has already been sent."""

from discord import Interaction

from bot.cards.table import Table


async def add_strip(table: Table, interaction: Interaction) -> None:
    """Add the strip to the answer, if the party has a route."""
