"""Cutting a route into words and signs, and telling what kind each is."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from bot.rules.durations import TIME_UNITS
from bot.rules.numbers import NUMBER
from bot.rules.refusal import Doubt
from bot.rules.rulebook import Rulebook
from bot.rules.rulebook.row_names import names_of
from bot.rules.units import KM_PER_MILE
from bot.rules.words import LONGEST_NAME, meant, one_line, singulars, spellings, vocabulary, words

MILES_IN = (
    dict.fromkeys(("mi", "mile"), 1.0)
    | dict.fromkeys(("km", "k", "kilometre", "kilometer"), 1 / KM_PER_MILE)
    | dict.fromkeys(("metre", "meter"), 0.001 / KM_PER_MILE)
    | dict.fromkeys(("nm", "nmi", "nautical mile"), 1.151)
    | {"league": 3.0, "yard": 1 / 1760, "yd": 1 / 1760, "feet": 1 / 5280, "ft": 1 / 5280}
)
DAYS_IN = {"tenday": 10, "month": 30}
SEPARATORS = ("then", "arrow", "comma", "and", "dash")
LINKS = ("through", "in", "along")
GROUND = ("terrain", "road")

_LANDMARKS = ("lake", "coast")
_NEARBY = 12  # words on either side that can bear on one

_SIGNS = {
    "quoted": r'"[^"\n]{1,80}"|“[^“”\n]{1,80}”',
    "number": NUMBER,
    "word": r"[^\W\d_](?:[^\W\d_¼½¾]|[\u0300-\u036f]|['’](?=[^\W\d_]))*['’]?",
    "arrow": r"[-=–—]{0,3}>|[→⇒➡➜]\ufe0f?",
    "then": r"[;|\n•·]|(?<!\S)\*(?= [^\W\d])",
    "comma": r"[,.!]",
    "and": r"[/+&]",
    "dash": r"[-–—−]+",
    "open": r"[(\[]",
    "close": r"[)\]]",
    "colon": r"[:=~≈#]",
    "unknown": r"[^\s_]",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _SIGNS.items()), re.IGNORECASE)
_ADJECTIVE = re.compile(r".{3,}(?:y|ed|ing|ous|al|ish|less|ful|en|ic|ive|ent|ant|ate|ble|swept)")
# These say something of a word besides its kind, and only within a name.
_NOT_KINDS = ("spoiled", "numbered", "compass", "hedge", "abbreviation")


@dataclass(frozen=True, slots=True)
class Token:
    kind: str  # a key of _SIGNS or of the vocabulary, or one that a later step gives
    text: str
    start: int
    end: int
    value: str = ""  # a terrain's id, a unit, a stop's name, or else the plain words
    joined: bool = False  # by a hyphen to the word before
    adjective: bool = False  # "forested"; of an unknown word, that it looks like an adjective or a name

    @property
    def capital(self) -> bool:
        return self.text[0].isupper()

    @property
    def in_digits(self) -> bool:
        return self.kind == "number" and not self.text[0].isalpha()


_NOTHING = Token("end", " ", 0, 0)


class Tokens(list[Token]):
    def at(self, index: int) -> Token:
        """Return a token, or one of the kind "end" beyond either end."""
        return self[index] if 0 <= index < len(self) else _NOTHING

    def skip(self, index: int, *kinds: str, most: int = 4) -> int:
        """Return the index of the first token from here that is of none of these kinds."""
        return next((at for at in range(index, index + most) if self.at(at).kind not in kinds), index + most)


class UnreadablePart(Doubt):
    """A refusal of the part of a route around a token, perhaps with guesses at that token."""

    def __init__(self, token: Token, why: str, guesses: Iterable[str] = ()) -> None:
        super().__init__(why, token.text, guesses)
        self.token = token


def is_a(token: Token, kind: str) -> bool:
    return token.value in vocabulary("routes")[kind]


def terrain_spellings(rules: Rulebook) -> dict[str, str]:
    """Return the terrain for each name. A house terrain that is called a lake or a coast keeps the word."""
    names = names_of(rules.tables.terrains)
    return spellings(names) | spellings({id: names[id] for id in names if id not in _LANDMARKS})


class _Lexicon:
    def __init__(self, rules: Rulebook) -> None:
        names = names_of(rules.tables.terrains)
        self.terrains = spellings(vocabulary("terrain_names")) | terrain_spellings(rules)
        self.starts = {name[:5] for name in self.terrains if len(name) >= 5}
        self.kinds = {
            word: kind
            for kind, said in vocabulary("routes").items()
            if kind not in _NOT_KINDS
            for word in said
        }
        self.longest = max(4, *(len(words(name)) for id in names for name in (id, *names[id])))

    def phrase(self, said: list[str]) -> tuple[str, str] | None:
        """Return the kind and the value of some words, if together they are known."""
        for form in singulars("".join(said)):
            if form in self.terrains:
                return "terrain", self.terrains[form]
        phrase = " ".join(said)
        if phrase in self.kinds:
            return self.kinds[phrase], phrase
        units = (form for form in singulars(phrase) if form in MILES_IN or form in (*TIME_UNITS, *DAYS_IN))
        return next((("unit", unit) for unit in units), None)

    def unknown(self, token: Token) -> Token:
        """Tell a word that is not listed: swampland, forested, a misspelt terrain, or none of those."""
        if found := re.fullmatch(r"(.{3,}?)(?:(lands?|side)|ed|y|ous)", token.value):
            stem = found[1]
            if id := self.terrains.get(stem) or self.terrains.get(re.sub(r"(.)\1$", r"\1", stem)):
                return replace(token, kind="terrain", value=id, adjective=not found[2])
        if id := meant(token.value, self.terrains):
            return replace(token, kind="terrain", value=id)
        # A word that starts as a terrain does may be one that is badly misspelt.
        like_one = token.value[:5] in self.starts
        described = _ADJECTIVE.fullmatch(token.value) or (token.capital and not token.text.isupper())
        return replace(token, kind="unknown", adjective=bool(described) and not like_one)


_lexicon = lru_cache(maxsize=16)(_Lexicon)


def tokenize(text: str, rules: Rulebook) -> Tokens:
    lexicon, raw, tokens, at = _lexicon(rules), _cut(text), Tokens(), 0
    while at < len(raw):
        token, length = _known(text, raw, at, lexicon)
        if token.kind == "word":
            token = lexicon.unknown(token)
        if token.kind == "terrain" and token.value == "road":
            token = replace(token, kind="road")
        elif token.kind == "filler" and token.value == "w" and tokens.at(len(tokens) - 1).in_digits:
            token = replace(token, kind="unit")  # but "2 miles w" is west
        tokens.append(token)
        at += length
    return _with_landmarks(tokens, lexicon)


def _with_landmarks(tokens: Tokens, lexicon: _Lexicon) -> Tokens:
    """Tell a lake or a coast that is only passed or named from one that is crossed."""
    breaks = [-1, *(at for at, token in enumerate(tokens) if token.kind in SEPARATORS), len(tokens)]
    for before, end in pairwise(breaks):
        for at in range(before + 1, end):
            token = tokens[at]
            said = token.text.lower()
            if (
                token.kind == "terrain"
                and token.value in _LANDMARKS
                and (kind := lexicon.kinds.get(said)) in _LANDMARKS
            ):
                start = max(before + 1, at - _NEARBY)
                if _is_landmark(Tokens(tokens[start : min(end, at + _NEARBY)]), at - start, kind):
                    tokens[at] = replace(token, kind=kind, value=said)
    return tokens


def _is_landmark(part: Tokens, at: int, kind: str) -> bool:
    """Return whether a word is as in "forest 9 along the coast", "lake road" or "to Mirror Lake"."""
    if part.at(at + 1).kind == "road":
        return kind == "lake"
    beside = any(word.kind == "along" for word in part[max(0, at - 3) : at])
    if beside and kind == "lake":
        return True
    distances = sum(
        word.kind in ("number", "unit") and part.at(i - 1).kind != "number" for i, word in enumerate(part)
    )
    if distances > 1 and not beside:  # "road 20 lake 10"
        return False
    if not distances and any(word.kind == "unknown" and word.capital for word in part):
        return True
    name = next((i for i in range(at, len(part)) if part[i].kind in ("to", "from")), len(part))
    return any(word.kind in GROUND and word.value != part[at].value for word in part[:name])


def _cut(text: str) -> Tokens:
    """Return the words, numbers and signs. A hyphen within a word is not a token."""
    tokens, hyphen_end = Tokens(), -1
    for found in _TOKEN.finditer(text):
        kind, (start, end) = found.lastgroup or "", found.span()
        if found[0] == "-" and text[start - 1 : start].isalnum() and text[end : end + 1].isalpha():
            hyphen_end = end
            continue
        value = "".join(words(found[0])) if kind in ("word", "number") else ""
        tokens.append(Token(kind, found[0], start, end, value, joined=start == hyphen_end))
    return tokens


def _known(text: str, raw: Tokens, at: int, lexicon: _Lexicon) -> tuple[Token, int]:
    """Return the longest known phrase that starts here, or else the bare token, and how many tokens it is."""
    first = raw[at]
    said = [token.value for token in raw[at : raw.skip(at, "word", "number", most=lexicon.longest)]]
    for length in range(len(said), 0, -1):
        if sum(map(len, said[:length])) <= LONGEST_NAME and (known := lexicon.phrase(said[:length])):
            end = raw[at + length - 1].end
            return Token(
                known[0], one_line(text[first.start : end]), first.start, end, known[1], first.joined
            ), length
    return first, 1
