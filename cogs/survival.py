"""/survival: falls, scenes, foraging, supplies and health."""

from functools import partial
from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range, command, describe
from discord.ext.commands import GroupCog

from bot.cards import controls
from bot.cards.journey import foraging
from bot.cards.journey.spells import spells_card
from bot.cards.journey.supplies import supplies_card
from bot.play.call import Pressed
from bot.rules.bounds import MOST_DAYS, MOST_EXHAUSTION, MOST_SPELL_LEVEL, MOST_SUPPLIES
from bot.rules.orders.health import Heal, RecordDamage, SetCondition
from bot.rules.orders.scenes import Rescue, StartScene, Wait
from bot.rules.orders.spells import Cast, RuleOnSpell, StopCasting
from bot.rules.orders.survival import Fall, Forage, SetSupplies
from bot.rules.refusal import Refusal
from bot.rules.survival.foraging import Method
from bot.rules.units import METRIC
from cogs.aids import Spell
from cogs.base import BaseCog, handles
from cogs.options import WHO, Clock, Face, Points, Who

RATIONS = {"full": 100, "three-quarters": 75, "half": 50, "quarter": 25}
Amount = Range[float, -MOST_SUPPLIES, MOST_SUPPLIES]


@app_commands.guild_only()
class Survival(BaseCog, GroupCog, group_name="survival", group_description="Perils, supplies and health"):
    @command()
    @describe(feet="How far", who=WHO, metres="How far, instead of feet")
    async def fall(
        self,
        interaction: Interaction,
        feet: Range[int, 1, 10_000] | None = None,
        who: Who | None = None,
        metres: Range[float, 1, 3000] | None = None,
    ) -> None:
        """Roll the damage for a fall."""
        if (feet is None) == (metres is None):
            raise Refusal("Give the height of the fall in either feet or metres.")
        await self.dispatcher.play(interaction, Fall(feet or round(METRIC.length.read(metres or 0)), who))

    @command()
    @describe(who=WHO)
    async def drown(self, interaction: Interaction, who: Who | None = None) -> None:
        """Start a scene under water, run round by round."""
        await self.dispatcher.play(interaction, StartScene("under-water", who))

    @command()
    @describe(who=WHO)
    async def suffocate(self, interaction: Interaction, who: Who | None = None) -> None:
        """Start a scene without air: gas, smoke or burial."""
        await self.dispatcher.play(interaction, StartScene("no-air", who))

    @command()
    @describe(temperature="Of the water, in °F, or °C in a metric party", who=WHO)
    async def immerse(
        self, interaction: Interaction, temperature: Range[int, -10, 120], who: Who | None = None
    ) -> None:
        """Start a scene in cold water."""
        await self.dispatcher.play(interaction, StartScene("cold-water", who, temperature))

    @command()
    @describe(rounds="Instead of until the next check", minutes="Instead of until the next check")
    async def wait(
        self,
        interaction: Interaction,
        rounds: Range[int, 1, 1000] | None = None,
        minutes: Range[int, 1, 1440] | None = None,
    ) -> None:
        """Let a scene run on."""
        await self.dispatcher.play(interaction, Wait(rounds, minutes))

    @command()
    @describe(who="Everyone, unless you name some")
    async def rescue(self, interaction: Interaction, who: Who | None = None) -> None:
        """End a scene."""
        await self.dispatcher.play(interaction, Rescue(who))

    @command()
    @describe(method="What to look for", who=WHO, die="The face of a d20 that you rolled yourself")
    async def forage(
        self, interaction: Interaction, method: Method, who: Who | None = None, die: Face | None = None
    ) -> None:
        """Hunt, gather or find water. You see the risk before you roll."""
        if die is None:
            await self.dispatcher.show(interaction, partial(foraging.risks, method=method, who=who))
        else:
            await self.dispatcher.play(interaction, Forage(method, who, die))

    @command()
    @describe(
        spell="Such as goodberry or tiny hut",
        level="The slot's level, if higher than the spell's",
        daily="True casts it each day too. False stops that",
        who="The caster",
    )
    async def cast(
        self,
        interaction: Interaction,
        spell: Spell,
        level: Range[int, 1, MOST_SPELL_LEVEL] | None = None,
        daily: bool | None = None,
        who: Who | None = None,
    ) -> None:
        """Cast a spell for food, water or shelter, once or daily."""
        await self.dispatcher.play(interaction, Cast(spell, level, daily, who))

    @command()
    @describe(
        stop="A daily spell to stop",
        forbid="For a GM: a spell to forbid",
        allow="For a GM: one to allow again",
    )
    async def spells(
        self,
        interaction: Interaction,
        stop: Spell | None = None,
        forbid: Spell | None = None,
        allow: Spell | None = None,
    ) -> None:
        """See the spells, stop a daily one, or forbid one."""
        if sum(option is not None for option in (stop, forbid, allow)) > 1:
            raise Refusal("Give only one of stop, forbid and allow.")
        if stop:
            await self.dispatcher.play(interaction, StopCasting(stop))
        elif spell := forbid or allow:
            await self.dispatcher.play(interaction, RuleOnSpell(spell, forbid is not None))
        else:
            await self.dispatcher.show(interaction, spells_card)

    @handles(controls.forage)
    async def weigh_foraging(self, interaction: Interaction) -> None:
        await self.dispatcher.show(interaction, foraging.risks)

    @handles(controls.foraging)
    async def go_foraging(self, interaction: Interaction, stamp: int, method: Method, who: str) -> None:
        await self.dispatcher.play(interaction, Forage(method, who or None), Pressed("moved", stamp))

    @command()
    @describe(
        food="Pounds, or kilograms in a metric party",
        water="Gallons, or litres in a metric party",
        rations="How much everyone is served",
        of="Which pool the rations are for",
        add="Add the amounts to the pools, instead of setting them",
        days="Instead of amounts: enough of both for so many days",
    )
    async def supplies(
        self,
        interaction: Interaction,
        food: Amount | None = None,
        water: Amount | None = None,
        rations: Literal["full", "three-quarters", "half", "quarter"] | None = None,
        of: Literal["both", "food", "water"] = "both",
        add: bool = False,
        days: Range[int, 1, MOST_DAYS] | None = None,
    ) -> None:
        """See the food and water, or set them."""
        if food is None and water is None and rations is None and days is None:
            await self.dispatcher.show(interaction, supplies_card, private=False)
            return
        ration = RATIONS.get(rations or "")
        order = SetSupplies(
            food, water, add, None if of == "water" else ration, None if of == "food" else ration, days
        )
        await self.dispatcher.play(interaction, order)

    @command()
    @describe(amount="Hit points", who=WHO, subdual="Subdual instead of ordinary damage")
    async def damage(
        self, interaction: Interaction, amount: Points, who: Who | None = None, subdual: bool = False
    ) -> None:
        """Record damage taken outside the bot."""
        await self.dispatcher.play(interaction, RecordDamage(amount, who, subdual))

    @command()
    @describe(amount="Hit points", who=WHO)
    async def heal(self, interaction: Interaction, amount: Points, who: Who | None = None) -> None:
        """Record healing. It does not touch the damage of hunger or thirst."""
        await self.dispatcher.play(interaction, Heal(amount, who))

    @command()
    @describe(
        who=WHO,
        exhaustion="The level, under the 5e rule sets",
        fatigue="Fatigue points",
        sick="Sick for a day, or well",
        subdual="Subdual damage in all, or from the clock that you name",
        clock="The ordeal that hours or subdual is for",
        hours="How long the clock has run",
        dead="Dead, or alive again",
    )
    async def condition(
        self,
        interaction: Interaction,
        who: Who | None = None,
        exhaustion: Range[int, 0, MOST_EXHAUSTION] | None = None,
        fatigue: Range[int, 0, 99] | None = None,
        sick: bool | None = None,
        subdual: Range[int, 0, 9999] | None = None,
        clock: Clock | None = None,
        hours: Range[float, 0, 8760] | None = None,
        dead: bool | None = None,
    ) -> None:
        """Override a track or a clock."""
        await self.dispatcher.play(
            interaction, SetCondition(who, fatigue, sick, subdual, clock, hours, dead, exhaustion)
        )
