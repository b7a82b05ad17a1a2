"""/encounter, and the buttons of the GM's private card."""

from functools import partial

from discord import Attachment, Interaction, app_commands
from discord.app_commands import Range, command, describe
from discord.ext.commands import GroupCog

from bot.cards import controls
from bot.cards.journey import encounters as cards
from bot.cards.journey.travel import present_briefly
from bot.delivery.calls import call_of
from bot.rules.forecast.preview import MOST_DAYS_PREVIEWED
from bot.rules.orders.encounters import (
    RerollEncounter,
    RevealEncounter,
    RollEncounter,
    SetChecks,
    SkipEncounter,
    encounter_in_hand,
)
from bot.rules.state.encounters import When
from cogs.base import BaseCog, cog_of, handles
from cogs.encounter_tables import EncounterTables, Place, TableName
from cogs.world_parts import look_in


@app_commands.guild_only()
class Encounters(BaseCog, GroupCog, group_name="encounter", group_description="Random encounters, for GMs"):
    @command()
    @describe(
        file="Text, Markdown, CSV, xlsx, or Foundry or 5etools JSON. With none, a form takes pasted lines",
        terrain="Where it is rolled. If you leave it, the table's name decides",
        when="By day, at night, or always",
        show="A table to see, move or remove, or all",
    )
    async def table(
        self,
        interaction: Interaction,
        file: Attachment | None = None,
        terrain: Place | None = None,
        when: When | None = None,
        show: TableName | None = None,
    ) -> None:
        """Add, show or remove an encounter table."""
        tables = cog_of(interaction, EncounterTables)
        await tables.open(interaction, file, terrain, when, show)

    @command()
    @describe(
        chance="Such as 16+ (on a d20), 1 in 6 or 25%. Or: off",
        times="At first morning, afternoon, night. Also dawn, day, noon, dusk, evening, midnight",
    )
    async def checks(
        self, interaction: Interaction, chance: Range[str, 1, 100], times: Range[str, 1, 200] | None = None
    ) -> None:
        """Check for encounters every day and night, on the march and in camp."""
        await self.dispatcher.play(interaction, SetChecks(chance, times), present=present_briefly)

    @command()
    async def roll(self, interaction: Interaction) -> None:
        """Roll the table for here and now, privately."""
        await self.dispatcher.play(interaction, RollEncounter(), present=cards.present_encounter)

    @command()
    @describe(days="How far ahead, counting today")
    async def preview(self, interaction: Interaction, days: Range[int, 1, MOST_DAYS_PREVIEWED] = 7) -> None:
        """See the coming days' weather and encounters, privately."""
        await self.look_ahead(interaction, days)

    @handles(controls.encounters_ahead)
    async def look_ahead(self, interaction: Interaction, days: int, page: int | None = None) -> None:
        dispatcher, call, turned = self.dispatcher, call_of(interaction), page is not None
        record, _ = await dispatcher.read_as_gm(interaction, "preview the days ahead", in_place=turned)
        job = partial(cards.preview, record, interaction.user.id, min(days, MOST_DAYS_PREVIEWED), page or 0)
        card = await look_in(dispatcher.workers.odds, dispatcher.service, call, record, job)
        await dispatcher.answer(interaction, record, card, in_place=turned)

    @handles(controls.encounter)
    async def see(self, interaction: Interaction) -> None:
        record, ctx = await self.dispatcher.read_as_gm(interaction, "see what stirs")
        await self.dispatcher.answer(interaction, record, cards.encounter_card(ctx, encounter_in_hand(ctx)))

    @handles(controls.reveal)
    async def reveal(self, interaction: Interaction, id: int) -> None:
        await self.dispatcher.play(interaction, RevealEncounter(id))

    @handles(controls.encounter_again)
    async def reroll(self, interaction: Interaction, id: int) -> None:
        await self.dispatcher.play(interaction, RerollEncounter(id), present=cards.present_encounter)

    @handles(controls.encounter_skip)
    async def skip(self, interaction: Interaction, id: int) -> None:
        await self.dispatcher.play(interaction, SkipEncounter(id))
