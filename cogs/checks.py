"""/check, and the buttons that answer what the clock is waiting for."""

from discord import Interaction, app_commands
from discord.app_commands import command, describe

from bot.cards import controls
from bot.cards.card import Option
from bot.cards.form import MOST_FIELDS, Field, Form, MenuField, NumberField
from bot.cards.words.challenges import title
from bot.delivery.forms import answers
from bot.play.call import Pressed
from bot.rules.numbers import whole_number
from bot.rules.orders.answers import GiveRuling, Roll, RollForRest, open_checks, takes_a_total
from cogs.base import BaseCog, handles
from cogs.options import Face, Total, Who

MEANING = MenuField(
    "meaning",
    "That number is",
    hint="For a natural 1 or 20, enter the die alone",
    options=(
        Option("The die alone", "die", "I add all the modifiers"),
        Option("A total with my bonus", "total", "From Avrae or a sheet. I add only what the journey does"),
    ),
).holding("die")


def _asked(stamp: int, open_card: int) -> Pressed:
    return Pressed("asked", stamp, open_card)


class Checks(BaseCog):
    @command()
    @app_commands.guild_only()
    @describe(
        die="The face of a d20 that you rolled yourself",
        total="What Avrae or your sheet rolled, with your bonus. For a natural 1 or 20, give die too",
        who="A GM can roll for a name, or all",
    )
    async def check(
        self,
        interaction: Interaction,
        die: Face | None = None,
        total: Total | None = None,
        who: Who | None = None,
    ) -> None:
        """Roll your open check."""
        faces, totals = (() if number is None else (number,) for number in (die, total))
        await self.dispatcher.play(interaction, Roll(faces, who, totals))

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
        checks = open_checks(ctx)[: MOST_FIELDS - 1]
        fields: list[Field[object]] = [
            NumberField(
                f"die{at}", f"{ctx.journey.member(check.member).name} rolled", hint=title(check.challenge)
            )
            for at, check in enumerate(checks)
        ]
        if all(map(takes_a_total, checks)):
            fields.append(MEANING)
        await self.dispatcher.ask(
            interaction, Form("What did you roll?", controls.dice(stamp, open_card), fields)
        )

    @handles(controls.dice)
    async def take_dice(self, interaction: Interaction, stamp: int, open_card: int) -> None:
        given = answers(interaction)
        typed = [text for id, text in sorted(given.texts().items()) if id != MEANING.id]
        if given[MEANING] == "total":
            roll = Roll(totals=tuple(whole_number(text, "The total", signed=True) for text in typed))
        else:
            roll = Roll(tuple(whole_number(text, "The die") for text in typed))
        await self.dispatcher.play(interaction, roll, _asked(stamp, open_card))

    @handles(controls.ruling)
    async def give_ruling(
        self, interaction: Interaction, stamp: int, open_card: int, kind: str, choice: str, member: int
    ) -> None:
        await self.dispatcher.play(interaction, GiveRuling(kind, choice, member), _asked(stamp, open_card))
