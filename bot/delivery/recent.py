"""Things that are kept in memory for a while, each for one user in one channel."""

from collections import OrderedDict
from typing import Generic, TypeVar

import discord

from bot.delivery.clock import clock

_Kept = TypeVar("_Kept")
_Key = tuple[int | None, int, str]


def _key(interaction: discord.Interaction, name: str) -> _Key:
    return interaction.channel_id, interaction.user.id, name


class Recent(Generic[_Kept]):
    """Keeps at most so many things, for so many minutes each. The oldest make room."""

    def __init__(self, minutes: int, most: int) -> None:
        self._seconds, self._most = minutes * 60, most
        self._kept: OrderedDict[_Key, tuple[float, _Kept]] = OrderedDict()

    def keep(self, interaction: discord.Interaction, name: str, value: _Kept) -> None:
        key, now = _key(interaction, name), clock()
        self._kept[key] = now + self._seconds, value
        self._kept.move_to_end(key)
        while len(self._kept) > self._most or next(iter(self._kept.values()))[0] <= now:
            self._kept.popitem(last=False)

    def get(self, interaction: discord.Interaction, name: str) -> _Kept | None:
        expires, value = self._kept.get(_key(interaction, name), (0, None))
        return value if clock() < expires else None

    def take(self, interaction: discord.Interaction, name: str) -> _Kept | None:
        value = self.get(interaction, name)
        self._kept.pop(_key(interaction, name), None)
        return value
