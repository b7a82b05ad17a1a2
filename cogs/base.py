"""What every cog shares: the dispatcher, and a way to answer buttons, menus and forms."""

from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar, cast

from discord import Interaction
from discord.ext import commands

from bot.cards.control import Control
from bot.delivery.dispatcher import Dispatcher
from bot.pictures.jobs import Picture
from bot.play.call import Call

_Cog = TypeVar("_Cog")
_Arguments = ParamSpec("_Arguments")
_Method: TypeAlias = Callable[Concatenate[_Cog, Interaction, _Arguments], Coroutine[Any, Any, None]]
_MenuMethod: TypeAlias = Callable[
    Concatenate[_Cog, Interaction, list[str], _Arguments], Coroutine[Any, Any, None]
]
_Painter: TypeAlias = Callable[Concatenate[_Cog, Call, _Arguments], Coroutine[Any, Any, Picture | None]]
_Marked = TypeVar("_Marked", bound=Callable[..., Any])


def _marker(role: str, control: Control[...]) -> Callable[[_Marked], _Marked]:
    def mark(method: _Marked) -> _Marked:
        method.__dict__[role] = control
        return method

    return mark


def handles(
    control: Control[_Arguments],
) -> Callable[[_Method[_Cog, _Arguments]], _Method[_Cog, _Arguments]]:
    """Mark a method as the handler of a button or a form. It takes the control's arguments."""
    return _marker("handles", control)


def handles_menu(
    control: Control[_Arguments],
) -> Callable[[_MenuMethod[_Cog, _Arguments]], _MenuMethod[_Cog, _Arguments]]:
    """Mark a method as the handler of a menu. It takes the chosen values, then the control's arguments."""
    return _marker("handles", control)


def draws(control: Control[_Arguments]) -> Callable[[_Painter[_Cog, _Arguments]], _Painter[_Cog, _Arguments]]:
    """Mark a method as what draws a `Card.picture`. For a card from the outbox, its call has no user."""
    return _marker("draws", control)


class BaseCog(commands.Cog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__()
        self.dispatcher = dispatcher
        for attribute, method in vars(type(self)).items():
            if control := getattr(method, "handles", None):
                dispatcher.handlers[control.name] = control, getattr(self, attribute)
            if control := getattr(method, "draws", None):
                dispatcher.illustrator.painters[control.name] = control, getattr(self, attribute)


def cog_of(interaction: Interaction, kind: type[_Cog]) -> _Cog:
    """Return another cog, for a command that Discord needs to be declared in its group's."""
    return cast(_Cog, cast(commands.Bot, interaction.client).get_cog(kind.__name__))
