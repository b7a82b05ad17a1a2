"""Imperial and metric. The game is played in imperial units and converted at the edges."""

from dataclasses import dataclass, field

from bot.rules.calendars.dates import Dates

KM_PER_MILE = 1.609344


@dataclass(frozen=True, slots=True)
class Unit:
    """A unit that users read and type, as a scale and an offset from the game's own."""

    symbol: str
    scale: float = 1
    offset: float = 0
    decimals: int = 1
    singular: str = ""  # if the symbol is a word

    def convert(self, amount: float) -> float:
        """Return a game amount in this unit."""
        return amount * self.scale + self.offset

    def number(self, amount: float) -> str:
        """Return a game amount in this unit, rounded for reading and without the symbol."""
        value = self.convert(amount)
        decimals = min(self.decimals, 1) if abs(value) >= 10 else self.decimals
        text = f"{round(value, decimals) + 0:,.{decimals}f}"  # adding 0 turns −0 into 0
        return (text.rstrip("0").rstrip(".") if decimals else text).replace("-", "−")

    def show(self, amount: float) -> str:
        is_one = round(self.convert(amount), self.decimals) == 1
        return f"{self.number(amount)} {self.singular if is_one and self.singular else self.symbol}"

    def read(self, typed: float) -> float:
        """Return a typed amount in the game's unit."""
        return (typed - self.offset) / self.scale


@dataclass(frozen=True, slots=True)
class Units:
    """How a reader is told of amounts and of days."""

    distance: Unit
    pace: Unit
    length: Unit
    temperature: Unit
    food: Unit
    water: Unit
    dates: Dates = field(default_factory=Dates)

    def of(self, supply: str) -> Unit:
        """Return the unit of "food" or of "water"."""
        return self.food if supply == "food" else self.water


IMPERIAL = Units(
    distance=Unit("miles", decimals=2, singular="mile"),
    pace=Unit("mph", decimals=2),
    length=Unit("ft", decimals=0),
    temperature=Unit("°F", decimals=0),
    food=Unit("lb"),
    water=Unit("gal"),
)
METRIC = Units(
    distance=Unit("km", KM_PER_MILE),
    pace=Unit("km/h", KM_PER_MILE),
    length=Unit("m", 0.3),  # as metric D&D books have it: 10 ft is 3 m
    temperature=Unit("°C", 5 / 9, -160 / 9, decimals=0),
    food=Unit("kg", 0.45359237),
    water=Unit("L", 3.785411784),
)
