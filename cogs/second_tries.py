"""The controls on a refusal that try again."""

from discord import Interaction

from bot.cards import controls
from cogs.base import BaseCog, handles


class TryAgain(BaseCog):
    @handles(controls.reopen)
    async def reopen(self, interaction: Interaction, ticket: str) -> None:
        await self.dispatcher.ask(interaction, self.dispatcher.second_tries.refused_form(interaction, ticket))
