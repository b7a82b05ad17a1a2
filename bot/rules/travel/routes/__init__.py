"""Reading a route as people type it: "road 24, forest 18 mi, desert 60 km to Qasr Well".

The text is cut into tokens. Numbering, names and distances are each folded into one token, the tokens are
grouped by leg, and each group is read. A word that no step accounts for is refused.
"""

from dataclasses import dataclass, field, replace

from bot.rules.bounds import MOST_LEGS
from bot.rules.context import Context
from bot.rules.refusal import Doubt, Refusal
from bot.rules.rulebook import Rulebook
from bot.rules.state import Ground, Leg
from bot.rules.travel.routes.distances import Distance, miles_in, with_distances, without_numbering
from bot.rules.travel.routes.ground import Description
from bot.rules.travel.routes.grouping import LegWords, by_leg
from bot.rules.travel.routes.stops import implies_water, with_places
from bot.rules.travel.routes.tokens import Token, Tokens, UnreadablePart, terrain_spellings, tokenize
from bot.rules.words import DISTURBING, look_up, one_line, require_short, words

MOST_MILES = 20_000


@dataclass(frozen=True, slots=True)
class RouteReading:
    legs: list[Leg] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)  # parts with no distance, each taken as a day's travel
    unused: list[str] = field(default_factory=list)  # words that describe a leg and change nothing


def read_ground(typed: str, rules: Rulebook) -> Ground:
    """Read a terrain, perhaps with a road through it or a word on water: "dry forest road"."""
    require_short(typed, "A terrain")
    if id := look_up(typed, terrain_spellings(rules)):
        return Ground(id)
    tokens = Tokens(t for t in tokenize(one_line(typed), rules) if t.kind not in ("comma", "and", "dash"))
    if not tokens:
        raise Refusal("It names no terrain. Name one, such as forest.")
    return Description(rules).read(tokens)


def read_route(typed: str, ctx: Context) -> RouteReading:
    """Read a line of legs, or refuse and name the part that could not be read."""
    require_short(typed, "A route")
    text = DISTURBING.sub(" ", typed)
    tokens, reading = tokenize(text, ctx.rules), RouteReading()
    try:
        groups = by_leg(with_distances(with_places(text, without_numbering(tokens))))
        if len(groups) > MOST_LEGS:
            raise Refusal(f"A route can have at most {MOST_LEGS} legs, and that one has {len(groups)}.")
        for group in groups:
            reading.legs.append(_read_leg(text, group, ctx, reading))
    except UnreadablePart as refusal:
        part = _part_around(refusal.token, text, tokens)
        raise Doubt(f"I could not read “{part}”. {refusal}", refusal.typed, refusal.guesses) from None
    if not reading.legs:
        raise Refusal("That route has no legs. Try: road 24, forest 18 mi, desert 60 km to Qasr Well")
    return reading


def _part_around(token: Token, text: str, tokens: Tokens) -> str:
    breaks = [other for other in tokens if other.kind in ("then", "arrow") or other.text == ","]
    start = max((other.end for other in breaks if other.end <= token.start), default=0)
    end = min((other.start for other in breaks if other.start >= token.end), default=len(text))
    return one_line(text[max(start, token.start - 60) : end])[:100]


def _read_leg(text: str, group: LegWords, ctx: Context, reading: RouteReading) -> Leg:
    tokens, description = group.tokens, Description(ctx.rules)
    stop = _stop_of(group, reading.legs)
    if any(token.kind == "back" for token in tokens) and not group.slots >= {"ground", "distance"}:
        leg = _way_back(group, reading.legs, ctx.rules)
    else:
        ground = description.read(tokens)
        # A leg's own distance comes before that of its heading: "Day 1: road 12".
        distances = sorted((t for t in tokens if isinstance(t, Distance)), key=lambda t: t.kind == "days")
        leg = Leg(ground, distances[0].miles(ground, ctx) if distances else miles_in(1, "day", ground, ctx))
        if not distances:
            way = [token for token in tokens if token.kind not in ("stop", "origin")]
            reading.assumed.append(one_line(text[way[0].start : way[-1].end]))
    if not 0.01 <= leg.miles <= MOST_MILES:
        most = ctx.settings.units.distance.show(MOST_MILES)
        raise UnreadablePart(tokens[0], f"A leg must be longer than 0 and at most {most}.")
    reading.unused.extend(description.unused)
    watering = implies_water(stop) if description.watering is None else description.watering
    return replace(leg, stop=stop, watering=watering)


def _stop_of(group: LegWords, earlier: list[Leg]) -> str:
    stops = [token for token in group.tokens if token.kind == "stop"]
    if len(stops) > 1 or (group.slots == {"stop"} and not group.goes_back):
        raise UnreadablePart(
            stops[-1], "A stop needs a leg that leads to it, such as: desert 30 to the oasis."
        )
    for origin in (token for token in group.tokens if token.kind == "origin"):
        # The first leg starts where the party stands, whatever that place is called.
        if earlier and origin.value != "there" and words(origin.value) != words(earlier[-1].stop):
            raise UnreadablePart(
                origin, f"The leg before it must end there: add “to {origin.value}” to that leg."
            )
    return stops[0].value if stops else ""


def _way_back(group: LegWords, earlier: list[Leg], rules: Rulebook) -> Leg:
    """Return the leg of "and back". After several legs, or on a river, it is not plain what that is."""
    bare = all(token.kind in ("back", "filler", "stop") for token in group.tokens)
    row = rules.tables.terrains[earlier[0].ground.terrain] if len(earlier) == 1 else None
    if not bare or row is None or (row.place == "water" and row.guided):
        raise UnreadablePart(
            group.tokens[0], "Give the way back as legs of its own: road 24 to Ashford, road 24."
        )
    return Leg(replace(earlier[0].ground), earlier[0].miles)
