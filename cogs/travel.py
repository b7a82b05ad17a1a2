"""/travel: moving the party, by hand or on a schedule."""

from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range, command, describe
from discord.ext.commands import GroupCog

from bot.cards.journey.notes import present_note
from bot.cards.journey.route import present_course, present_route
from bot.cards.journey.schedule import present_schedule, schedule_card
from bot.play.events import Step
from bot.play.notes import LONGEST_NOTE, WriteNote, WriteSecretNote
from bot.play.schedule.actions import ClearSchedule, Pause, Resume, SetSchedule
from bot.play.undo import Undo
from bot.rules.bounds import MOST_DAYS
from bot.rules.facts import Edge
from bot.rules.orders.answers import Grant
from bot.rules.orders.courses import SetCourse
from bot.rules.orders.hazards import DismissHazard, ForceHazard
from bot.rules.orders.pace import Gallop, SetPace
from bot.rules.orders.travel import Advance, Camp, Hustle, Push, SetRoute, SetTerrain
from bot.rules.state import Shelter, Until
from cogs.base import BaseCog
from cogs.courses import Destination
from cogs.journal import View, show_journal
from cogs.odds import show_odds
from cogs.options import Bonus, Terrain, Who, Zone
from cogs.route import show_route


@app_commands.guild_only()
class Travel(BaseCog, GroupCog, group_name="travel", group_description="Move the party"):
    @command()
    @describe(hours="Instead of one period", until="Sum up the quiet time in one card")
    async def advance(
        self, interaction: Interaction, hours: Range[int, 1, 24] | None = None, until: Until | None = None
    ) -> None:
        """Travel the next period, camping first if the day's walking is done."""
        await self.dispatcher.play(interaction, Advance(hours, until))

    @command()
    @describe(hours="Each hour past the day's eighth is a forced march")
    async def push(self, interaction: Interaction, hours: Range[int, 1, 24]) -> None:
        """Travel on without camping."""
        await self.dispatcher.play(interaction, Push(hours))

    @command()
    @describe(pace="18, 24 or 30 miles a day. Riders can gallop for an hour a day")
    async def pace(self, interaction: Interaction, pace: Literal["slow", "normal", "fast", "gallop"]) -> None:
        """Set the pace, under the 5e rule sets."""
        await self.dispatcher.play(interaction, Gallop() if pace == "gallop" else SetPace(pace))

    @command()
    @describe(hours="The first hour of a day is free")
    async def hustle(self, interaction: Interaction, hours: Range[int, 1, 24]) -> None:
        """Travel at double speed."""
        await self.dispatcher.play(interaction, Hustle(hours))

    @command()
    @describe(
        hours="Instead of until it is time to set out", shelter="A building or a cave keeps out all weather"
    )
    async def camp(
        self,
        interaction: Interaction,
        hours: Range[int, 1, MOST_DAYS * 24] | None = None,
        shelter: Shelter | None = None,
    ) -> None:
        """Rest."""
        await self.dispatcher.play(interaction, Camp(hours, shelter))

    @command()
    @describe(terrain="Where the party is now", road="On a road through it", water="Whether water is at hand")
    async def terrain(
        self, interaction: Interaction, terrain: Terrain, road: bool | None = None, water: bool | None = None
    ) -> None:
        """Change the terrain."""
        await self.dispatcher.play(interaction, SetTerrain(terrain, road, water))

    @command()
    @describe(legs="Such as: road 24, forest 18 mi, desert 60 km to Qasr Well. Or: clear")
    async def route(self, interaction: Interaction, legs: str | None = None) -> None:
        """Set the route from here, or show it."""
        if legs:
            await self.dispatcher.play(interaction, SetRoute(legs), present=present_route)
        else:
            await show_route(self.dispatcher, interaction)

    @command()
    @describe(to="A hex such as 0712, a known place, or NE 3. Commas part waypoints. Or: clear")
    async def go(self, interaction: Interaction, to: Destination) -> None:
        """Set the quickest course across the map."""
        await self.dispatcher.play(interaction, SetCourse(to), present=present_course)

    @command()
    @describe(
        route="Another route from here, such as: road 24, desert 60. On a map, a hex or a place",
        push="The odds of pushing on for this many hours instead",
    )
    async def odds(
        self, interaction: Interaction, route: str | None = None, push: Range[int, 1, 24] | None = None
    ) -> None:
        """See the party's chances on its route, and what would improve them."""
        await show_odds(self.dispatcher, interaction, route, push)

    @command()
    @describe(roll="The hazard to force. Leave it out to reroll the latest", dismiss="Take back the latest")
    async def hazard(
        self, interaction: Interaction, roll: Range[int, 1, 100] | None = None, dismiss: bool = False
    ) -> None:
        """Force, reroll or dismiss a hazard."""
        await self.dispatcher.play(interaction, DismissHazard() if dismiss else ForceHazard(roll))

    @command()
    @describe(who="A name, or all", bonus="Added to the roll", edge="Roll two dice and keep one")
    async def grant(
        self, interaction: Interaction, who: Who = "all", bonus: Bonus | None = None, edge: Edge | None = None
    ) -> None:
        """Give open checks a bonus, advantage or disadvantage."""
        await self.dispatcher.play(interaction, Grant(who, bonus, edge))

    @command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back the last order, and the rolls that answered it."""
        await self.dispatcher.play(interaction, Undo())

    @command()
    @describe(
        at="Such as 18:00, or 9am, 6pm, or every 6h",
        timezone="Such as Europe/London",
        days="Such as weekdays, or mon,wed,fri",
        step="How far each tick goes",
        clear="Remove the schedule",
    )
    async def schedule(
        self,
        interaction: Interaction,
        at: Range[str, 1, 200] | None = None,
        timezone: Zone | None = None,
        days: Range[str, 1, 100] | None = None,
        step: Step | None = None,
        clear: bool = False,
    ) -> None:
        """Have the journey go on by itself, or show when it will."""
        if clear:
            await self.dispatcher.play(interaction, ClearSchedule())
        elif at or timezone or days or step:
            await self.dispatcher.play(
                interaction, SetSchedule(at, timezone, days, step), present=present_schedule
            )
        else:
            await self.dispatcher.show(interaction, schedule_card)

    @command()
    async def pause(self, interaction: Interaction) -> None:
        """Pause the schedule and its deadlines."""
        await self.dispatcher.play(interaction, Pause())

    @command()
    async def resume(self, interaction: Interaction) -> None:
        """Resume a paused schedule, or a march that stopped for the GM."""
        await self.dispatcher.play(interaction, Resume(), present=present_schedule)

    @command()
    @describe(view="catch-up is what you missed since you were last here")
    async def journal(self, interaction: Interaction, view: View = "pages") -> None:
        """Read the story so far, or download it."""
        await show_journal(self.dispatcher, interaction, view)

    @command()
    @describe(text="What to write", secret="Only GMs can read it")
    async def note(
        self, interaction: Interaction, text: Range[str, 1, LONGEST_NOTE], secret: bool = False
    ) -> None:
        """Write in the journal."""
        note = WriteSecretNote(text) if secret else WriteNote(text)
        await self.dispatcher.play(interaction, note, present=present_note)
