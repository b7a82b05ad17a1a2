"""The words for events of spells, supplies that do not keep, and vehicles."""

from bot.cards.words.member_events import clause
from bot.cards.words.party_events import sentences
from bot.rules.clock import how_long
from bot.rules.events import aids
from bot.rules.units import Units
from bot.rules.words import counted, listed


def vehicle_words(counts: dict[str, int]) -> str:
    """Return "the wagon and 2 dogsleds"."""
    return listed([f"the {kind}" if count == 1 else counted(count, kind) for kind, count in counts.items()])


def _amounts(food: float, water: float, units: Units) -> str:
    amounts = {"food": food, "water": water}
    return listed([f"{units.of(what).show(amount)} of {what}" for what, amount in amounts.items() if amount])


@clause.register
def _spell_cast(event: aids.SpellCast, units: Units) -> str:
    text = f"casts {event.spell}{', now and each day' if event.daily else ''}"
    if made := _amounts(event.food, event.water, units):
        text += f": {made}"
    if event.feeds:
        text += f", which feeds {event.feeds:g} for a day"
    if event.shelters:
        text += f": {event.shelters} can rest out of the weather"
    if event.food and event.food_keeps:
        text += f". The food keeps for {how_long(event.food_keeps)}, and is eaten first"
    if event.spare_water:
        text += f". Of the water, {units.water.show(event.spare_water)} overflows the skins and lasts a day"
    return text


@clause.register
def _spell_stopped(event: aids.SpellStopped, units: Units) -> str:
    return f"stops casting {event.spell} each day"


@clause.register
def _hitched(event: aids.Hitched, units: Units) -> str:
    return f"is hitched to a {event.vehicle}"


@clause.register
def _boarded(event: aids.Boarded, units: Units) -> str:
    return f"rides in a {event.vehicle}"


@sentences.register
def _spell_ruled(event: aids.SpellRuled, units: Units) -> list[str]:
    return [f"The GM {'forbids' if event.forbidden else 'allows'} {event.spell}."]


@sentences.register
def _supplies_saved(event: aids.SuppliesSaved, units: Units) -> list[str]:
    return [f"Saved by {event.by}: {_amounts(event.food, event.water, units) or 'the supplies'}."]


@sentences.register
def _food_lapsed(event: aids.FoodLapsed, units: Units) -> list[str]:
    return [f"{units.food.show(event.food)} of food would not keep, and is gone."]


@sentences.register
def _rain_caught(event: aids.RainCaught, units: Units) -> list[str]:
    return [f"The party catches {units.water.show(event.water)} of rain."]


@sentences.register
def _vehicles_changed(event: aids.VehiclesChanged, units: Units) -> list[str]:
    vehicles = vehicle_words(event.counts)
    told = {
        "added": f"The party takes {vehicles}.",
        "removed": f"The party gives up {vehicles}.",
        "left-behind": f"The party leaves {vehicles} behind.",
    }[event.how]
    if event.vessel:
        told += f" On water it goes by {event.vessel}, at {units.pace.show(event.mph)}."
    return [told]


@sentences.register
def _halted(event: aids.HaltedForVehicles, units: Units) -> list[str]:
    return ["The party halts. It can take another way, camp, or change its vehicles with /party vehicle."]
