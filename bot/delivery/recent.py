"""Things that are kept in memory for a while, each in one channel and usually for one user."""

import math
from collections import OrderedDict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Generic, TypeVar

import discord

from bot.delivery.clock import clock

_Kept = TypeVar("_Kept")
_Key = tuple[int | None, int, str]


@dataclass(frozen=True, slots=True)
class _Slot(Generic[_Kept]):
    value: _Kept
    expires: float
    size: int


class Recent(Generic[_Kept]):
    """Keeps at most so many things, for so many minutes each. The oldest make room.

    If their sizes add up to more than `room`, the largest go, so small things outlast a run of large ones.
    What is `shared` is kept for everyone in the channel.
    """

    def __init__(self, minutes: int, most: int, room: float = math.inf, *, shared: bool = False) -> None:
        self._seconds, self._most, self._room, self._shared = minutes * 60, most, room, shared
        self._kept: OrderedDict[_Key, _Slot[_Kept]] = OrderedDict()

    def _key(self, interaction: discord.Interaction, name: str) -> _Key:
        return interaction.channel_id, 0 if self._shared else interaction.user.id, name

    def keep(self, interaction: discord.Interaction, name: str, value: _Kept, size: int = 0) -> None:
        kept, key, now = self._kept, self._key(interaction, name), clock()
        kept.pop(key, None)
        while kept and (len(kept) >= self._most or next(iter(kept.values())).expires <= now):
            kept.popitem(last=False)
        while size and kept and size + sum(slot.size for slot in kept.values()) > self._room:
            del kept[max(kept, key=lambda other: kept[other].size)]
        kept[key] = _Slot(value, now + self._seconds, size)

    def get(self, interaction: discord.Interaction, name: str) -> _Kept | None:
        slot = self._kept.get(self._key(interaction, name))
        return slot.value if slot and clock() < slot.expires else None

    def take(self, interaction: discord.Interaction, name: str) -> _Kept | None:
        value = self.get(interaction, name)
        self._kept.pop(self._key(interaction, name), None)
        return value

    def forget(self, channels: Collection[int]) -> None:
        for key in [key for key in self._kept if key[0] in channels]:
            del self._kept[key]
