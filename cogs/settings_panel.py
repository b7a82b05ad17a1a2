"""The menus of the settings panel, and the other controls that change the rule set."""

from discord import Interaction

from bot.cards import controls
from bot.cards.form import Form, TextField
from bot.cards.journey.travel import present_briefly
from bot.cards.setup.settings_panel import panel, setting_page, values_offered
from bot.cards.setup.welcome import welcome
from bot.delivery.dispatcher import Draw
from bot.delivery.forms import answers
from bot.delivery.reply import Reply
from bot.rules.orders.settings import Configure, changeable
from bot.rules.refusal import Refusal
from cogs.base import BaseCog, handles, handles_menu

NAME = TextField("name", "What is the party called?")


class SettingsPanel(BaseCog):
    @handles(controls.settings)
    async def show_panel(self, interaction: Interaction) -> None:
        await self.dispatcher.show(interaction, panel, in_place=_is_private(interaction))

    @handles(controls.setting)
    async def show_setting(self, interaction: Interaction, key: str) -> None:
        record, ctx = await self.dispatcher.read_as_gm(interaction, Configure.label, in_place=True)
        _require_known(key)
        await self.dispatcher.answer(interaction, record, setting_page(record, ctx, key), in_place=True)

    @handles_menu(controls.set_)
    async def change(self, interaction: Interaction, chosen: list[str], key: str) -> None:
        await self._set(interaction, key, chosen[0], panel)

    @handles_menu(controls.rule_set)
    async def choose_rules(self, interaction: Interaction, chosen: list[str]) -> None:
        await self._set(interaction, "rule_set", chosen[0], welcome)

    @handles(controls.switch_rules)
    async def switch_rules(self, interaction: Interaction, rule_set: str) -> None:
        await self.dispatcher.play(interaction, Configure({"rule_set": rule_set}, confirmed=True))

    async def _set(self, interaction: Interaction, key: str, chosen: str, draw: Draw) -> None:
        _, ctx = await self.dispatcher.read_as_gm(interaction, Configure.label, in_place=True)
        _require_known(key)
        values = {str(value): value for value in values_offered(ctx, key)}
        try:
            if chosen not in values:
                raise Refusal("That is no longer on offer.")
            await self._configure(interaction, Configure.of(ctx, key, values[chosen]), draw)
        except Refusal:  # the menu would go on showing the refused choice
            await self.dispatcher.redraw(interaction, draw)
            raise

    async def _configure(self, interaction: Interaction, order: Configure, draw: Draw) -> None:
        """Bring the card on which a change was made up to date, and then tell the table of it."""
        Reply.to(interaction, in_place=True)
        await self.dispatcher.play(interaction, order, present=present_briefly, redraw=draw)

    @handles(controls.rename)
    async def ask_for_name(self, interaction: Interaction) -> None:
        record, _ = await self.dispatcher.read_as_gm(interaction, Configure.label)
        form = Form("Name the party", controls.renamed(), [NAME.holding(record.party.name)])
        await self.dispatcher.ask(interaction, form)

    @handles(controls.renamed)
    async def rename(self, interaction: Interaction) -> None:
        await self._configure(interaction, Configure(name=answers(interaction)[NAME]), panel)


def _is_private(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


def _require_known(key: str) -> None:
    if key not in changeable():
        raise Refusal("That setting is from another version of Hardtack. Use /party settings.")
