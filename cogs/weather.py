"""/weather: what it is, what it will be, and the GM's say over it."""

from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range, choices, command, describe
from discord.ext.commands import GroupCog

from bot.cards.journey import travel
from bot.cards.journey import weather as cards
from bot.rules.bounds import MOST_DAYS
from bot.rules.context.weather import SEASONS
from bot.rules.orders.weather import PinWeather, SetClimate
from bot.rules.state import Sky
from cogs.base import BaseCog
from cogs.options import Climate


@app_commands.guild_only()
class WeatherCommands(BaseCog, GroupCog, group_name="weather", group_description="The weather"):
    @command()
    async def now(self, interaction: Interaction) -> None:
        """Show the weather where the party stands."""
        await self.dispatcher.show(interaction, cards.now, private=False)

    @command()
    @describe(days="How far ahead. Players see three days at most")
    async def forecast(self, interaction: Interaction, days: Range[int, 1, 14] = 7) -> None:
        """See the days ahead: the truth for a GM, an uncertain outlook for players."""
        record, ctx = await self.dispatcher.read(interaction, secrets=True)
        draw = cards.true_forecast if ctx.by_gm else cards.outlook
        await self.dispatcher.answer(interaction, record, draw(record, ctx, days))

    @command(name="set")
    @describe(
        temperature="For the whole day, in °F, or °C in a metric party",
        wind="As it meets the party",
        day="The journey's day, or a date. Today, unless you say",
        sky="A storm brings storm wind, and snow brings the cold",
        days="How many days it lasts",
        clear="Leave those days to nature again",
    )
    async def pin(
        self,
        interaction: Interaction,
        temperature: Range[int, -150, 250] | None = None,
        wind: Literal["calm", "tailwind", "headwind", "crosswind", "storm"] | None = None,
        day: Range[str, 1, 100] | None = None,
        sky: Sky | None = None,
        days: Range[int, 1, MOST_DAYS] = 1,
        clear: bool = False,
    ) -> None:
        """Set today's weather or pin a later day's, in secret."""
        await self.dispatcher.play(
            interaction, PinWeather(temperature, wind, sky, day, days, clear), present=travel.present_briefly
        )

    @command()
    @describe(
        climate="Until you set one, the first desert, jungle or arctic on the way settles it",
        season="The season today",
    )
    @choices(season=[Choice(name=season, value=season) for season in SEASONS])
    async def climate(
        self, interaction: Interaction, climate: Climate | None = None, season: str | None = None
    ) -> None:
        """Set the climate and the season."""
        await self.dispatcher.play(interaction, SetClimate(climate, season))
