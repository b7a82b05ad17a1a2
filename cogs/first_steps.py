"""The buttons and forms that take a new party from nothing to its first advance."""

from typing import cast

from discord import Interaction

from bot.cards import controls, route
from bot.cards.card import Button, Card, Option, escape
from bot.cards.form import LONGEST_TEXT, Form, MenuField, NumberField, TextField
from bot.cards.welcome import present_welcome
from bot.delivery.forms import answers
from bot.play.record import PartyRecord
from bot.rules.context import Context
from bot.rules.context.roster import choose, require_gm
from bot.rules.orders.edits import Outfit
from bot.rules.orders.members import Enlist, Recruit
from bot.rules.orders.settings import Configure, CreateParty
from bot.rules.orders.stats import Stats
from bot.rules.orders.travel import SetRoute
from bot.rules.refusal import Refusal
from bot.rules.state import Kind
from bot.rules.words import listed
from cogs.base import BaseCog, handles
from cogs.pictures import add_strip

GEAR_BUTTONS = 16

NAME = TextField("name", "Name")
CON = NumberField("con", "Constitution score", example="14")
HP = NumberField("hp", "Maximum hit points")
LEVEL = NumberField("level", "Level", required=False, example="1")
RACE = TextField("race", "Race", hint="It sets size and speed", required=False, example="Hill dwarf")
FOLLOWER = TextField("name", "Name", hint="An animal's name, such as Mule, sets its size and speed")
KIND = MenuField(
    "kind",
    "What are they?",
    options=(
        Option("Hireling", "hireling", "A person whom the bot rolls for"),
        Option("Mount", "mount", "An animal that someone rides"),
        Option("Pack animal", "pack", "An animal that is led"),
    ),
)
COUNT = NumberField("count", "How many?").holding(1)
LEGS = TextField(
    "legs", "Legs", hint="Such as: road 24, forest 18 mi, desert 60 km to Qasr Well", most=LONGEST_TEXT
)


def _outfitting(record: PartyRecord, ctx: Context) -> Card:
    members = choose(ctx, "all")
    gear = list(ctx.rules.tables.gear.items())[:GEAR_BUTTONS]
    lines = [
        "Each button gives its gear to "
        f"{'everyone' if ctx.by_gm else escape(listed([m.name for m in members]))}."
    ]
    for _, tag in gear:
        does = [
            f"{verb} {listed(list(threats), 3)}"
            for verb, threats in (("stops", tag.negates), ("eases", tag.eases))
            if threats
        ]
        lines.append(escape(f"• {tag.name.capitalize()}: {'; '.join(does) or 'halves some harm'}")[:200])
    lines.append("`/party gear` is for one member, and `/survival supplies` for food and water.")
    return Card(
        "Outfit the party",
        "\n".join(lines),
        [Button(tag.name.capitalize(), controls.gear(id)) for id, tag in gear],
    )


class FirstSteps(BaseCog):
    @handles(controls.create)
    async def create(self, interaction: Interaction) -> None:
        await self.dispatcher.create_party(interaction, CreateParty(Configure()), present_welcome)

    @handles(controls.join)
    async def ask_for_character(self, interaction: Interaction) -> None:
        await self.dispatcher.read(interaction)
        await self.dispatcher.ask(
            interaction, Form("Join the party", controls.joined(), (NAME, CON, HP, LEVEL, RACE))
        )

    @handles(controls.joined)
    async def join(self, interaction: Interaction) -> None:
        typed = answers(interaction)
        stats = Stats(typed[NAME], typed[CON], typed[HP], level=typed[LEVEL], race=typed[RACE] or None)
        await self.dispatcher.play(
            interaction, Enlist((Recruit(stats, "character", player=interaction.user.id),))
        )

    @handles(controls.recruit)
    async def ask_for_followers(self, interaction: Interaction) -> None:
        _, ctx = await self.dispatcher.read(interaction)
        require_gm(ctx, "add hirelings or animals")
        fields = (FOLLOWER, KIND, COUNT, CON, HP)
        await self.dispatcher.ask(interaction, Form("Add hirelings or animals", controls.recruited(), fields))

    @handles(controls.recruited)
    async def add_followers(self, interaction: Interaction) -> None:
        typed = answers(interaction)
        if not (count := typed[COUNT]):
            raise Refusal("Add at least one.")
        stats = Stats(typed[FOLLOWER], typed[CON], typed[HP])
        await self.dispatcher.play(interaction, Enlist((Recruit(stats, cast(Kind, typed[KIND]), count),)))

    @handles(controls.route)
    async def ask_for_route(self, interaction: Interaction) -> None:
        _, ctx = await self.dispatcher.read(interaction)
        require_gm(ctx, SetRoute.label)
        await self.dispatcher.ask(interaction, Form("Set a route", controls.routed(), (LEGS,)))

    @handles(controls.routed)
    async def set_route(self, interaction: Interaction) -> None:
        await self.dispatcher.play(
            interaction, SetRoute(answers(interaction)[LEGS]), present=route.present_route
        )
        await add_strip(self.dispatcher, interaction)

    @handles(controls.outfit)
    async def offer_gear(self, interaction: Interaction) -> None:
        await self.dispatcher.show(interaction, _outfitting)

    @handles(controls.gear)
    async def give_gear(self, interaction: Interaction, id: str) -> None:
        await self.dispatcher.play(interaction, Outfit("all", add=id))
