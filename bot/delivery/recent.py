"""Things that are kept in memory for a while, each for one user in one channel."""

import math
from collections import OrderedDict
from dataclasses import dataclass
from typing import Generic, TypeVar

import discord

from bot.delivery.clock import clock

_Kept = TypeVar("_Kept")
_Key = tuple[int | None, int, str]


def _key(interaction: discord.Interaction, name: str) -> _Key:
    return interaction.channel_id, interaction.user.id, name


@dataclass(frozen=True, slots=True)
class _Slot(Generic[_Kept]):
    value: _Kept
    expires: float
    size: int


class Recent(Generic[_Kept]):
    """Keeps at most so many things, for so many minutes each. The oldest make room.

    If their sizes add up to more than `room`, the largest go, so small things outlast a run of large ones.
    """

    def __init__(self, minutes: int, most: int, room: float = math.inf) -> None:
        self._seconds, self._most, self._room = minutes * 60, most, room
        self._kept: OrderedDict[_Key, _Slot[_Kept]] = OrderedDict()

    def keep(self, interaction: discord.Interaction, name: str, value: _Kept, size: int = 0) -> None:
        kept, key, now = self._kept, _key(interaction, name), clock()
        kept.pop(key, None)
        while kept and (len(kept) >= self._most or next(iter(kept.values())).expires <= now):
            kept.popitem(last=False)
        while size and kept and size + sum(slot.size for slot in kept.values()) > self._room:
            del kept[max(kept, key=lambda other: kept[other].size)]
        kept[key] = _Slot(value, now + self._seconds, size)

    def get(self, interaction: discord.Interaction, name: str) -> _Kept | None:
        slot = self._kept.get(_key(interaction, name))
        return slot.value if slot and clock() < slot.expires else None

    def take(self, interaction: discord.Interaction, name: str) -> _Kept | None:
        value = self.get(interaction, name)
        self._kept.pop(_key(interaction, name), None)
        return value
