"""The buttons and forms that take a new party from nothing to its first advance."""

from typing import cast

from discord import Interaction

from bot.cards import controls
from bot.cards.card import Option
from bot.cards.form import LONGEST_TEXT, Form, MenuField, NumberField, TextField
from bot.cards.journey import route
from bot.cards.setup.outfit import outfit_card
from bot.cards.setup.welcome import present_welcome
from bot.delivery.calls import call_of
from bot.delivery.forms import answers
from bot.play.call import Pressed
from bot.play.look_ahead import needs_of
from bot.play.record import PartyRecord
from bot.rules.context.roster import require_gm
from bot.rules.forecast.route_needs import RouteNeeds
from bot.rules.orders.edits import Outfit
from bot.rules.orders.members import Enlist, Recruit
from bot.rules.orders.settings import Configure, CreateParty
from bot.rules.orders.stats import Stats
from bot.rules.orders.survival import SetSupplies
from bot.rules.orders.travel import SetRoute
from bot.rules.refusal import Refusal
from bot.rules.state import Kind
from cogs.base import BaseCog, handles, handles_menu

NAME = TextField("name", "Name")
CON = NumberField("con", "Constitution score")
HP = NumberField("hp", "Maximum hit points")
LEVEL = NumberField("level", "Level", required=False, example="1")
RACE = TextField("race", "Race", hint="It sets size and speed", required=False, example="Such as hill dwarf")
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
        await self.dispatcher.read_as_gm(interaction, "add hirelings or animals")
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
        await self.dispatcher.read_as_gm(interaction, SetRoute.label)
        await self.dispatcher.ask(interaction, Form("Set a route", controls.routed(), (LEGS,)))

    @handles(controls.routed)
    async def set_route(self, interaction: Interaction) -> None:
        await self.dispatcher.play(
            interaction, SetRoute(answers(interaction)[LEGS]), present=route.present_route
        )

    @handles(controls.outfit)
    async def offer_gear(self, interaction: Interaction) -> None:
        record, ctx = await self.dispatcher.read(interaction)
        card = outfit_card(record, ctx, await self._needs(interaction, record))
        await self.dispatcher.answer(interaction, record, card)

    async def _needs(self, interaction: Interaction, record: PartyRecord) -> RouteNeeds | None:
        if not (record.party.journey.route_ahead and record.context().living.members):
            return RouteNeeds()
        return await self.dispatcher.workers.odds.run(call_of(interaction).asker, needs_of, record)

    @handles_menu(controls.give_gear)
    async def give_gear(self, interaction: Interaction, chosen: list[str]) -> None:
        await self.dispatcher.play(interaction, Outfit("all", add=", ".join(chosen)))

    @handles(controls.stock_up)
    async def stock_up(self, interaction: Interaction) -> None:
        record, ctx = await self.dispatcher.read(interaction, private=False)
        require_gm(ctx, SetSupplies.label)
        needs = await self._needs(interaction, record)
        if not (needs and needs.lacking):
            raise Refusal("I see nothing lacking for the route now. /survival supplies sets any amount.")
        order = SetSupplies(needs.lacking.get("food"), needs.lacking.get("water"), keeping=True)
        as_read = Pressed("ordered", record.versions.entry)  # an order meanwhile would outdate the amounts
        await self.dispatcher.play(interaction, order, as_read)
