"""The menu of directions, which moves the party for a GM and is a vote for anyone else."""

from dataclasses import dataclass

from bot.play.action import ActionScope, AdminAction
from bot.rules.engine import Order
from bot.rules.hexes import Direction
from bot.rules.orders.courses import GoOneHex, Vote


@dataclass(frozen=True)
class ChooseDirection(AdminAction):
    label, gm_only = "choose a direction", False
    direction: Direction

    def arrange(self, scope: ActionScope) -> Order:
        order = GoOneHex(self.direction) if scope.ctx.by_gm else Vote(self.direction)
        scope.label = order.label
        return order
