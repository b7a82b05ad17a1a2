"""Where and when a new table is to be rolled, from its name and the GM's word."""

from functools import lru_cache

from bot.rules.rulebook.loading import tables_with
from bot.rules.state.encounters import ANYWHERE, TableOutline, TableUse, When
from bot.rules.travel.encounters.links import key_of
from bot.rules.words import look_up, spellings, words

RIVER = "river"  # upstream and downstream share their tables

_HOURS: dict[str, When] = {"day": "day", "daytime": "day", "night": "night", "nighttime": "night"}


def place_of(terrain: str) -> str:
    return RIVER if terrain in ("upstream", "downstream") else terrain


def places(house: str) -> dict[str, tuple[str, ...]]:
    """Return each place that can have a table, with its other names."""
    found: dict[str, tuple[str, ...]] = {ANYWHERE: ("any", "all", "everywhere")}
    for id, terrain in tables_with(house).terrains.items():
        found[place_of(id)] = (*found.get(place_of(id), ()), id, terrain.name, *terrain.aliases)
    return found


@lru_cache(maxsize=32)
def _spellings(house: str) -> dict[str, str]:
    return spellings({id: names for id, names in places(house).items() if id != ANYWHERE})


def use_in_name(name: str, house: str = "", *, whole: bool = False) -> TableUse | None:
    """Return what "Swamp encounters (night)" says of its use. A `whole` name must say nothing else."""
    said = [word for word in words(name) if word not in ("encounter", "encounters", "by", "at")]
    found = [look_up(word, _spellings(house)) for word in said]
    hours = {_HOURS[word] for word in said if word in _HOURS}
    if whole and any(place is None and word not in _HOURS for word, place in zip(said, found, strict=True)):
        return None
    place = next(filter(None, found), None)
    if not (place or hours):
        return None
    return TableUse(place or ANYWHERE, hours.pop() if len(hours) == 1 else "always")


def uses_for(
    tables: list[TableOutline], house: str, terrain: str | None, when: When | None
) -> list[TableUse | None]:
    """Return a use for each new table, or None if it only serves others, or an earlier one has that use."""
    named_by_others = {key_of(link) for table in tables for link in table.links}
    guesses = [use_in_name(table.name, house) for table in tables]
    by_terrain = len(tables) > 1 and any(guess and guess.terrain != ANYWHERE for guess in guesses)
    uses: list[TableUse | None] = []
    for table, guess in zip(tables, guesses, strict=True):
        own = guess or TableUse(ANYWHERE)
        if by_terrain and own.terrain != ANYWHERE:
            use = TableUse(own.terrain, own.when if own.when != "always" else when or "always")
        else:
            use = TableUse(terrain or own.terrain, when or own.when)
        only_serves = key_of(table.name) in named_by_others or (by_terrain and use.terrain == ANYWHERE)
        uses.append(None if use in uses or (only_serves and own.terrain == ANYWHERE) else use)
    return uses
