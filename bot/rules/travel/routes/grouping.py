"""Deciding which words belong to which leg. A leg has one ground, one distance and at most one stop."""

from dataclasses import dataclass, field

from bot.rules.travel.routes.tokens import GROUND, LINKS, SEPARATORS, Token, Tokens, UnreadablePart

_DESCRIPTIONS = ("describing", "dry", "wet", "roadless")
_USE_COMMAS = "Give each terrain its own distance, with a comma between legs: forest 6, hills 6."


@dataclass(slots=True)
class LegWords:
    """Words that are known to be of one leg."""

    tokens: Tokens
    after: Token | None = None  # the separator before them
    slots: set[str] = field(init=False)

    def __post_init__(self) -> None:
        kinds = {"ground" if token.kind in GROUND else token.kind for token in self.tokens}
        self.slots = kinds & {"ground", "distance", "stop", "origin", "days"}

    @property
    def goes_back(self) -> bool:
        return self.tokens.at(self.tokens.skip(0, "filler")).kind == "back"


def by_leg(tokens: Tokens) -> list[LegWords]:
    legs: list[LegWords] = []
    for part in _parts(tokens):
        first, *others = _cut(part.tokens)
        group = LegWords(first, part.after)
        if legs and _completes(legs[-1], group):
            legs[-1].tokens += group.tokens
            legs[-1].slots |= group.slots
        else:
            if legs:
                _require_own_distance(legs[-1], group)
            legs.append(group)
        legs += map(LegWords, others)
    return legs


def _parts(tokens: Tokens) -> list[LegWords]:
    """Cut at each separator, except within brackets and between descriptions: "dry, rocky hills"."""
    parts: list[LegWords] = []
    current, separator, opened = Tokens(), None, None
    for at, token in enumerate(tokens):
        if token.kind == "open" and opened is None:
            opened = token
        elif token.kind == "close" and opened:
            opened = None
        elif token.kind in ("open", "close"):
            raise UnreadablePart(token, "Its brackets do not match.")
        if token.kind not in SEPARATORS:
            current.append(token)
        elif not (opened or _between_descriptions(tokens, at, current)):
            if current:
                parts.append(LegWords(current, separator))
                current, separator = Tokens(), None
            if separator is None or separator.kind not in ("then", "arrow"):
                separator = token
    if opened:
        raise UnreadablePart(opened, "Its brackets do not match.")
    return [*parts, LegWords(current, separator)] if current else parts


def _between_descriptions(tokens: Tokens, at: int, current: Tokens) -> bool:
    """Return whether a separator is among the words that lead up to a terrain."""
    before, after = tokens.at(at - 1), tokens.at(at + 1)
    if tokens[at].kind not in ("comma", "and") or after.kind not in (*_DESCRIPTIONS, "unknown"):
        return False
    leading = len(current) == 1 or tokens.at(at - 2).kind in ("of", "article", *LINKS)
    return leading and before.kind in (*_DESCRIPTIONS, "unknown")


def _cut(tokens: Tokens) -> list[Tokens]:
    """Cut legs that have nothing between them: "road 24 forest 18", "24 road 18 forest"."""
    distances = [at for at, token in enumerate(tokens) if token.kind == "distance"]
    if not distances:
        # Two terrains together may be meant as one, such as ice caves.
        is_list = len(tokens) > 2 and all(t.kind == "terrain" and not t.adjective for t in tokens)
        return [Tokens([token]) for token in tokens] if is_list else [tokens]
    if any(token.kind in GROUND for token in tokens[: distances[0]]):
        cuts = [_end_of_leg(tokens, at) for at in distances[:-1]]
        _require_linked(tokens, cuts[-1] if cuts else 0, distances[-1])
    else:
        cuts = distances[1:]
    return [Tokens(tokens[start:end]) for start, end in zip([0, *cuts], [*cuts, len(tokens)], strict=True)]


def _end_of_leg(tokens: Tokens, distance: int) -> int:
    at = tokens.skip(distance + 1, "stop", "origin", "close")
    if tokens.at(at).kind == "open":
        at = next(end for end in range(at, len(tokens)) if tokens[end].kind in ("close", "distance"))
        if tokens[at].kind == "distance":
            raise UnreadablePart(tokens[at], "It has two distances. Give only one.")
        at = tokens.skip(at + 1, "stop")
    if tokens.at(at).kind in (*LINKS, "no", "water", "wet", "roadless"):  # "forest 12 on a road hills 6"
        raise UnreadablePart(tokens[at], f"I cannot tell which leg “{tokens[at].text}” is of. {_USE_COMMAS}")
    return at


def _require_linked(tokens: Tokens, start: int, distance: int) -> None:
    """Refuse "road 24 forest", which may be one leg or two. "road 24 through forest" is one."""
    if not any(token.kind in GROUND for token in tokens[start:distance]):
        return
    for token in tokens[distance:]:
        if token.kind in (*LINKS, "no", "of", "open"):
            return
        if token.kind in GROUND:
            raise UnreadablePart(token, _USE_COMMAS)


def _completes(leg: LegWords, group: LegWords) -> bool:
    """Return whether a group gives what the leg before it lacks: "forest, 2 days"."""
    if leg.slots & group.slots or group.goes_back or group.slots & {"origin", "days"}:
        return False
    if group.after and group.after.kind in ("then", "arrow"):
        return group.slots == {"stop"}
    return True


def _require_own_distance(leg: LegWords, group: LegWords) -> None:
    """Refuse "forest and hills 20", where the distance may be of both."""
    shared = ("distance" in leg.slots) != ("distance" in group.slots)
    if group.after and group.after.kind == "and" and shared and "ground" in leg.slots & group.slots:
        raise UnreadablePart(group.after, _USE_COMMAS)
