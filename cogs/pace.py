"""The buttons for a pace, and for a change of rule set that had to be confirmed."""

from discord import Interaction

from bot.cards import controls
from bot.play.call import Pressed
from bot.rules.facts import PaceName
from bot.rules.orders.pace import Gallop, SetPace
from bot.rules.orders.settings import Configure
from cogs.base import BaseCog, handles


class PaceButtons(BaseCog):
    @handles(controls.pace)
    async def set_pace(self, interaction: Interaction, stamp: int, pace: PaceName) -> None:
        await self.dispatcher.play(interaction, SetPace(pace), Pressed("moved", stamp))

    @handles(controls.gallop)
    async def gallop(self, interaction: Interaction, stamp: int) -> None:
        await self.dispatcher.play(interaction, Gallop(), Pressed("moved", stamp))

    @handles(controls.switch_rules)
    async def switch_rules(self, interaction: Interaction, rule_set: str) -> None:
        await self.dispatcher.play(interaction, Configure({"rule_set": rule_set}, confirmed=True))
