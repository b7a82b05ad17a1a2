"""Time zones by the names that people know: a city, a country, an abbreviation or the full name."""

import difflib
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from itertools import chain, islice
from zoneinfo import ZoneInfo, available_timezones

from bot.rules.packaged import packaged_toml
from bot.rules.refusal import Doubt, Refusal
from bot.rules.words import words

MOST_SUGGESTIONS = 25  # as many as Discord will show
NO_OFFSETS = "An offset does not follow daylight time. Name a city on your clock, such as Europe/Berlin."

_LONGEST = 100
_REGIONS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_FILLER = {
    "time",
    "zone",
    "timezone",
    "standard",
    "daylight",
    "summer",
    "mean",
    "saving",
    "savings",
    "the",
    "and",
}
_NOT_PLACES = {"north", "south", "center"}  # each ends the name of a zone
_OFFSET = re.compile(r"(?:\b(?:utc|gmt) ?)?([-+−]) ?(\d{1,2})(?:[:.]?(\d\d?))?\b", re.IGNORECASE)
_SEASONS = (datetime(2030, 1, 15), datetime(2030, 7, 15))


def read_zone(typed: str) -> str:
    """Return the tz database's name for the zone that someone typed."""
    zones = _zones_named(typed)
    if len({_clock(zone) for zone in zones}) == 1:
        return zones[0]
    if _OFFSET.search(typed[:_LONGEST]):
        raise Refusal(NO_OFFSETS)
    if zones:
        choices = {_clock(zone): zone for zone in reversed(zones)}
        firsts = [zone for zone in zones if zone in choices.values()]
        message = f'"{typed[:40]}" has more than one clock. Did you mean {" or ".join(firsts[:4])}?'
        raise Doubt(message, typed, firsts, "timezone")
    # Finding near misses takes milliseconds, which a refusal can afford and autocomplete cannot.
    key, names = _key(typed), _names()
    guesses = suggest_zones(typed) or [
        names[near] for near in difflib.get_close_matches(key, names, cutoff=0.7)
    ]
    advice = "Name a large city near you, such as Europe/London or New York."
    if key and guesses:
        advice = f"Did you mean {' or '.join(islice(dict.fromkeys(guesses), 3))}?"
    raise Doubt(f'I do not know the time zone "{typed[:40]}". {advice}', typed, guesses, "timezone")


def is_zone(typed: str) -> bool:
    return bool(_zones_named(typed))


def same_clock(typed: str, zone: str) -> bool:
    """Return whether a name can stand for a zone's clock, as CET can for Paris and MST for Phoenix."""
    own = {_key(ZoneInfo(zone).tzname(season) or "").replace("utc", "gmt") for season in _SEASONS}
    return _key(typed) in own or _clock(zone) in map(_clock, _zones_named(typed))


def suggest_zones(typed: str) -> list[str]:
    """Return zones for autocomplete: an exact match, then names that start so, then names that contain it."""
    key, names = _key(typed), _names()
    matches = [name for name in names if key in name]
    ranked = chain((name for name in matches if name.startswith(key)), matches)
    zones = dict.fromkeys(chain(_zones_named(typed), (names[name] for name in ranked)))
    return list(islice(zones, MOST_SUGGESTIONS))


def _zones_named(typed: str) -> list[str]:
    """Return the zones that fit every word: "Austin, TX", "US Eastern", "EST (UTC-5)"."""
    if len(typed) > _LONGEST:
        return []
    if (key := _key(typed)) in _names() and not _OFFSET.search(typed):
        return [_names()[key]]
    if typed.strip() == "WEST":  # in capitals it is Western European Summer Time
        return ["Europe/Lisbon"]
    said, phrases, at = _words(_OFFSET.sub(" ", typed)), list[list[str]](), 0
    while at < len(said):
        for end in range(len(said), at, -1):
            if zones := _place("".join(said[at:end]), after_another=bool(phrases)):
                break
        else:
            return []
        phrases.append(zones)
        at = end
    clocks = [set(map(_clock, zones)) for zones in phrases]
    fitting = [zone for zone in min(phrases, key=len, default=[]) if all(_clock(zone) in c for c in clocks)]
    for sign, hours, minutes in _OFFSET.findall(typed):
        offset = timedelta(hours=int(hours), minutes=int(minutes or 0)) * (1 if sign == "+" else -1)
        fitting = [zone for zone in fitting if offset in _clock(zone)]
    return fitting


def _place(key: str, *, after_another: bool) -> list[str]:
    zones = [_names()[key]] if key in _names() else _wide_places().get(key, [])
    if after_another:
        return zones + [zone for zone, states in _written()["states"].items() if key.upper() in states]
    return zones


@cache
def _clock(zone: str) -> tuple[timedelta | None, ...]:
    """Return a zone's offsets in January and in July."""
    return tuple(ZoneInfo(zone).utcoffset(season) for season in _SEASONS)


def _written() -> dict[str, dict[str, list[str]]]:
    return packaged_toml("bot.play.schedule", "zones.toml")


@cache
def _names() -> dict[str, str]:
    """Map every name of one zone to that zone, the commonest first."""
    everyday = _written()["everyday"]
    names = {_key(name): zone for zone, others in everyday.items() for name in others}
    unclear = {*map(_key, _written()["ambiguous"]), *_NOT_PLACES}
    # The Etc/GMT zones are left out because their signs run backwards.
    zones = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    for zone in chain(everyday, zones):
        region, city = zone.partition("/")[0], zone.rpartition("/")[2]
        if region in _REGIONS and _key(city) not in unclear:
            names.setdefault(_key(city), zone)
    return names | {_key(zone): zone for zone in zones} | {"etc/utc": "UTC"}


@cache
def _wide_places() -> dict[str, list[str]]:
    """Map each region, country and ambiguous name to the zones that it may mean."""
    by_code: dict[str, list[str]] = {}
    for code, _, zone, *_ in _rows("zone.tab"):
        by_code.setdefault(code, []).append(zone)
    places = {_key(name): by_code.get(code, []) for code, name in _rows("iso3166.tab")}
    for region in _REGIONS:
        zones = [zone for zone in chain(*by_code.values()) if zone.startswith(region)]
        for name in (region, f"{region}s"):
            places.setdefault(_key(name), zones)
    places |= {"us": by_code["US"], "usa": by_code["US"]}
    return places | {_key(name): zones for name, zones in _written()["ambiguous"].items()}


def _rows(table: str) -> Iterator[list[str]]:
    lines = files("tzdata").joinpath("zoneinfo", table).read_text(encoding="utf-8").splitlines()
    return (line.split("\t") for line in lines if not line.startswith("#"))


def _words(name: str) -> list[str]:
    return [word for word in words(name[:_LONGEST].replace(".", "")) if word not in _FILLER]


def _key(name: str) -> str:
    """Reduce "São Paulo", "sao_paulo" and "Sao Paulo time" to the same thing. A slash is kept."""
    return "/".join("".join(_words(part)) for part in name[:_LONGEST].split("/"))
