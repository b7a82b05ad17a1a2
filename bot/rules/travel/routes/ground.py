"""What the words of one leg say of its terrain, its road and its water. Every word is accounted for."""

from dataclasses import dataclass, field

from bot.rules.rulebook import Rulebook
from bot.rules.rulebook.row_names import names_of
from bot.rules.state import Ground
from bot.rules.travel.routes.distances import GIVE_A_UNIT
from bot.rules.travel.routes.stops import QUOTE_IT
from bot.rules.travel.routes.tokens import GROUND, LINKS, Token, Tokens, UnreadablePart
from bot.rules.words import listed, not_found

_GRAMMAR = (*LINKS, "article", "of", "filler", "colon", "distance", "days", "origin", "back")
_WAY_OR_STOP = (
    "Is that the way or a stop? For the way, write dry or watered before the terrain. "
    "For a stop, write (dry) or (water) after its name."
)
_ADVICE = {
    "halt": "A route has no rests. End a leg at a stop (road 20 to Ashford), and use /travel camp there.",
    "hex": f"Hexes differ from map to map. {GIVE_A_UNIT}",
    "vague": "Give one terrain and one distance, such as: forest 3 days.",
    "unit": "Give a number with its unit, such as: forest 3 days.",
}


@dataclass(slots=True)
class Description:
    """What has been said of a leg so far."""

    rules: Rulebook
    terrain: str | None = None
    road: bool | None = None
    water: bool | None = None
    watering: bool | None = None  # at its stop
    unused: list[str] = field(default_factory=list)  # words that change nothing
    _river: Token | None = None
    _vehicle: Token | None = None
    _after_stop: Token | None = None  # a word on water that may be of the way or of the stop

    def read(self, tokens: Tokens) -> Ground:
        stopped = bracketed = False
        at = 0
        while at < len(tokens):
            token = tokens[at]
            if token.kind == "no":
                at = tokens.skip(at + 1, "article", "describing", "filler")
                self._deny(token, tokens.at(at), stopped, bracketed)
            elif token.kind in ("open", "close"):
                bracketed = token.kind == "open"
            elif token.kind == "stop":
                stopped = True
            elif token.kind == "water" and tokens.at(at - 1).kind == "distance":
                raise UnreadablePart(token, _WAY_OR_STOP)  # "desert 30, water"
            elif token.kind in ("water", "wet", "dry"):
                self._say_water(token, token.kind != "dry", stopped, bracketed)
            elif token.kind == "back" and at > 1 and tokens.at(at + 1).kind != "stop":
                raise UnreadablePart(token, "For a return trip, write: road 24 to Ashford and back.")
            elif token.kind not in _GRAMMAR:
                self._take(tokens, at)
            at += 1
        return self._ground(tokens[0])

    def _take(self, tokens: Tokens, at: int) -> None:
        token = tokens[at]
        beside = any(word.kind == "along" for word in tokens[max(0, at - 3) : at])
        if token.kind == "terrain":
            self._say_terrain(token, token.value)
        elif token.kind in ("road", "roadless"):
            self._say_road(token, token.kind == "road")
        elif token.kind in ("river", "lake") and beside:
            self._say_water(token, True)
        elif token.kind == "river":
            self._take_river(tokens, at)
        elif token.kind in ("by_land", "by_water"):
            self._vehicle = token
            self.unused.append(token.text)
        elif (
            token.kind in ("describing", "when")
            or (token.kind in ("unplaced", "coast") and beside)
            or self._describes(tokens, at)
        ):
            self.unused.append(token.text)
        else:
            raise self._unreadable(tokens, at)

    def _take_river(self, tokens: Tokens, at: int) -> None:
        said = {word.value for word in tokens[max(0, at - 3) : at + 2]}
        for way in said & {"up", "down"}:
            self._say_terrain(tokens[at], f"{way}stream")
        self._river = tokens[at]

    def _describes(self, tokens: Tokens, at: int) -> bool:
        """Return whether an unlisted word is an adjective or a name before a terrain: King's Road."""
        token, noun = tokens[at], tokens.at(tokens.skip(at + 1, "unknown", "describing", "dry", "wet"))
        if noun.kind not in (*GROUND, "river"):
            return False
        if token.kind in ("unplaced", "lake", "coast"):
            return noun.kind == "road"
        return token.kind == "unknown" and token.adjective

    def _unreadable(self, tokens: Tokens, at: int) -> UnreadablePart:
        token = tokens[at]
        if token.kind in _ADVICE:
            return UnreadablePart(token, _ADVICE[token.kind])
        unknown = f"I do not know what “{token.text[:40]}” means here. Leave it out."
        if any(word.kind == "stop" for word in tokens[:at]):
            return UnreadablePart(token, f"{unknown} {QUOTE_IT}")
        if token.kind in ("lake", "coast", "unplaced"):
            terrains = list(self.rules.tables.terrains)
            advice = f"Say which terrain “{token.text}” is most like. Choose from: {listed(terrains, 20)}."
            return UnreadablePart(token, advice, terrains)
        if self.terrain or self.road:
            return UnreadablePart(token, f"{unknown} Before the name of a stop, put to.")
        doubt = not_found(token.text, names_of(self.rules.tables.terrains), "terrain")
        return UnreadablePart(token, str(doubt), doubt.guesses)

    def _deny(self, no: Token, what: Token, stopped: bool, bracketed: bool) -> None:
        if what.kind == "road":
            self._say_road(what, False)
        elif what.kind == "water":
            self._say_water(what, False, stopped, bracketed)
        else:
            raise UnreadablePart(
                no, f"“{no.text}” can only be said of a road or of water: plains 30, no water."
            )

    def _say_terrain(self, token: Token, id: str) -> None:
        if self.terrain not in (None, id):
            raise UnreadablePart(
                token, f"It names both {self.terrain} and {id}. Choose one, or give each its own distance."
            )
        self.terrain = id

    def _say_road(self, token: Token, road: bool) -> None:
        if self.road not in (None, road):
            raise UnreadablePart(token, "It is both on a road and off it. Give each its own leg.")
        self.road = road

    def _say_water(self, token: Token, water: bool, stopped: bool = False, bracketed: bool = False) -> None:
        if stopped:
            self.watering = water
            if not bracketed and not (water and token.kind == "water"):
                self._after_stop = token
        elif self.water not in (None, water):
            raise UnreadablePart(token, "It is both dry and watered. Say only one.")
        else:
            self.water = water

    def _ground(self, first: Token) -> Ground:
        if self._river and self.terrain not in ("downstream", "upstream"):
            raise UnreadablePart(
                self._river,
                "Say which way the river runs: downstream or upstream. On foot: along the river.",
                ("downstream", "upstream"),
            )
        if self.terrain is None and not self.road:
            raise UnreadablePart(first, "It names no terrain. Name one, such as: forest 18.")
        ground = Ground(self.terrain or "road", bool(self.terrain and self.road), self.water)
        row = self.rules.tables.terrains[ground.terrain]
        if ground.road and row.place == "water":
            raise UnreadablePart(first, "A road cannot run over water.")
        if self._vehicle and (self._vehicle.kind == "by_water") != (row.place == "water"):
            raise UnreadablePart(
                self._vehicle,
                f"“{self._vehicle.text}” does not go with {ground.terrain}. "
                "A leg by water is downstream, upstream, lake or ocean, and any other is by land.",
            )
        if self._after_stop and self.watering != (row.water if self.water is None else self.water):
            raise UnreadablePart(self._after_stop, _WAY_OR_STOP)
        return ground
