"""/party settings, whose options follow from the settings as they are declared."""

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

from discord import Interaction
from discord.app_commands import Range, command, describe

from bot.cards.setup.settings_panel import panel
from bot.play.schedule.times import read_duration
from bot.rules.orders.settings import Configure, changeable
from bot.rules.rulebook import TOPICS, rulebook
from bot.rules.state import PartySettings
from bot.rules.state.setting import Duration, Number, OneOf, Person, RowId, Setting, Speed, Switch
from cogs.base import BaseCog
from cogs.options import Name, RuleSet, Who

MOST_CHOICES_SHOWN = 3  # any more numbers are typed

_Callback = TypeVar("_Callback", bound=Callable[..., Any])
_KEYS = {setting.option: key for key, setting in changeable().items() if setting.option}


def _one_of(values: Any) -> Any:
    return Literal[tuple(values)]


def _standard_rows(table: str) -> Any:
    return _one_of(getattr(rulebook(PartySettings()).tables, table))


def _option_type(setting: Setting) -> Any:
    match setting:
        case Switch():
            return bool
        case OneOf():
            return _one_of(setting.values.values())
        case Number():
            bound = setting.bound
            typed = setting.usual if setting.only_usual else range(bound.least, bound.most + 1)
            return _one_of(typed) if len(typed) <= MOST_CHOICES_SHOWN else Range[int, typed[0], typed[-1]]
        case RowId():
            return RuleSet if setting.table == "rule_sets" else _standard_rows(setting.table)
        case Speed():
            return Range[float, 0.1, 100.0]
        case Duration():
            return Range[str, 1, 30]
        case Person():
            return Who
    raise TypeError(setting)


def _read(setting: Setting, typed: Any) -> Any:
    match setting:
        case OneOf():
            return next(value for value, words in setting.values.items() if words == typed)
        case Number():
            return typed * setting.unit
        case Duration():
            return None if typed.strip().lower() in ("off", "none", "0") else read_duration(typed)
    return typed


def configure(name: str | None = None, **options: Any) -> Configure:
    """Return the order that options of /party settings ask for. None leaves a setting as it is."""
    given = {_KEYS[option]: typed for option, typed in options.items() if typed is not None}
    changes = {key: _read(changeable()[key], typed) for key, typed in given.items()}
    topics = {topic: changes.pop(topic) for topic in TOPICS if topic in changes}
    navigator = changes.pop("navigator", None)
    return Configure(changes, topics, name, navigator)


def _with_an_option_for_each_setting(callback: _Callback) -> _Callback:
    """Give a command's `**options` the names, types and descriptions that discord.py looks for."""
    settings = {option: changeable()[key] for option, key in _KEYS.items()}
    *declared, _ = inspect.signature(callback).parameters.values()
    added = [
        inspect.Parameter(
            option, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_option_type(setting)
        )
        for option, setting in settings.items()
    ]
    callback.__dict__["__signature__"] = inspect.Signature([*declared, *added])
    about = {option: setting.about for option, setting in settings.items()}
    return describe(name="What the party is called", **about)(callback)


if TYPE_CHECKING:
    StandardRules: TypeAlias = str
    Edition: TypeAlias = str
    UnitSystem: TypeAlias = str
else:  # for /party create, which has no house rules to suggest from
    StandardRules = _standard_rows("rule_sets")
    Edition = _option_type(changeable()["edition"])
    UnitSystem = _option_type(changeable()["metric"])


class SettingsCommand(BaseCog):
    """A base of the /party cog, which takes this command into its group."""

    @command()
    @_with_an_option_for_each_setting
    async def settings(self, interaction: Interaction, /, name: Name | None = None, **options: Any) -> None:
        """Open the panel of settings, or change some at once."""
        if (order := configure(name, **options)) == Configure():
            await self.dispatcher.show(interaction, panel)
        else:
            await self.dispatcher.play(interaction, order)
