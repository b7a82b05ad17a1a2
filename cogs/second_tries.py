"""The controls on a refusal that try again."""

from discord import Interaction

from bot.cards import controls
from cogs.base import BaseCog, handles, handles_menu


class TryAgain(BaseCog):
    @handles(controls.reopen)
    async def reopen(self, interaction: Interaction, ticket: str) -> None:
        await self.dispatcher.ask(interaction, self.dispatcher.second_tries.refused_form(interaction, ticket))

    @handles_menu(controls.guess)
    async def guess(self, interaction: Interaction, chosen: list[str], ticket: str) -> None:
        attempt = self.dispatcher.second_tries.take_guess(interaction, ticket, int(chosen[0]))
        await self.dispatcher.try_again(interaction, attempt)

    @handles(controls.go_ahead)
    async def go_ahead(self, interaction: Interaction, ticket: str) -> None:
        attempt = self.dispatcher.second_tries.take_confirmed(interaction, ticket)
        await self.dispatcher.try_again(interaction, attempt)
