"""Showing the route."""

from discord import Interaction

from bot.cards.jobs import draw_for
from bot.cards.journey.route import route_card, sees_the_end
from bot.delivery.calls import call_of
from bot.delivery.dispatcher import Dispatcher
from bot.play.look_ahead import look_ahead
from bot.rules.forecast.calm import MOST_WORK


async def show_route(dispatcher: Dispatcher, interaction: Interaction, page: int | None = None) -> None:
    """Answer with the route. One too long for the usual forecast is worked out in the worker."""
    turning = page is not None
    record, ctx = await dispatcher.read(interaction, private=turning, in_place=turning)
    ahead = look_ahead(record)
    if ahead.cut_short and not sees_the_end(ctx, ahead):
        asker, user = call_of(interaction).asker, interaction.user.id
        card = await dispatcher.workers.odds.run(
            asker, draw_for, user, record, route_card, page or 0, MOST_WORK
        )
    else:
        card = route_card(record, ctx, page or 0)
    await dispatcher.answer(interaction, record, card, private=turning, in_place=turning)
