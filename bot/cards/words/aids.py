"""What a spell, a trait or a piece of gear does for the journey, in words."""

from bot.cards.phrases import bonus
from bot.rules.clock import how_long
from bot.rules.rulebook.schema import Tables
from bot.rules.rulebook.schema.aids import Aid, LandVehicle, Spell
from bot.rules.units import Units
from bot.rules.words import listed


def _places(ids: tuple[str, ...], tables: Tables) -> list[str]:
    return [tables.terrains[id].name.lower() for id in ids]


def _speeds(speeds: dict[str, float], tables: Tables) -> list[str]:
    return [f"{speed:.0%} speed on {tables.terrains[id].name.lower()} ground" for id, speed in speeds.items()]


def _makes(aid: Aid, units: Units) -> list[str]:
    made = [f"{units.food.show(aid.food)} of food"] if aid.food else []
    if aid.feeds:
        made.append(f"a day's food for {aid.feeds:g}{' of any size' if aid.any_size else ''}")
    if aid.water:
        made.append(f"{units.water.show(aid.water)} of water")
    if aid.waters:
        made.append(f"a day's water for {aid.waters:g}")
    if not made:
        return []
    text = listed(made)
    if isinstance(aid, Spell) and aid.grows:
        text += (
            " for each slot level" if aid.level <= 1 else f" at level {aid.level}, and more at higher ones"
        )
    if aid.from_the_land:
        text += " where things grow"
    return [text, f"the food keeps for {how_long(aid.keeps)}"] if aid.keeps else [text]


def aid_words(aid: Aid, tables: Tables, units: Units) -> str:
    parts = _makes(aid, units)
    if aid.rain_water:
        parts.append(f"{units.water.show(aid.rain_water)} of water on a day of rain")
    if aid.purifies:
        parts.append("saves what a hazard spoils")
    if aid.shelters:
        parts.append(f"{aid.shelters} members, Medium or smaller, rest out of the weather")
    parts += _speeds(aid.speed, tables)
    if aid.at_home_in:
        parts.append(f"at home in {listed(_places(aid.at_home_in, tables), 30)}")
    parts += [f"{bonus(amount)} on {roll} rolls" for roll, amount in aid.bonus.items()]
    if aid.advantage:
        parts.append(f"advantage on {listed(list(aid.advantage), 30)} rolls")
    return "; ".join(parts)


def goes_over(row: LandVehicle, tables: Tables) -> str:
    """Return "road, plains or desert", with any speed of its own."""
    places = _places(row.terrains, tables) + (["any frozen land"] if row.on_snow else [])
    *others, last = places or ["nothing"]
    ground = f"{', '.join(others)} or {last}" if others else last
    return "; ".join([ground, *_speeds(row.speed, tables)])
