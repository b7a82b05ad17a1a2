"""/calendar: the date, and the world's calendar."""

from typing import TypeAlias

from discord import Attachment, Interaction, app_commands
from discord.app_commands import Transform, command, describe

from bot.cards import controls
from bot.cards.world import calendar as cards
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.forms import answers
from bot.delivery.pending import Pending
from bot.delivery.reply import Reply
from bot.delivery.uploads import read_attachment
from bot.files.calendars import read_calendar_file
from bot.rules.calendars import Calendar
from bot.rules.calendars.known import KNOWN
from bot.rules.calendars.typed import read_calendar
from bot.rules.context import Context
from bot.rules.orders.calendar import SetCalendar, SetDate, in_the_present_season, on_date
from bot.rules.refusal import Refusal
from bot.rules.rulebook import Rulebook
from bot.rules.words import folded
from cogs.base import BaseCog, handles
from cogs.options import Suggested

OFF = ("off", "none", "no", "remove", "clear")


class _Kind(Suggested):
    def options(self, ctx: Context | None, rules: Rulebook) -> list[str]:
        return [*KNOWN, OFF[0]]


Kind: TypeAlias = Transform[str, _Kind]


class CalendarCommands(BaseCog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        self._pending: Pending[SetCalendar] = Pending()

    @command()
    @app_commands.guild_only()
    @describe(
        kind="Gregorian, Harptos, off, or months such as: Frost 30, Thaw 30, Sunfeast 1",
        date="Today's date, such as 14 Mirtul 1492",
        file="From Simple Calendar, Calendarium or fantasy-calendar.com",
    )
    async def calendar(
        self,
        interaction: Interaction,
        kind: Kind | None = None,
        date: str | None = None,
        file: Attachment | None = None,
    ) -> None:
        """Show the date, the daylight and the moon. A GM can set the calendar."""
        await self._set_or_show(interaction, kind, date, file)

    @handles(controls.known_calendar)
    async def choose(self, interaction: Interaction, name: str) -> None:
        await self._set_or_show(interaction, name, None, None)

    @handles(controls.ask_calendar)
    async def ask(self, interaction: Interaction) -> None:
        await self.dispatcher.read_as_gm(interaction, SetCalendar.label)
        await self.dispatcher.ask(interaction, cards.FORM)

    @handles(controls.calendar_form)
    async def answer(self, interaction: Interaction) -> None:
        given = answers(interaction)
        await self._set_or_show(
            interaction, given[cards.KIND] or None, given[cards.DATE] or None, given.file(cards.FILE)
        )

    async def _set_or_show(
        self, interaction: Interaction, kind: str | None, date: str | None, file: Attachment | None
    ) -> None:
        if kind or file:
            await self._set(interaction, kind, date, file)
        elif date:
            await self.dispatcher.play(interaction, SetDate(date), present=cards.present_date)
        else:
            await self.dispatcher.show(interaction, cards.today, private=False)

    async def _set(
        self, interaction: Interaction, kind: str | None, date: str | None, file: Attachment | None
    ) -> None:
        record, ctx = await self.dispatcher.read_as_gm(interaction, SetCalendar.label)
        calendar: Calendar | None = None
        left_out: list[str] = []
        if kind and file:
            raise Refusal("Give either a kind of calendar or a file, not both.")
        if file:
            found = await read_attachment(self.dispatcher, interaction, file, read_calendar_file)
            calendar, left_out = on_date(found.calendar, date), found.left_out
        elif kind and folded(kind) not in OFF:
            calendar = on_date(in_the_present_season(read_calendar(kind), ctx), date)
        elif ctx.world.calendar is None:
            raise Refusal("This party has no calendar to remove.")
        order = SetCalendar(calendar)
        if file or ctx.world.calendar:
            ticket = self._pending.hold(interaction, order)
            await Reply.to(interaction).send(
                cards.preview(record, ctx, calendar, left_out, ticket), private=True
            )
        else:
            await self.dispatcher.play(interaction, order, present=cards.present_date)

    @handles(controls.calendar_yes)
    async def confirm(self, interaction: Interaction, ticket: str) -> None:
        with self._pending.claim(interaction, ticket) as order:
            await self.dispatcher.play(interaction, order, present=cards.present_date)

    @handles(controls.calendar_no)
    async def cancel(self, interaction: Interaction, ticket: str) -> None:
        await self._pending.cancel(interaction, ticket)
