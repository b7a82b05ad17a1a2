"""What every cog shares: the table, and a way to answer buttons and forms."""

from collections.abc import Callable
from typing import TypeVar

from discord.ext import commands

from bot.cards.table import Handler, Table

_Handler = TypeVar("_Handler", bound=Handler)


def handles(name: str) -> Callable[[_Handler], _Handler]:
    """Mark a method as the handler of ids that begin with `name`. The id's other parts are its arguments."""

    def mark(method: _Handler) -> _Handler:
        method.__dict__["handles"] = name
        return method

    return mark


class TableCog(commands.Cog):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table
        for attribute, method in vars(type(self)).items():
            if name := getattr(method, "handles", None):
                table.handlers[name] = getattr(self, attribute)
