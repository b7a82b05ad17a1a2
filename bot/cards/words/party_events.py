"""What happened to the whole party, as lines of plain text."""

from functools import singledispatch

from bot.cards.phrases import terrain_name
from bot.cards.words.holds import hold_words
from bot.cards.words.settings import summary
from bot.play import events as running
from bot.rules.clock import how_long
from bot.rules.context.weather import RAIN_FOR_SNOW
from bot.rules.events import Event, journey, settings
from bot.rules.state import FULL
from bot.rules.units import Units
from bot.rules.words import counted, listed

_OCCURRENCES: dict[journey.Occurrence, str] = {
    "sheltered": "The party shelters until it passes.",
    "pressed-on": "The party presses on.",
    "waiting": "The party waits with those whom it cannot carry.",
    "route-cleared": "The route is cleared.",
    "can-go-on": "The journey can go on.",
    "environment-roll-due": "The roll for a hazard comes as the party sets off.",
    "foraging-slows": "Foraging slows the next period of travel.",
    "skins-will-refill": (
        "Water is at hand here, so the skins will refill. /travel terrain can mark this place dry."
    ),
    "gm-added": "The party has a new GM.",
    "gm-removed": "A GM steps down.",
}
_TAKEN_BACK = {"replaced": "replaces", "rerolled": "rerolls", "dismissed": "dismisses"}
_SCHEDULE = {
    "cleared": "The schedule is cleared.",
    "paused": "The schedule is paused, and so are deadlines.",
    "resumed": "The schedule is running again.",
}


@singledispatch
def sentences(event: Event, units: Units) -> list[str]:
    raise NotImplementedError(f"No words for {type(event).__name__}")


@sentences.register
def _occurred(event: journey.Occurred, units: Units) -> list[str]:
    return [_OCCURRENCES[event.what]]


@sentences.register
def _quoted(event: journey.Quoted, units: Units) -> list[str]:
    return [event.text]


@sentences.register
def _hazard_taken_back(event: journey.HazardTakenBack, units: Units) -> list[str]:
    told = f"The GM {_TAKEN_BACK[event.how]} the hazard."
    return [told] if event.back_to is None else [f"Back to {units.dates.when(event.back_to)}.", told]


@sentences.register
def _arrived(event: journey.Arrived, units: Units) -> list[str]:
    return [f"🏁 The party reaches {event.stop or 'the end of its route'}."]


@sentences.register
def _terrain_entered(event: journey.TerrainEntered, units: Units) -> list[str]:
    parts = [terrain_name(event.terrain, event.road)]
    if event.vessel:
        parts.append(f"by {event.vessel}")
    if not event.watered:
        parts.append("with no water at hand")
    return [f"{'New terrain' if event.new else 'Terrain'}: {', '.join(parts)}."]


@sentences.register
def _route_set(event: journey.RouteSet, units: Units) -> list[str]:
    lines = [f"A route of {counted(event.legs, 'leg')}, {units.distance.show(event.miles)} in all."]
    if event.assumed:
        lines.append(f"No distance was given for {listed(event.assumed)}, so each is one day's travel.")
    if event.unused:
        lines.append(f"These words change nothing: {listed(event.unused, 12)}.")
    return lines


@sentences.register
def _capsized(event: journey.Capsized, units: Units) -> list[str]:
    return [f"The {event.vessel} capsizes into water at {units.temperature.show(event.temperature)}."]


@sentences.register
def _stayed_upright(event: journey.StayedUpright, units: Units) -> list[str]:
    return [f"The {event.vessel} stays upright."]


@sentences.register
def _fall_ordered(event: journey.FallOrdered, units: Units) -> list[str]:
    return [f"A fall of {units.length.show(event.feet)}."]


@sentences.register
def _supplies_brought(event: journey.SuppliesBrought, units: Units) -> list[str]:
    food, water = units.food.show(event.food), units.water.show(event.water)
    skins = f" and full waterskins ({water})" if event.water else ""
    return [f"They bring {counted(event.days, 'day')} of food ({food}){skins}."]


@sentences.register
def _supplies_lost(event: journey.SuppliesLost, units: Units) -> list[str]:
    water = f"{units.water.show(event.water)} of water"
    return [f"Lost: {units.food.show(event.food)} of food and {water}." if event.food else f"Lost: {water}."]


@sentences.register
def _supplies_foraged(event: journey.SuppliesForaged, units: Units) -> list[str]:
    return [f"In all they bring {units.of(event.supply).show(event.amount)} of {event.supply}."]


@sentences.register
def _skins_filled(event: journey.SkinsFilled, units: Units) -> list[str]:
    return [f"There is water here, and everyone fills up: {units.water.show(event.water)}."]


@sentences.register
def _pool_set(event: journey.PoolSet, units: Units) -> list[str]:
    unit = units.of(event.supply)
    return [f"{event.supply.capitalize()}: {unit.number(event.before)} → {unit.show(event.after)}."]


@sentences.register
def _pool_emptied(event: journey.PoolEmptied, units: Units) -> list[str]:
    if event.for_animals:
        return [f"The {event.supply} that is left is kept for the people. The animals get none."]
    return [f"The last of the {event.supply} is gone."]


@sentences.register
def _ration_set(event: journey.RationSet, units: Units) -> list[str]:
    if not event.by_standing_orders:
        return [f"{event.supply.capitalize()} rations: {event.percent}%."]
    if event.percent < FULL:
        return [f"Standing orders: short rations of {event.supply}."]
    return [f"Standing orders: full rations of {event.supply} again."]


@sentences.register
def _renamed(event: settings.Renamed, units: Units) -> list[str]:
    return [f"The party is now called {event.name}."]


@sentences.register
def _settings_changed(event: settings.SettingsChanged, units: Units) -> list[str]:
    before, after = summary(event.before, units).values(), summary(event.after, units).values()
    changed = [
        f"{setting.name}: {setting.words}."
        for was, setting in zip(before, after, strict=True)
        if setting.value != was.value
    ]
    return changed or ["The settings were already so."]


@sentences.register
def _house_rules_adopted(event: settings.HouseRulesAdopted, units: Units) -> list[str]:
    if event.standard:
        return ["The standard rules are in force again."]
    changes = counted(event.changes, "change")
    return [f"New house rules are in force, with {changes}. /rules marks what is not standard."]


@sentences.register
def _climate_set(event: settings.ClimateSet, units: Units) -> list[str]:
    told = f"Climate: {event.climate}, in {event.season}."
    return [f"{told} A terrain with a climate of its own will change it." if event.by_terrain else told]


@sentences.register
def _climate_changed(event: settings.ClimateChanged, units: Units) -> list[str]:
    if event.terrain:
        return [f"The climate is now {event.climate}, to suit the {event.terrain.lower()}."]
    return [f"The climate is {event.climate} again."]


@sentences.register
def _climate_kept(event: settings.ClimateKept, units: Units) -> list[str]:
    usual = listed([f"{terrain.lower()} is usually {climate}" for terrain, climate in event.usual.items()])
    although = f", although {usual}" if usual else ""
    return [f"The climate stays {event.climate}{although}. A GM can change it with /weather climate."]


@sentences.register
def _weather_pinned(event: settings.WeatherPinned, units: Units) -> list[str]:
    first, last, pin = event.first_day, event.last_day, event.pin
    what = "left to nature"
    if pin:
        degrees = pin.temperature
        temperature = None if degrees is None else f"{units.temperature.show(degrees)} ({event.rank})"
        what = ", ".join(filter(None, (temperature, pin.sky, pin.wind)))
    lines = [f"Weather for {units.dates.days(first, last)}: {what}."]
    if pin and pin.sky_temperature is not None:
        wrong, further = ("warm", "colder") if pin.sky in RAIN_FOR_SNOW else ("cold", "warmer")
        brought = units.temperature.show(pin.sky_temperature)
        lines.append(f"A day too {wrong} for that will be {brought} or {further}.")
    if odd := event.contradiction:
        against = [] if odd.temperature is None else [units.temperature.show(odd.temperature)]
        if odd.wind:
            against.append("calm air" if odd.wind == "calm" else f"a mere {odd.wind}")
        lines.append(f"⚠️ The {odd.sky} does not go with {' or '.join(against)}, but it stands as you set it.")
    if event.out_of_reach:
        lines.append("The party is underground, where no wind or sky reaches it.")
    return lines


@sentences.register
def _schedule_set(event: running.ScheduleSet, units: Units) -> list[str]:
    travels = f"one {event.step} {event.timetable.describe()}"
    if event.paused:
        return [f"After /travel resume, the party will travel {travels}."]
    return [f"The party now travels {travels}."]


@sentences.register
def _schedule_changed(event: running.ScheduleChanged, units: Units) -> list[str]:
    return [_SCHEDULE[event.how]]


@sentences.register
def _reminded(event: running.Reminded, units: Units) -> list[str]:
    return ["A reminder: the party is waiting for these rolls."]


@sentences.register
def _tick_held(event: running.TickHeld, units: Units) -> list[str]:
    held = "A tick was held" if event.times == 1 else f"{event.times:,} ticks were held"
    return [f"{held}. {hold_words(event.hold)}"]


@sentences.register
def _tick_late(event: running.TickLate, units: Units) -> list[str]:
    return [f"This tick is late by {how_long(event.seconds)}. Any others missed meanwhile are skipped."]


@sentences.register
def _undone(event: running.Undone, units: Units) -> list[str]:
    return [f"Undone: {event.label}. It is {units.dates.when(event.now)}."]


@sentences.register
def _party_imported(event: running.PartyImported, units: Units) -> list[str]:
    now = units.dates.when(event.now)
    schedule = " and a paused schedule" if event.schedule_paused else ""
    return [f"{event.name} is imported, with {counted(event.members, 'member')}{schedule}. It is {now}."]


@sentences.register
def _pace_set(event: journey.PaceSet, units: Units) -> list[str]:
    return [f"The pace on land is now {event.pace}."]
