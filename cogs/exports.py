"""Exporting a party, its roster, its rules or its world."""

from dataclasses import replace
from typing import Literal

from discord import Interaction

from bot.cards import controls
from bot.cards.card import Button, Card
from bot.cards.world import worlds
from bot.delivery.calls import call_of
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.reply import Reply
from bot.files.characters.roster_file import write_roster
from bot.files.house_file import write_house_file
from bot.files.saved_party import write_saved
from bot.files.saved_world import SavedWorld, write_world
from bot.play.record import PartyRecord
from bot.play.world_storage import fetch_all_parts
from bot.rules.context.roster import require_gm
from bot.rules.refusal import Refusal
from bot.rules.state.exploration import Discoveries
from bot.rules.state.world import World

Export = Literal["party", "roster", "rules", "world"]


async def send_export(dispatcher: Dispatcher, interaction: Interaction, what: Export | None) -> None:
    record, ctx = await dispatcher.read(interaction, secrets=True)
    card = Card("", "")
    match what or ("party" if ctx.by_gm else "roster"):
        case "party":
            require_gm(ctx, "export the whole party, which holds its secrets. Try what:roster")
            name, data = "party.json", write_saved(record)
            if not ctx.world.is_empty:
                world = ctx.world.having_discovered(ctx.discovered_by_others)
                name, data = "party.zip", await _with_world(dispatcher, interaction, record, world, data)
            card.text = (
                "The whole party. `/party import` sets it up in any channel. **Keep it from your "
                "players:** it holds the seed of the dice and the pinned weather."
            )
        case "world":
            require_gm(ctx, "export the world")
            if ctx.world.is_empty:
                raise Refusal("This party's world is empty: it has no map, tables or calendar.")
            world = replace(ctx.world, discoveries=Discoveries())
            name, data = "world.zip", await _with_world(dispatcher, interaction, record, world, None)
            card.text = (
                f"The world, unexplored: {worlds.contents(world)}. `/party import` gives it to any "
                "party. **Keep it from your players.**"
            )
        case "roster":
            if not ctx.living.members:
                raise Refusal("The party has no living members to list. Add one with /party join.")
            name, data = "roster.csv", write_roster(ctx)
            card.text = "The roster. A GM can edit it in a spreadsheet and `/party import` it."
        case _:
            name, data = "house-rules.toml", write_house_file(ctx.settings.house)
            card.text = "The rules in force. A GM can edit the file and `/party import` it."
            if ctx.by_gm and ctx.settings.house:
                card.buttons.append(Button("Back to the standard rules", controls.standard_rules()))
    await Reply.to(interaction).send_file(card, name, data)


async def _with_world(
    dispatcher: Dispatcher, interaction: Interaction, record: PartyRecord, world: World, party: bytes | None
) -> bytes:
    async with dispatcher.service.store.read() as connection:
        saved = SavedWorld(world, await fetch_all_parts(connection, record.world))
    return await dispatcher.workers.tables.run(call_of(interaction).asker, write_world, saved, party)
