"""/rules: the rule in force, with its table."""

from itertools import chain

from discord import Interaction
from discord.app_commands import Choice, command, describe

from bot.cards import controls
from bot.cards.handbook.pages import contents_card, topic_card
from bot.cards.handbook.topics import find_topic, other_words
from bot.cards.handbook.view import RulesView
from bot.delivery.reply import Reply
from bot.play.service import NoParty
from bot.rules.refusal import Refusal
from bot.rules.state import PartySettings
from cogs.base import BaseCog, handles
from cogs.options import offer


class Rules(BaseCog):
    @command()
    @describe(topic="Such as falling, thirst or hazards")
    async def rules(self, interaction: Interaction, topic: str | None = None) -> None:
        """Explain a rule as this party plays it."""
        await self._show(interaction, topic, 0, in_place=False)

    @rules.autocomplete("topic")
    async def suggest(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            settings = await self._settings(interaction)
        except Refusal:
            settings = None
        topics = other_words(RulesView(settings or PartySettings()))
        return offer(dict.fromkeys(chain(topics, *topics.values())) if typed.strip() else topics, typed)

    @handles(controls.rules)
    async def turn_to(self, interaction: Interaction, topic: str | None = None, page: int = 0) -> None:
        await self._show(interaction, topic, page, in_place=True)

    async def _show(self, interaction: Interaction, topic: str | None, page: int, in_place: bool) -> None:
        reply = Reply.to(interaction, in_place=in_place)
        own = await self._settings(interaction)
        settings = own or PartySettings()
        if topic:
            id = find_topic(topic, RulesView(settings))
            card = topic_card(settings, id, page, sought="" if topic.casefold() == id else topic)
        else:
            card = contents_card(settings, has_party=own is not None)
        await reply.send(card, private=True, in_place=in_place)

    async def _settings(self, interaction: Interaction) -> PartySettings | None:
        try:
            return (await self.dispatcher.service.read(interaction.channel_id or 0)).party.settings
        except NoParty:
            return None
