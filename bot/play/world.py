"""A party's world as it is stored: one small document, and parts that are fetched only when needed."""

import hashlib
from collections import OrderedDict
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, Generic, Literal, Self, TypeVar, cast

from pydantic import TypeAdapter, ValidationError

from bot.rules.refusal import Refusal
from bot.rules.state.world import PartId, World
from bot.store.worlds import WorldRow

# Lengths of parts' documents: all of one world's, and all that a process keeps parsed.
MOST_IN_A_WORLD, MOST_CACHED = 24_000_000, 3_000_000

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
    return TypeAdapter(_Stored[kind])  # type: ignore[valid-type]


def _load(document: str, kind: type[_Value]) -> _Value:
    try:
        value: _Value = _adapter(cast(type, kind)).validate_json(document).value
    except ValidationError as error:
        raise DamagedWorld from error
    return value


def dump(value: object) -> str:
    """Return the document of a world or a part. It is read back, since only reading checks the bounds."""
    adapter = _adapter(cast(type, type(value)))
    document = adapter.dump_json(_Stored(2, value), exclude_defaults=True)
    adapter.validate_json(document)
    return document.decode()


@lru_cache(maxsize=64)
def load_world(document: str | None) -> World:
    return _load(document, World) if document else World()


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


@dataclass(slots=True)
class StoredParts:
    """The `Parts` of one action. `documents` holds those that were fetched for it, or that it added."""

    documents: dict[PartId, str] = field(default_factory=dict)

    def read(self, id: PartId, kind: type[_Value]) -> _Value:
        part: _Value | None = _cache.get(id)
        if part is None:
            if id not in self.documents:
                raise PartNeeded(id)
            part = _load(self.documents[id], kind)
            _cache.put(id, part, len(self.documents[id]))
        return part

    def add(self, part: object) -> PartId:
        document = dump(part)
        id = hashlib.blake2b(document.encode(), digest_size=16).hexdigest()
        self.documents[id] = document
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
        return (self.row.discovered_by_others or "").split()

    @property
    def is_shared(self) -> bool:
        return self.row.discovered_by_others is not None


@dataclass(frozen=True, slots=True)
class WorldChange:
    """What an action must store of its world."""

    document: str
    parts: frozenset[PartId]
    new_parts: dict[PartId, str]

    @classmethod
    def of(cls, was: World, world: World, parts: StoredParts) -> Self:
        new = {id: parts.documents[id] for id in world.parts.keys() - was.parts.keys()}
        return cls(dump(world), frozenset(world.parts), new)
