"""/help and /privacy, which work anywhere."""

from discord import Interaction
from discord.app_commands import command

from bot.cards import controls
from bot.cards import privacy as cards
from bot.cards.help import FIRST, help_page
from bot.cards.journey.notes import notes_file
from bot.delivery.reply import Reply
from bot.play import privacy
from cogs.base import BaseCog, cog_of, handles
from cogs.odds import Odds


class Help(BaseCog):
    @command()
    async def help(self, interaction: Interaction) -> None:
        """A short guide to Hardtack."""
        await Reply.to(interaction).send(help_page(FIRST), private=True)

    @handles(controls.help_)
    async def turn_to(self, interaction: Interaction, topic: str) -> None:
        await Reply.to(interaction, in_place=True).send(help_page(topic), private=True, in_place=True)

    @command(name="privacy")
    async def show_data(self, interaction: Interaction) -> None:
        """See or erase what Hardtack holds about you."""
        reply = Reply.to(interaction)
        held = await privacy.holdings(self.dispatcher.service.store, interaction.user.id)
        if notes := notes_file(held, interaction.filesize_limit):
            await reply.send_file(cards.holdings(held), "notes.txt", notes)
        else:
            await reply.send(cards.holdings(held), private=True)

    @handles(controls.erase)
    async def erase(self, interaction: Interaction) -> None:
        reply = Reply.to(interaction, in_place=True)
        found = await privacy.erase(self.dispatcher.service.store, interaction.user.id, cards.redraw)
        cog_of(interaction, Odds).kept.forget(found)  # its details name each member
        await reply.send(cards.erased(found), private=True, in_place=True)
