"""The one place that decides what players may know of a party."""

from dataclasses import replace

from bot.rules.clock import day_of
from bot.rules.context.weather import weather_on, weather_under
from bot.rules.rulebook import rulebook
from bot.rules.state import Front, Journey, Party, Pin


def public_view(party: Party) -> Party:
    """Return the party without its secrets: the seed, the weather's true front, the GM's pins, blind DCs.

    Of an encounter, it has only that something has stirred.
    On a map, it has the place where it believes that it is. What it knows of the land is its `Chart`.
    Today's weather is there as a pin, so a storm that the GM set looks like one that blew in. The view
    shares the rest of its state with the party, and must not be changed.
    """
    journey, rules = party.journey, rulebook(party.settings)
    today, weather = day_of(journey.now), weather_on(party, rules)
    pin = party.pins.get(today)
    # The day's low and high show the front's warmth, unless the GM or the terrain has fixed them.
    temperature = pin.temperature if pin else None
    natural = weather_under(journey.front, party, rules)
    if (weather.low, weather.high) != (natural.low, natural.high):
        temperature = weather.high  # a sky that the GM set has brought it
    fixed = temperature is not None or rules.tables.terrains[journey.ground.terrain].temperature is not None
    seen = replace(
        journey,
        front=Front(0 if fixed else journey.front.warmth),
        prompts=[prompt.public() for prompt in journey.prompts],
        exploration=journey.exploration and journey.exploration.public(),
        encounter=journey.encounter and journey.encounter.public(),
        rows_met=(),
        rolled={},  # it would show that a failed blind roll had called for another die
        before_hazard=journey.before_hazard and Journey(),  # only that there is one
    )
    return replace(party, seed="", journey=seen, pins={today: Pin(temperature, weather.wind, weather.sky)})
