"""What the words of a map file mean: a terrain, something that stands there, or nothing that we know."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, cast

from bot.rules.hexes import Site
from bot.rules.words import look_up, meant, vocabulary, words

# Of two terrains in one hex, such as forested hills, the first here decides. A house terrain beats them all.
_RANKS = (
    "underground", "ocean", "lake", "mountains", "hills", "swamp", "jungle", "desert", "arctic", "forest",
    "coast", "plains", "road", "downstream", "upstream",
)  # fmt: skip
LONGEST_WORD = 40
MOST_WORDS = 12  # that are read of one hex

Way = Literal["road", "river"]


def way_named(text: str) -> Way | None:
    said, ways = set(words(text)), vocabulary("map_ways")
    return "river" if said & ways["river"] else "road" if said & ways["road"] else None


def _kinds(section: str) -> dict[str, str]:
    """Return the kind of each word in a section. Unlike `spellings`, it takes no kind's name for a word."""
    return {word.replace(" ", ""): kind for kind, names in vocabulary(section).items() for word in names}


@dataclass(frozen=True, slots=True)
class Meaning:
    terrain: str | None  # with `unknown`, only a guess
    site: Site | None = None
    unknown: str = ""  # the words to ask about


class Meanings:
    def __init__(self, terrains: Mapping[str, str]) -> None:
        self._terrains = _kinds("terrain_names") | _kinds("map_terrains") | dict(terrains)
        self._colours, self._sites = _kinds("map_colours"), _kinds("map_sites")
        self._doubtful, self._others = _kinds("map_doubts"), _kinds("map_words")

    def of(self, phrase: str) -> Meaning:
        """Read a hex's description, such as "light-green fir-hill thorp" or "Classic/Flat Beach"."""
        whole = self._terrains.get("".join(words(phrase)))
        if whole and not self.site(phrase):
            return Meaning(whole)
        found, colours, unknown, site = [], [], [], None
        for part in self._parts(phrase):
            if kind := look_up(part, self._sites):
                site = site or cast(Site, kind)
            elif colour := look_up(part, self._colours):
                colours.append(colour)
            elif terrain := look_up(part, self._terrains):
                found.append(terrain)
            elif not look_up(part, self._others):
                unknown.append(part)
        if found:
            return Meaning(min(found, key=lambda each: _RANKS.index(each) if each in _RANKS else -1), site)
        coloured = next(iter(colours), None)
        if not unknown:
            return Meaning(coloured or whole, site)
        asked = " ".join(unknown)[:LONGEST_WORD].strip()
        guess = look_up(asked, self._doubtful) or coloured or meant(asked, self._terrains)
        return Meaning(guess, site, asked)

    def is_only_terrain(self, label: str) -> bool:
        """Return whether a label is such as "Forest" or "fir-hill", and not a name such as "Dark Forest"."""
        if not label.islower() and len(words(label)) != 1:
            return False
        parts = self._parts(label)
        return bool(parts) and all(look_up(part, self._terrains) for part in parts) and not self.site(label)

    def site(self, phrase: str) -> Site | None:
        """Return the last site that is named, since "Settlement City" is a town."""
        kinds = (look_up(word, self._sites) for word in reversed(words(phrase)[:MOST_WORDS]))
        return cast(Site | None, next(filter(None, kinds), None))

    def _parts(self, phrase: str) -> list[str]:
        """Return each word that is known whole, such as "dark-green", and the pieces of the others."""
        parts = []
        for word in phrase.split()[:MOST_WORDS]:
            is_known = look_up(word, self._colours) or look_up(word, self._terrains)
            parts += [word] if is_known else [piece.rstrip("0123456789") or piece for piece in words(word)]
        return parts[:MOST_WORDS]
