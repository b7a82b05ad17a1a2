"""A party's world as it is stored: one small document, and parts that are fetched only when needed."""

import hashlib
import zlib
from collections import OrderedDict
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, Generic, Literal, Self, TypeVar, cast

from pydantic import TypeAdapter, ValidationError

from bot.rules.bounds import PartId
from bot.rules.refusal import Refusal
from bot.rules.state.world import World
from bot.store.rows import WorldRow

# Bytes of one world's parts. Packed, they leave room for a party in a file that can be imported again.
LONGEST_WORLD, MOST_PACKED = 16_000_000, 4_500_000
MOST_CACHED = 3_000_000  # bytes of the parts that a process keeps parsed

_Value = TypeVar("_Value")


class PartNeeded(Exception):
    """A part is not in hand. Whoever catches this fetches it, and tries again."""

    def __init__(self, id: PartId) -> None:
        self.id = id


class DamagedWorld(Refusal):
    def __str__(self) -> str:
        return (
            "I cannot read this party's world. It is damaged, or was saved by a newer version of Hardtack. "
            "The bot's host may have a backup."
        )


@dataclass(frozen=True, slots=True)
class _Stored(Generic[_Value]):
    format: Literal[2]
    value: _Value


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(_Stored[kind])


def load_value(document: str | bytes, kind: type[_Value]) -> _Value:
    try:
        value: _Value = _adapter(cast(type, kind)).validate_json(document).value
    except ValidationError as error:
        raise DamagedWorld from error
    return value


def dump_value(value: object) -> str:
    """Return the document of a world or a part. It is read back, since only reading checks the bounds."""
    adapter = _adapter(cast(type, type(value)))
    document = adapter.dump_json(_Stored(2, value), exclude_defaults=True)
    adapter.validate_json(document)
    return document.decode()


@lru_cache(maxsize=64)
def load_world(document: str | None) -> World:
    return load_value(document, World) if document else World()


class _PartCache:
    """The parts that were read last. An id is a hash of its part, so nothing here is ever out of date."""

    def __init__(self) -> None:
        self._parts: OrderedDict[PartId, tuple[Any, int]] = OrderedDict()
        self._length = 0

    def get(self, id: PartId) -> Any:
        if id not in self._parts:
            return None
        self._parts.move_to_end(id)
        return self._parts[id][0]

    def put(self, id: PartId, part: object, length: int) -> None:
        self._parts[id] = part, length
        self._length += length
        while self._length > MOST_CACHED and len(self._parts) > 1:
            self._length -= self._parts.popitem(last=False)[1][1]


_cache = _PartCache()


def unpack(packed: bytes) -> bytes:
    try:
        return zlib.decompress(packed)
    except zlib.error as error:
        raise DamagedWorld from error


@dataclass(slots=True)
class StoredParts:
    """The `Parts` of one action. `packed` holds those that were fetched for it, or that it added."""

    packed: dict[PartId, bytes] = field(default_factory=dict)

    def read(self, id: PartId, kind: type[_Value]) -> _Value:
        if isinstance(cached := _cache.get(id), kind):
            return cached
        if id not in self.packed:
            raise PartNeeded(id)
        part = load_value(document := unpack(self.packed[id]), kind)
        _cache.put(id, part, len(document))
        return part

    def add(self, part: object) -> PartId:
        return self.keep(dump_value(part).encode())

    def keep(self, document: bytes) -> PartId:
        id = hashlib.blake2b(document, digest_size=16).hexdigest()
        self.packed[id] = zlib.compress(document)
        return id


@dataclass(slots=True)
class PartyWorld:
    """A world as one of its parties has it."""

    index: World = field(default_factory=World)
    row: WorldRow = field(default_factory=WorldRow)
    parts: StoredParts = field(default_factory=StoredParts)

    @classmethod
    def load(cls, row: WorldRow, parts: StoredParts) -> Self:
        return cls(load_world(row.document), row, parts)

    def public(self) -> "PartyWorld":
        return PartyWorld(self.index.public())

    @property
    def discovered_by_others(self) -> list[str]:
        published = (self.row.discovered_by_others or "").split()
        return [*published, self.index.discoveries.publish()] if self.index.discoveries.origin else published

    @property
    def is_shared(self) -> bool:
        return self.row.discovered_by_others is not None


@dataclass(frozen=True, slots=True)
class WorldChange:
    """What an action must store of its world."""

    document: str
    dropped: set[PartId]
    new_parts: dict[PartId, tuple[int, bytes]]  # each one's length, and itself packed

    @classmethod
    def of(cls, was: World, world: World, parts: StoredParts) -> Self:
        new_ids = world.parts.keys() - was.parts.keys()
        new = {id: (len(unpack(parts.packed[id])), parts.packed[id]) for id in new_ids}
        return cls(dump_value(world), was.parts.keys() - world.parts.keys(), new)
