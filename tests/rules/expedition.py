"""A party in the engine alone, with dice that show what a test needs."""

from bot.rules.clock import HOUR
from bot.rules.context import Context
from bot.rules.engine import play
from bot.rules.events.journey import TimePassed
from bot.rules.events.members import Harmed, Rolled
from bot.rules.forecast.calm import forecast
from bot.rules.forecast.warnings import cautions
from bot.rules.orders.answers import GiveRuling
from bot.rules.orders.edits import Outfit
from bot.rules.orders.members import Enlist, Recruit
from bot.rules.orders.settings import Configure
from bot.rules.orders.stats import Stats
from bot.rules.orders.travel import Advance, Camp, GoOn, SetTerrain
from bot.rules.orders.weather import PinWeather
from bot.rules.rulebook.house_rules import house_rules
from bot.rules.state import WHOLE, Party, PartySettings
from bot.rules.survival.death import death_rulings

GM = 1
SPARE, DIES = GiveRuling("death", "spare"), GiveRuling("death", "dies")
TICK = Advance(unattended=True)


class Loaded:
    """Dice fixed by purpose, such as march=1. Otherwise checks pass, damage is 1s, and nothing strikes."""

    def __init__(self, **faces):
        self.faces = faces

    def roll(self, key, count, sides):
        if isinstance(key[0], str):  # the weather never changes
            return [100, 50, 1, 1] if count == 4 else [sides] * count  # or an encounter's last row
        purpose = key[1].split(" ", 1)[1].replace(" ", "_")
        return [min(sides, self.faces.get(purpose, 1 if purpose.endswith("damage") else sides))] * count


class Expedition:
    def __init__(self, terrain="plains", dice=None, house=None, temperature=60, **settings):
        self.party = Party(
            "Test",
            "seed",
            [GM],
            settings=PartySettings(house=house_rules(house) if house else "", **settings),
        )
        self.dice = dice or Loaded()
        self.events = []
        self.order(SetTerrain(terrain))
        if temperature is not None:
            self.weather(temperature)

    @property
    def journey(self):
        return self.party.journey

    @property
    def food(self):
        return self.journey.food.amount / WHOLE

    @property
    def water(self):
        return self.journey.water.amount / WHOLE

    @property
    def stop(self):
        """Why the clock has stopped, if it has."""
        return self.journey.stop and self.journey.stop.reason

    @property
    def dying(self):
        return [ruling.member for ruling in death_rulings(self.journey)]

    @property
    def warnings(self):
        return cautions(self.context(), forecast(self.party, unattended=False))

    def context(self, user=GM):
        return Context(self.party, self.dice, user)

    def order(self, order, user=GM):
        ctx = self.context(user)
        play(ctx, order)
        self.events = ctx.events
        return self

    def through(self, order):
        """Give an order, and go on whenever the clock stops."""
        events = self.order(order).events
        while self.journey.stop and self.journey.task and not self.journey.waiting:
            events += self.order(GoOn()).events
        self.events = events
        return self

    def add(self, name="Mira", con=14, hp=500, kind=None, player=None, count=1, gear=None, **stats):
        self.order(Enlist((Recruit(Stats(name, con, hp, **stats), kind, count, player),)))
        if gear:
            self.order(Outfit(name, gear))
        return self.journey.members[-1]

    def join(self, name, player, con=14, hp=20, **stats):
        """Add a character as their own player would."""
        self.order(Enlist((Recruit(Stats(name, con, hp, **stats), "character", player=player),)), player)
        return self.journey.members[-1]

    def weather(self, temperature=None, wind="calm", sky=None):
        return self.order(PinWeather(temperature, wind, sky, days=300))

    def camp(self, hours, shelter="open"):
        return self.through(Camp(hours, shelter))

    def adopt(self, house):
        """Change the house rules in the middle of a journey."""
        return self.order(Configure({"house": house_rules(house)}))

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def dcs(self):
        return [roll.target for roll in self.of(Rolled)]

    @property
    def damage(self):
        return [str(harm.dice) for harm in self.of(Harmed)]

    @property
    def miles(self):
        return round(sum(span.miles for span in self.of(TimePassed)), 6)

    def hours_of_checks(self):
        """Return the hours from the order's start at which each roll or unrolled harm fell."""
        hours, start, now, last = [], self.of(TimePassed)[0].start, None, None
        for event in self.events:
            if isinstance(event, TimePassed):
                now = event.end
            elif isinstance(event, Rolled) or (isinstance(event, Harmed) and not isinstance(last, Rolled)):
                hours.append((now - start) / HOUR)
            last = event
        return hours


def alone(terrain="plains", dice=None, **settings):
    """Return an expedition of one hardy hireling, whose checks roll by themselves, and that hireling."""
    trip = Expedition(terrain, dice, **settings)
    return trip, trip.add()
