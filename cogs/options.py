"""Option types that several commands share, with their autocomplete."""

from collections.abc import Iterable
from typing import Any, ClassVar, TypeAlias

from discord import Interaction
from discord.app_commands import Choice, Range, Transform, Transformer

from bot.delivery.dispatcher import Dispatcher
from bot.play.schedule.zones import suggest_zones
from bot.rules import bounds
from bot.rules.context import Context
from bot.rules.context.roster import played_by
from bot.rules.refusal import Refusal
from bot.rules.rulebook import Rulebook, rulebook
from bot.rules.state import PartySettings
from bot.rules.words import LONGEST_NAME

MOST_CHOICES = 25
WHO = "A name, several names, or all"


def offer(options: Iterable[str], typed: str) -> list[Choice[str]]:
    """Return the options that contain what has been typed, those that begin with it first."""
    typed = typed.strip().casefold()
    found = [option for option in options if typed in option.casefold()]
    found.sort(key=lambda option: not option.casefold().startswith(typed))
    return [Choice(name=option, value=option) for option in found[:MOST_CHOICES]]


def offer_last(options: Iterable[str], typed: str) -> list[Choice[str]]:
    """Complete the last item of a comma-separated list."""
    earlier, comma, last = typed.rpartition(",")
    start = f"{earlier}, " if comma else ""
    values = [f"{start}{choice.value}" for choice in offer(options, last)]
    return [Choice(name=value, value=value) for value in values if len(value) <= 100]


def dispatcher_of(interaction: Interaction) -> Dispatcher:
    """Return the bot's dispatcher, for an autocomplete, which belongs to no cog."""
    dispatcher: Dispatcher = interaction.client.dispatcher  # type: ignore[attr-defined]
    return dispatcher


class Suggested(Transformer):
    """Text with suggestions from the party. Discord lets anything through, so the rules check it."""

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(self, interaction: Interaction, value: Any, /) -> list[Choice[Any]]:
        try:
            record = await dispatcher_of(interaction).service.read(interaction.channel_id or 0)
        except Refusal:
            return self.choices_for(None, rulebook(PartySettings()), value)
        ctx = record.public().context(interaction.user.id)
        return self.choices_for(ctx, ctx.rules, value)

    def choices_for(self, ctx: Context | None, rules: Rulebook, typed: str) -> list[Choice[str]]:
        return offer(self.options(ctx, rules), typed)

    def options(self, ctx: Context | None, rules: Rulebook) -> Iterable[str]:
        raise NotImplementedError


class _Who(Suggested):
    def options(self, ctx: Context | None, rules: Rulebook) -> Iterable[str]:
        if ctx is None:
            return []
        members = ctx.journey.members if ctx.by_gm else played_by(ctx.party, ctx.user)
        names = [member.name for member in members]
        return ["all", *names] if len(names) > 1 else names


class _Mount(Suggested):
    def options(self, ctx: Context | None, rules: Rulebook) -> Iterable[str]:
        return ["any", "none", *(m.name for m in ctx.living.members if m.is_animal)] if ctx else []


class _FromTable(Suggested):
    table: ClassVar[str]
    extras: ClassVar[tuple[str, ...]] = ()

    def options(self, ctx: Context | None, rules: Rulebook) -> Iterable[str]:
        return [*getattr(rules.tables, self.table), *self.extras]


class _Terrain(_FromTable):
    table = "terrains"


class _Race(_FromTable):
    table = "races"


class _Climate(_FromTable):
    table, extras = "climates", ("by terrain",)


class _MapClimate(_FromTable):
    table = "climates"


class _RuleSet(_FromTable):
    table = "rule_sets"


class _Clock(Suggested):
    def options(self, ctx: Context | None, rules: Rulebook) -> Iterable[str]:
        return rules.clocks


class _Tags(Suggested):
    def choices_for(self, ctx: Context | None, rules: Rulebook, typed: str) -> list[Choice[str]]:
        return offer_last((tag.name for tag in rules.tags.values()), typed)


class _Zone(Suggested):
    async def autocomplete(self, interaction: Interaction, value: Any, /) -> list[Choice[Any]]:
        return [Choice(name=zone, value=zone) for zone in suggest_zones(value)]


Who: TypeAlias = Transform[str, _Who]
Mount: TypeAlias = Transform[str, _Mount]
Terrain: TypeAlias = Transform[str, _Terrain]
Race: TypeAlias = Transform[str, _Race]
Climate: TypeAlias = Transform[str, _Climate]
MapClimate: TypeAlias = Transform[str, _MapClimate]
RuleSet: TypeAlias = Transform[str, _RuleSet]
Clock: TypeAlias = Transform[str, _Clock]
Tags: TypeAlias = Transform[str, _Tags]
Zone: TypeAlias = Transform[str, _Zone]

Name: TypeAlias = Range[str, 1, LONGEST_NAME]
Score: TypeAlias = Range[int, bounds.SCORE.least, bounds.SCORE.most]
Points: TypeAlias = Range[int, bounds.HIT_POINTS.least, bounds.HIT_POINTS.most]
Level: TypeAlias = Range[int, bounds.LEVEL.least, bounds.LEVEL.most]
Bonus: TypeAlias = Range[int, bounds.BONUS.least, bounds.BONUS.most]
Speed: TypeAlias = Range[float, 1, bounds.SPEED.most]  # in metres, it may be under the least in feet
Face: TypeAlias = Range[int, bounds.FACE.least, bounds.FACE.most]
Total: TypeAlias = Range[int, bounds.TOTAL.least, bounds.TOTAL.most]
