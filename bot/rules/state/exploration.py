"""A party's place on its world's map, and what it has discovered there."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from bot.rules.bounds import MOST_MEMBERS, Natural, Text
from bot.rules.hexes import Direction, Hex
from bot.rules.hexes.hex_set import HexSet, HexSetText, Sides, StoredHex, chain_from, chain_to
from bot.rules.state.route import Ground

TRAIL_REMEMBERED = 200  # steps
MOST_STEPS_LOST = 40  # after which a party finds out in any case

_Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{0,32}$")]
_StepsLost = Annotated[Sides, Field(max_length=MOST_STEPS_LOST)]


@dataclass(frozen=True, slots=True)
class Straying:
    """A lost party's steps from the last hex that it was right about: as it believes, and as they were."""

    since: StoredHex
    believed: _StepsLost = ""
    walked: _StepsLost = ""

    def __post_init__(self) -> None:
        if len(self.believed) != len(self.walked):
            raise ValueError("expected as many steps believed as walked")

    @property
    def hexes(self) -> list[tuple[Hex, Hex]]:
        """Where each step was believed to end, and where it did."""
        return list(
            zip(chain_from(self.since, self.believed), chain_from(self.since, self.walked), strict=True)
        )[1:]


@dataclass(frozen=True, slots=True)
class Discoveries:
    """What a party has drawn on its map. While it is lost, it draws what it sees in the wrong place."""

    origin: _Digest = ""  # which map: see `MapEntry`
    seen: HexSetText = ""
    entered: HexSetText = ""
    straying: Straying | None = None

    def fit_a_map_with(self, *hexes: Hex) -> bool:
        return (HexSet.read(self.seen) | HexSet.read(self.entered)).fits_a_map_with(hexes)

    def publish(self) -> str:
        lost = self.straying
        steps = (*lost.since, lost.believed, lost.walked) if lost else ()
        return "/".join(map(str, (self.origin, self.seen, self.entered, *steps)))

    @staticmethod
    def read(published: str) -> "Discoveries":
        origin, seen, entered, *steps = published.split("/")
        lost = Straying(Hex(int(steps[0]), int(steps[1])), steps[2], steps[3]) if steps else None
        return Discoveries(origin, seen, entered, lost)

    @staticmethod
    def together(origin: str, everyones: list["Discoveries"]) -> "Discoveries":
        """Return all that was discovered of one map, without what anyone drew while they were lost.

        Edited saves can each fit a map, but not the same one. Those that would make the whole too large
        to store are left out.
        """
        seen = entered = HexSet({})
        for each in everyones:
            if each.origin == origin:
                more_seen, more_entered = seen | HexSet.read(each.seen), entered | HexSet.read(each.entered)
                if (more_seen | more_entered).fits_a_map_with(()):
                    seen, entered = more_seen, more_entered
        return Discoveries(origin, str(seen), str(entered))


@dataclass(frozen=True, slots=True)
class WayOn:
    """A step that the party could take next, as its own map has it."""

    side: Direction
    ground: Ground
    place: Text = ""


@dataclass(slots=True)
class Exploration:
    at: StoredHex  # where the party believes that it is: the last hex that it reached
    trail: Annotated[Sides, Field(max_length=TRAIL_REMEMBERED)] = ""  # the steps that it believes led there
    navigated_on: Natural = 0  # the day of the navigator's latest roll
    bearings_lost: bool = False  # so the next is made with disadvantage
    # On which way to go, by member and in the order cast.
    votes: Annotated[dict[Natural, Direction], Field(max_length=MOST_MEMBERS)] = field(default_factory=dict)
    ways_on: Annotated[tuple[WayOn, ...], Field(max_length=len(Direction))] = ()  # while there is no course

    # Not in the public view.
    discoveries: Discoveries = field(default_factory=Discoveries)
    veer: Literal[-1, 0, 1] = 0  # each step goes so many sides to the right of the one that is meant
    painting: _Digest = ""  # the version of the map that all this was last fitted to
    ground: Ground = field(default_factory=Ground)  # of its hex, in that version

    @property
    def really_at(self) -> Hex:
        lost = self.discoveries.straying
        return chain_from(lost.since, lost.walked)[-1] if lost else self.at

    @property
    def true_trail(self) -> list[Hex]:
        believed, lost = chain_to(self.at, self.trail), self.discoveries.straying
        if lost is None:
            return believed
        return [*believed[: -len(lost.walked) - 1], *chain_from(lost.since, lost.walked)]

    def public(self) -> "Exploration":
        return Exploration(
            self.at, self.trail, self.navigated_on, self.bearings_lost, self.votes, self.ways_on
        )
