"""Telling the names of places from the words about the way, which may follow them without a comma."""

from itertools import pairwise

from bot.rules.refusal import Refusal
from bot.rules.travel.routes.tokens import GROUND, LINKS, SEPARATORS, Token, Tokens, UnreadablePart, is_a
from bot.rules.words import tidy_name, vocabulary, words

QUOTE_IT = 'If it is part of a name, put the name in quotes: to "Area 51".'
_ENDS = (*SEPARATORS, "end", "open", "close", "colon", "to", "from")
_WATER = ("water", "wet", "dry")
_OF_THE_WAY = (*GROUND, *LINKS, *_WATER, "number", "no", "roadless", "by_land", "by_water", "back", "halt")


def implies_water(name: str) -> bool:
    kinds, said = vocabulary("routes"), words(name)
    phrases = {*said, *map(" ".join, pairwise(said))}
    return not phrases & kinds["spoiled"] and any(
        phrases & kinds[kind] for kind in ("source", "river", "lake")
    )


def with_places(text: str, tokens: Tokens) -> Tokens:
    """Return the tokens with each name of a place made one, of the kind "stop" or "origin"."""
    return _Places(text, tokens).read()


class _Places:
    def __init__(self, text: str, tokens: Tokens) -> None:
        self.text, self.tokens, self.done = text, tokens, Tokens()
        # Of the leg that is being read:
        self.ground: Token | None = None
        self.measured = self.distance_first = False

    def read(self) -> Tokens:
        at = 0
        while at < len(self.tokens):
            if place := self._place_at(at):
                kind, first, end = place
                self._add_place(kind, at, first, end)
                at = end
            else:
                self._add(self.tokens[at])
                at += 1
        return self.done

    def _add(self, token: Token) -> None:
        self.done.append(token)
        if token.kind in SEPARATORS:
            self.ground, self.measured, self.distance_first = None, False, False
        elif token.kind in GROUND:
            self.ground = token
        elif token.kind in ("number", "unit") and not self.measured:
            self.measured, self.distance_first = True, self.ground is None

    def _add_place(self, kind: str, at: int, first: int, end: int) -> None:
        opening, last = self.tokens[at], self.tokens[end - 1]
        if first == end:
            raise UnreadablePart(
                opening, f"Name a place after “{opening.text}”, such as: road 24 to Ashford."
            )
        name = self.text[self.tokens[first].start : last.end]
        if last.kind == "quoted" and end == first + 1:
            name = name[1:-1]
        elif all(
            word.kind == "article" or (is_a(word, "compass") and not word.capital)
            for word in self.tokens[first:end]
        ):
            kind = "describing"  # "to the north" is a direction
        elif last.kind == "road" and self._on_a_named_road():
            kind = "describing"  # "North Road to the Mill Trail" says which roads are taken
        try:
            name = tidy_name(name)
        except Refusal as refusal:
            raise UnreadablePart(opening, str(refusal)) from None
        self.done.append(Token(kind, name, opening.start, last.end, name))

    def _on_a_named_road(self) -> bool:
        name, road = (self.done.at(len(self.done) - back) for back in (2, 1))
        return road.kind == "road" and road.capital and name.capital and not self.measured

    def _place_at(self, at: int) -> tuple[str, int, int] | None:
        """Return the kind of the place that this token brings in, and where its name starts and ends."""
        tokens, token = self.tokens, self.tokens[at]
        if token.kind in ("to", "from"):
            return "stop" if token.kind == "to" else "origin", at + 1, self._name_end(at + 1)
        before = self.done.at(len(self.done) - 1)
        if before.kind not in (*SEPARATORS, "end", "open", "colon") or token.kind in _ENDS:
            return None
        end = next(index for index in range(at, len(tokens) + 1) if tokens.at(index).kind in _ENDS)
        said, after = tokens[at:end], tokens.at(end)
        if any(word.in_digits or word.kind in ("unit", *LINKS) for word in said):
            return None
        proper = any(word.kind == "quoted" or (word.kind == "unknown" and word.capital) for word in said)
        if proper and not any(word.kind in GROUND for word in said):
            if before.kind in ("arrow", "open"):
                return "stop", at, end
            if after.kind in ("to", "arrow"):
                return "origin", at, end
        kinds = [word.kind for word in said if word.kind != "article"]
        is_source = kinds[-1:] == ["source"] or kinds[:2] == ["source", "of"]
        return ("stop", at, end) if is_source and after.kind != "to" else None  # "desert 30, oasis"

    def _name_end(self, first: int) -> int:
        tokens = self.tokens
        if tokens.at(first).kind == "quoted":
            return first + 1
        at = least = tokens.skip(first, "article", most=1)
        while True:
            token = tokens.at(at)
            if self._is_distance(at):
                return self._end_before_distance(least, at)
            if token.kind == "open" and at > least and (after := self._remark_end(at)):
                at = after
            elif (token.kind in _ENDS and not self._goes_on(at)) or (
                at > least and not token.joined and self._speaks_of_the_way(at)
            ):
                return at
            else:
                at += 1

    def _goes_on(self, at: int) -> bool:
        """Return whether a sign is within a name: St. Ives, the Rose and Crown."""
        before, token = self.tokens.at(at - 1), self.tokens.at(at)
        if token.text == ".":
            return is_a(before, "abbreviation") and self.tokens.at(at + 1).kind not in _ENDS
        following = self.tokens.at(self.tokens.skip(at + 1, "article", most=1))
        named = before.capital and following.capital and following.kind == "unknown"
        return token.joined or (token.text.lower() in ("and", "&") and named)

    def _remark_end(self, at: int) -> int | None:
        """Return the end of a bracket that says nothing of the way or of water: Tor (ruined)."""
        for index in range(at + 1, at + 12):
            kind = self.tokens.at(index).kind
            if kind == "close":
                return index + 1
            if kind in (*_OF_THE_WAY, "unit", "end"):
                break
        return None

    def _is_distance(self, at: int) -> bool:
        before, token, after = (self.tokens.at(at + step) for step in (-1, 0, 1))
        if token.kind == "article":
            return self.tokens.at(self.tokens.skip(at + 1, "filler", "describing")).kind == "unit"
        if token.kind != "number":
            return False
        if after.kind != "unit":
            numbered = is_a(before, "numbered") or (len(before.value) == 1 and before.capital)
            ordinal = after.value in ("st", "nd", "rd", "th") and token.end == after.start
            # Route 66, K2, 3rd Bridge
            return token.in_digits and not (ordinal or (numbered and after.kind in _ENDS))
        last = self.tokens.at(at + 2)
        in_a_name = after.capital and last.capital and last.kind not in (*_ENDS, *LINKS, "of")
        return token.in_digits or not in_a_name  # Three Mile Bridge

    def _end_before_distance(self, least: int, number: int) -> int:
        """Return where a name ends that runs into a distance, which is this leg's or the next one's."""
        tokens, before = self.tokens, self.tokens.at(number - 1)
        unclear = UnreadablePart(
            tokens[number],
            f"I cannot tell what “{tokens[number].text}” belongs to. Give each leg one distance, as in: "
            f"road 24 to Ashford, forest 18. {QUOTE_IT}",
        )
        if number == least:
            raise unclear
        if is_a(before, "hedge") and tokens.at(number + 1).capital and number > least + 1:
            number -= 1  # every word has a capital, so this one's does not make it part of the name
        if before.kind not in GROUND or self.distance_first:
            return self._back_over(least, number, "filler", "describing", *LINKS)
        start = self._back_over(least, number, *GROUND, *_WATER, "describing", "roadless", "article")
        if self.ground and self.ground.capital and start == number:
            start -= 1  # "Road 24 to Ashford Forest 18"
        named = any(token.kind not in ("describing", "filler") for token in tokens[least:start])
        parted = named and start < number
        if parted and (self.measured or self.ground is None):
            return start
        if parted or self.measured:
            raise unclear
        return number  # "hills to the old mine 2 days"

    def _back_over(self, least: int, end: int, *kinds: str) -> int:
        """Give up the last words of a name while they are of these kinds and in lower case."""
        while end > least + 1 and (last := self.tokens[end - 1]).kind in kinds and not last.capital:
            end -= 1
        return end

    def _speaks_of_the_way(self, at: int) -> bool:
        tokens, token = self.tokens, self.tokens[at]
        head = tokens.at(tokens.skip(at + 1, "article", "describing"))
        if token.capital and not token.text.isupper():  # every word may have a capital
            plainly = token.kind != "in" or self.ground is None or head.kind == "road"
            return token.kind in LINKS and head.kind in GROUND and plainly
        if token.kind in ("through", "along", "no", "changing", "vague", "roadless", "back"):
            return True
        if token.kind == "when":
            return tokens[at - 1].kind != "of"
        if token.kind == "in":
            if head.kind in GROUND and self.ground is None:
                return True
            if head.kind in ("road", "by_land", "by_water") and (not head.capital or head.text.isupper()):
                return True
            # A place may be "in the woods" or "on Avon", but not "at night".
            return tokens.at(at + 1).kind != "article" and not head.capital
        last_word = tokens.at(at + 1).kind in _ENDS
        return token.kind in _WATER and last_word and tokens[at - 1].kind != "of" and not token.text.isupper()
