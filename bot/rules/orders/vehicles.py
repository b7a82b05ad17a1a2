"""Adding and removing vehicles, and hitching their teams."""

import re
from collections import Counter
from dataclasses import dataclass

from bot.rules.bounds import MOST_VEHICLES
from bot.rules.context import Context
from bot.rules.context.names import named
from bot.rules.context.surroundings import vessel_mph
from bot.rules.context.vehicles import land_vehicles, team_of, vessel_of
from bot.rules.engine import Order
from bot.rules.events.aids import Hitched, VehiclesChanged
from bot.rules.numbers import in_digits
from bot.rules.orders.members import Enlist, Recruit
from bot.rules.orders.mounts import free_animals, take_free_seats
from bot.rules.orders.stats import Stats
from bot.rules.refusal import Refusal
from bot.rules.rulebook import Rulebook
from bot.rules.rulebook.schema.aids import LandVehicle
from bot.rules.state import Member
from bot.rules.state.aids import Vehicle
from bot.rules.travel.vehicles import counts_of, give_up
from bot.rules.words import counted, find, folded, listed

LONGEST_LIST = 300
_ITEM = re.compile(r"(?:(?:an?|the|our) )?(?:(-?\d+) ?[x×]? ?)?(.*?)(?: ?[x×] ?(\d+)| \((\d+)\))?")


def vehicle_names(rules: Rulebook) -> dict[str, tuple[str, ...]]:
    tables = rules.tables
    on_land = {id: row.aliases for id, row in tables.vehicles.items()}
    return on_land | {id: row.aliases for id, row in tables.vessels.items()}


def read_vehicles(typed: str, rules: Rulebook) -> dict[str, int | None]:
    """Return each kind in "2 dogsleds and a cart", with its number if one is given."""
    if len(typed) > LONGEST_LIST:
        raise Refusal(f"A list of vehicles can have at most {LONGEST_LIST} characters.")
    found: dict[str, int | None] = {}
    for part in filter(None, map(str.strip, re.split(r"[,;&+]|\band\b", folded(typed)))):
        item = _ITEM.fullmatch(in_digits(part))
        assert item  # every part of the pattern is optional
        id = find(item[2], vehicle_names(rules), "vehicle")
        number = item[1] or item[3] or item[4] or ("1" if re.match(r"an? ", part) else None)
        if number and not 1 <= int(number) <= MOST_VEHICLES:
            raise Refusal(f"Give a number of vehicles from 1 to {MOST_VEHICLES}, not {number}.")
        found[id] = (found.get(id) or 0) + int(number) if number else found.get(id)
    if not found:
        raise Refusal("Name a vehicle, such as: wagon, 2 dogsleds or canoes.")
    return found


def _changed(ctx: Context, event: VehiclesChanged) -> VehiclesChanged:
    if event.counts.keys() & ctx.rules.tables.vessels.keys():
        event.vessel, event.mph = vessel_of(ctx), vessel_mph(ctx)
    return event


@dataclass(frozen=True)
class AddVehicles(Order):
    """The `team` is shared out among those that go by land. With none named, free animals are hitched."""

    label = "add a vehicle"
    vehicles: str
    team: str | None = None

    def apply(self, ctx: Context) -> None:
        journey, rows = ctx.journey, ctx.rules.tables.vehicles
        counts = {id: number or 1 for id, number in read_vehicles(self.vehicles, ctx.rules).items()}
        new = [Vehicle(id) for id in Counter(counts).elements()]
        if (total := len(journey.vehicles) + len(new)) > MOST_VEHICLES:
            raise Refusal(f"A party can have at most {MOST_VEHICLES} vehicles, and that would make {total}.")
        journey.vehicles += new
        ctx.emit(_changed(ctx, VehiclesChanged("added", counts)))
        drawn = [vehicle for vehicle in new if vehicle.kind in rows]
        if self.team is not None:
            _share_out(ctx, self.team, drawn)
        else:
            for id in filter(rows.__contains__, counts):
                _find_teams(ctx, rows[id], [vehicle for vehicle in drawn if vehicle.kind == id])
        take_free_seats(ctx, ctx.living.members if drawn else [])


def _hitch(ctx: Context, animals: list[Member], vehicles: list[Vehicle]) -> None:
    for at, animal in enumerate(animals):
        vehicle = vehicles[at * len(vehicles) // len(animals)]
        vehicle.team = (*vehicle.team, animal.id)
        ctx.emit(Hitched(animal.id, animal.name, vehicle.kind))


def _share_out(ctx: Context, typed: str, vehicles: list[Vehicle]) -> None:
    if not vehicles:
        raise Refusal("A vessel needs no team.")
    animals = named(ctx.living.members, typed)
    free = {animal.id for animal in free_animals(ctx, animals)}
    if people := [member.name for member in animals if not member.is_animal]:
        raise Refusal(f"Only animals can be in a team, which leaves out {listed(people)}.")
    if busy := [animal.name for animal in animals if animal.id not in free]:
        raise Refusal(
            f"{listed(busy)} cannot be hitched while ridden or in another team. "
            "/party edit mount:none takes a rider off."
        )
    if len(animals) < len(vehicles):
        raise Refusal(f"{counted(len(vehicles), 'vehicle')} need at least as many animals.")
    _hitch(ctx, animals, vehicles)


def _find_teams(ctx: Context, row: LandVehicle, vehicles: list[Vehicle]) -> None:
    """Hitch free animals, the largest first. A dogsled takes only its own kind, and brings any it lacks."""
    rules, wanted, own = ctx.rules, row.team * len(vehicles), row.comes_with

    def free() -> list[Member]:
        animals = free_animals(ctx, ctx.living.members)
        fitting = [m for m in animals if own is None or rules.race(m.race) is rules.tables.races[own.race]]
        return sorted(fitting, key=lambda animal: -rules.bulk(animal.size))[:wanted]

    if own and (lacking := wanted - len(free())):
        stats = Stats(own.race.replace("-", " ").capitalize(), own.con, own.hp, race=own.race)
        Enlist((Recruit(stats, "pack", lacking, numbered=True),)).apply(ctx)
    if len(animals := free()) < len(vehicles):
        raise Refusal(
            f"Each {vehicles[0].kind} needs an animal to draw it, and too few are free. "
            "Add some first, as in: /party add name:Mule con:13 hp:11"
        )
    _hitch(ctx, animals, vehicles)


@dataclass(frozen=True)
class HitchTeam(Order):
    """Add animals to the vehicle whose team is smallest."""

    label = "hitch a team"
    team: str

    def apply(self, ctx: Context) -> None:
        if not (vehicles := land_vehicles(ctx)):
            raise Refusal("The party has no cart, wagon or sled. Add one with the add option.")
        _share_out(ctx, self.team, [min(vehicles, key=lambda vehicle: len(team_of(ctx, vehicle)))])
        take_free_seats(ctx, ctx.living.members)


@dataclass(frozen=True)
class RemoveVehicles(Order):
    """With no number, every one of a kind goes. Teams and supplies stay with the party."""

    label = "remove a vehicle"
    vehicles: str

    def apply(self, ctx: Context) -> None:
        going: list[Vehicle] = []
        for id, number in read_vehicles(self.vehicles, ctx.rules).items():
            had = [vehicle for vehicle in ctx.journey.vehicles if vehicle.kind == id]
            if len(had) < (number or 1):
                raise Refusal(f"The party has {counted(len(had), id) if had else f'no {id}'}.")
            going += sorted(had, key=lambda vehicle: len(team_of(ctx, vehicle)))[:number]
        event = VehiclesChanged("removed", counts_of(going))
        give_up(ctx, going)
        ctx.emit(_changed(ctx, event))
