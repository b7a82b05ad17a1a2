"""The order that carries out a piece of advice."""

from dataclasses import dataclass

from bot.rules.context import Context
from bot.rules.engine import Order


@dataclass(frozen=True)
class FollowAdvice(Order):
    """Several orders, with one card and one step of undo."""

    label = "follow the advice"
    orders: tuple[Order, ...]

    def apply(self, ctx: Context) -> None:
        for order in self.orders:
            order.apply(ctx)
