"""Finding a race in what was typed: "Elf (Wood)", "war-forged", "Human, raised by halflings"."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from bot.rules.rulebook.schema.creatures import Race
from bot.rules.words import LONGEST_NAME, meant, nearest, singulars, spellings, vocabulary, words

MOST_WORDS = 10  # that are read of one race, since every pair of them is tried


@dataclass(frozen=True, slots=True)
class RaceReading:
    id: str | None = None
    corrected: bool = False  # it was misspelt
    guesses: tuple[str, ...] = ()  # without an id: the races that it may be, if any


class RaceNames:
    def __init__(self, races: Mapping[str, Race]) -> None:
        self._races = races
        self._all = spellings({id: race.aliases for id, race in races.items()})
        self._people = {name: id for name, id in self._all.items() if not races[id].animal}
        self.read = lru_cache(maxsize=256)(self._read)  # an import asks several times about each row

    def _read(self, typed: str) -> RaceReading:
        """Return the race that a text names most fully, so a hill dwarf is a dwarf."""
        kinds, whole = vocabulary("races"), words(typed[:LONGEST_NAME])
        if id := self._all.get("".join(whole)):
            return RaceReading(id)
        said = list(takewhile(lambda word: word not in kinds["other"], whole[:MOST_WORDS]))
        known = self._all if kinds["person"].isdisjoint(said) else self._people
        found, homebrew = _named(said, known), not kinds["homebrew"].isdisjoint(whole)
        if not homebrew and (id := _misspelt(said, known, found)):
            return RaceReading(id, corrected=True)
        if not found:
            return RaceReading(guesses=() if homebrew else _near(said, known))
        id, *others = dict.fromkeys(found.values())
        if any(self._races[other].numbers != self._races[id].numbers for other in others):
            return RaceReading(guesses=() if homebrew else (id, *others))
        if any(word == "half" and not any(at in span for span in found) for at, word in enumerate(said)):
            return RaceReading()  # a half-dwarf is not a dwarf
        return RaceReading(id)


def _misspelt(said: list[str], known: Mapping[str, str], found: Mapping[frozenset[int], str]) -> str | None:
    """Return the one race that is a slip away from the whole text, or from a word if no other is a race."""
    if (id := meant("".join(said), known)) and id not in found.values():
        return id
    ids = set() if found or "half" in said else {meant(word, known) for word in said} - {None}
    return ids.pop() if len(ids) == 1 else None


def _near(said: list[str], known: Mapping[str, str]) -> tuple[str, ...]:
    longest = max(said, key=len, default="")
    names = (nearest(word, known, 0.8) for word in dict.fromkeys(("".join(said), longest)) if len(word) > 3)
    return tuple(dict.fromkeys(known[name] for name in names if name))


def _named(said: list[str], known: Mapping[str, str]) -> dict[frozenset[int], str]:
    """Return the races that are named, by the places of their words. No word is of two races."""
    places = range(len(said))
    runs = [tuple(places[at : at + length]) for length in (4, 3, 2) for at in range(len(said) - length + 1)]
    pairs = [(a, b) for a in places for b in places if a != b]  # "Elf (Wood)"
    found: dict[frozenset[int], str] = {}
    for span in (*runs, *pairs, *((at,) for at in places)):
        name = next((form for form in singulars("".join(said[at] for at in span)) if form in known), None)
        if name and all(taken.isdisjoint(span) for taken in found):
            found[frozenset(span)] = known[name]
    return found
