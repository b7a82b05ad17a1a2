"""/check, and the buttons that answer what the clock is waiting for."""

from discord import Interaction, app_commands
from discord.app_commands import command, describe

from bot.cards import controls
from bot.cards.challenges import title
from bot.cards.form import MOST_FIELDS, Form, NumberField
from bot.delivery.forms import answers
from bot.play.call import Pressed
from bot.rules.numbers import whole_number
from bot.rules.orders.answers import GiveRuling, Roll, RollForRest, open_checks
from cogs.base import BaseCog, handles
from cogs.options import Face, Who


def _asked(stamp: int, open_card: int) -> Pressed:
    return Pressed("asked", stamp, open_card)


class Checks(BaseCog):
    @command()
    @app_commands.guild_only()
    @describe(die="The face of a d20 that you rolled yourself", who="A GM can roll for a name, or all")
    async def check(self, interaction: Interaction, die: Face | None = None, who: Who | None = None) -> None:
        """Roll your open check."""
        await self.dispatcher.play(interaction, Roll(() if die is None else (die,), who))

    @handles(controls.roll)
    async def roll(self, interaction: Interaction, stamp: int, open_card: int) -> None:
        await self.dispatcher.play(interaction, Roll(), _asked(stamp, open_card))

    @handles(controls.rest)
    async def roll_for_rest(self, interaction: Interaction, stamp: int, open_card: int) -> None:
        await self.dispatcher.play(interaction, RollForRest(), _asked(stamp, open_card))

    @handles(controls.own)
    async def ask_for_dice(self, interaction: Interaction, stamp: int, open_card: int) -> None:
        record, ctx = await self.dispatcher.read(interaction)
        _asked(stamp, open_card).require_current(record)
        fields = [
            NumberField(
                f"die{at}",
                f"d20 for {ctx.journey.member(check.member).name}",
                hint=title(check.challenge),
            )
            for at, check in enumerate(open_checks(ctx)[:MOST_FIELDS])
        ]
        await self.dispatcher.ask(
            interaction, Form("What did the die show?", controls.dice(stamp, open_card), fields)
        )

    @handles(controls.dice)
    async def take_dice(self, interaction: Interaction, stamp: int, open_card: int) -> None:
        faces = tuple(
            whole_number(typed, "The die") for _, typed in sorted(answers(interaction).texts().items())
        )
        await self.dispatcher.play(interaction, Roll(faces), _asked(stamp, open_card))

    @handles(controls.ruling)
    async def give_ruling(
        self, interaction: Interaction, stamp: int, open_card: int, kind: str, choice: str, member: int
    ) -> None:
        await self.dispatcher.play(interaction, GiveRuling(kind, choice, member), _asked(stamp, open_card))
