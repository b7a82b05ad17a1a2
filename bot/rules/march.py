"""Carrying out the task in hand, one step at a time: travelling, camping, or a scene."""

import math

from bot.rules import hazards, navigation, recovery, standing
from bot.rules.clock import DAY, HOUR, NEVER, day_of
from bot.rules.events import Activity
from bot.rules.exposure import scene_pressures
from bot.rules.ordeals import Pressure
from bot.rules.passage import pass_time
from bot.rules.run import Run
from bot.rules.state import MOST_DAYS, Ground, Member, Route, Shelter, Task
from bot.rules.supplies import fill_skins, relieve_the_deprived
from bot.rules.surroundings import Surroundings, base_pace, ground_name, has_water, surroundings

NOBODY_CAN_WALK = "Nobody is on their feet, so the party cannot travel. Camp, or heal someone."


def step(run: Run, task: Task) -> None:
    """Do the next thing that the task calls for, or finish it."""
    journey = run.journey
    if task.left <= 0:
        journey.task = None
        return
    if journey.now >= task.ends:
        journey.task = None
        run.halt(f"One order covers at most {MOST_DAYS} days.")
        return
    here = surroundings(run)
    if task.kind == "scene":
        task.left -= pass_time(run, here, "scene", task.left, scene_pressures(run, run.company.living))
    elif task.kind == "camp":
        task.left -= _camp(run, here, task.left, task.shelter)
    elif task.kind != "advance" or not day_is_done(run, here):
        _travel(run, here, task)
    elif task.begun and task.until in (None, "camp"):
        journey.task = None
    else:
        _camp(run, here, min(recovery.morning(run), task.ends) - journey.now, None)


def day_is_done(run: Run, here: Surroundings) -> bool:
    """Return whether an advance must camp before it goes on."""
    if here.vessel and here.vessel.crewed:
        return run.journey.travelled >= here.vessel.day
    if not run.journey.travelled:
        return recovery.too_late_to_start(run)
    return run.journey.travelled >= _hours_of_day(run, here)


def _hours_of_day(run: Run, here: Surroundings) -> int:
    """Return how long an advance may travel in a day. Only a standing order takes it past the usual."""
    if here.vessel:
        return here.vessel.day
    task = run.journey.task
    return run.rules.tables.travel.walking_day + (
        run.settings.push_hours * HOUR if task and task.unattended else 0
    )


def _own_shelter(run: Run) -> Shelter:
    return "tents" if run.settings.tents else "open"


def _camp(run: Run, here: Surroundings, most: int, shelter: Shelter | None) -> int:
    journey = run.journey
    if not journey.halted:
        journey.covered.clear()
    if here.terrain.open_sea and here.wind.storm:
        journey.navigated = True  # there is no course to keep, but the storm must still be ridden out
        if navigation.find_the_way(run, here):
            return 0
    shelter = "building" if here.sheltered else shelter or _own_shelter(run)
    if shelter != "open" and not journey.effects:
        here.holds_for = _seconds_of_calm(run, here)
    return pass_time(run, here, "camp", most, [], shelter=shelter)


def _seconds_of_calm(run: Run, here: Surroundings) -> int:
    """Return how long a camp need not stop to look at the weather, because tents make it all safe."""
    rules, weather, now = run.rules, run.weather, run.journey.now
    if weather.low not in rules.safe_in_tents or weather.high not in rules.safe_in_tents:
        return here.holds_for
    swing = 2 * rules.tables.weather.most_drift + 2  # the most that tomorrow can differ from today
    tomorrow_too = weather.low - swing in rules.safe_in_tents and weather.high + swing in rules.safe_in_tents
    today = day_of(now)
    # Away from water, a new day's heat changes how fast the party drinks.
    if (
        tomorrow_too
        and here.watered
        and not here.vessel
        and run.party.pins.keys().isdisjoint((today, today + 1))
    ):
        return DAY
    return DAY - now % DAY


def _travel(run: Run, here: Surroundings, task: Task) -> None:
    journey = run.journey
    if not run.column.able:
        journey.task = None
        journey.halt = NOBODY_CAN_WALK
        return
    if not journey.period_left:
        _start_period(run, here, task)
        if run.shaken:
            return
    wait: Activity | None = "sheltering" if here.sheltered else None
    if task.unattended and not wait:
        wait = standing.reason_to_wait(run, here)
    if not wait and journey.roll_due:
        hazards.roll_environment(run)
        if journey.effects or journey.halt or journey.waiting:
            return
    if not wait and (here.wind.storm or here.murky or here.vessel) and navigation.find_the_way(run, here):
        return

    day = _hours_of_day(run, here)
    most = min(task.left, journey.period_left, day - journey.travelled if task.kind == "advance" else NEVER)
    if not journey.travelled:
        recovery.start_day(run)
    if wait:
        shelter = "building" if here.sheltered else _own_shelter(run)
        mph, seconds = 0.0, pass_time(run, here, wait, most, [], shelter=shelter)
    else:
        mph = pace(run, here, hustling=task.kind == "hustle")
        seconds = _move(run, here, task, most, mph)
    task.left -= seconds
    task.begun |= seconds > 0
    journey.stalled = 0 if mph else journey.stalled + seconds
    if journey.stalled >= day and task.long:
        journey.stalled = 0
        run.halt("A whole day has passed without progress.")


def _start_period(run: Run, here: Surroundings, task: Task) -> None:
    journey = run.journey
    journey.period_left = run.period
    journey.roll_due, journey.navigated = True, False
    journey.covered.clear()
    if task.long:
        standing.mind_the_supplies(run, here)


def pace(run: Run, here: Surroundings, hustling: bool = False) -> float:
    """Return the party's miles an hour."""
    travel, foraging = run.rules.tables.travel, run.journey.foraging
    mph = base_pace(run, run.journey.ground, run.column.slowed_speed if foraging else run.column.speed)
    if here.vessel:
        if all(member.is_animal for member in run.column.able):
            return 0  # adrift
        mph *= travel.slowed_speed if foraging else 1
    elif hustling:
        mph *= travel.hustle_speed
    return mph * here.wind.speed * here.speed


def _move(run: Run, here: Surroundings, task: Task, most: int, mph: float) -> int:
    journey, ordeals, route = run.journey, run.rules.ordeals, run.journey.route
    if journey.foraging:
        most = min(most, journey.foraging)
    if route and mph:
        most = min(most, max(1, math.ceil((route.legs[route.index].miles - route.along) / mph * HOUR - 1e-6)))
    if journey.at_watering and mph:
        relieve_the_deprived(run, here)
        journey.at_watering = False
        here = surroundings(run)

    activity: Activity = "travel"
    pressures: list[Pressure] = []
    if not here.vessel:
        pressures.append((ordeals["march"], _reached(run, "march"), 1))
        if task.kind == "hustle":
            activity = "hustle"
            pressures.append((ordeals["hustle"], _reached(run, "hustle"), 1))
        elif journey.travelled >= run.rules.tables.travel.walking_day and _past_free_hours(run):
            activity = "forced march"
    seconds = pass_time(run, here, activity, most, pressures, mph=mph)
    if journey.foraging:
        journey.foraging -= seconds
    miles = mph * seconds / HOUR
    journey.miles += miles
    if route:
        route.along += miles
        if route.along >= route.legs[route.index].miles - 1e-6:
            _finish_leg(run, route)
    return seconds


def _past_free_hours(run: Run) -> bool:
    """Return whether anyone has walked their free hours. Time in the saddle or aboard does not count."""
    graces = run.rules.ordeals["march"].grace_by_con
    return any(member.body.clocks.get("march", 0) >= graces[member.con] for member in run.column.walkers)


def _reached(run: Run, ordeal: str) -> list[Member]:
    """Return the walkers whom an ordeal reaches: a house trait may make some tireless."""
    open_to = run.company.open_to(ordeal)
    if len(open_to) == len(run.company.living):
        return run.column.walkers
    ids = {member.id for member in open_to}
    return [member for member in run.column.walkers if member.id in ids]


def _finish_leg(run: Run, route: Route) -> None:
    journey = run.journey
    leg = route.legs[route.index]
    route.index, route.along = route.index + 1, 0
    journey.at_watering = leg.watering
    if leg.stop or route.finished:
        run.note(f"The party reaches {leg.stop or 'the end of its route'}.")
        run.halt("The party has arrived.")
    if leg.watering:
        run.note("There is water here, and everyone fills up.")
        fill_skins(run)
    if route.finished:
        journey.task = None
    elif enter(run, route.legs[route.index].ground) and not run.imagined:
        run.note(f"New terrain: {describe_ground(run)}.")


def enter(run: Run, ground: Ground) -> bool:
    """Put the party on some ground, and return whether it is new terrain, which calls for the d10."""
    journey = run.journey
    changed = (ground.terrain, ground.road) != (journey.ground.terrain, journey.ground.road)
    journey.ground = ground
    journey.roll_due |= changed
    run.reread_sky()
    if journey.begun and has_water(ground, run.rules):
        fill_skins(run)
    return changed


def describe_ground(run: Run) -> str:
    """Return "Ocean, by ship, with no water at hand"."""
    ground = run.journey.ground
    afloat = run.rules.tables.terrains[ground.terrain].place == "water"
    text = ground_name(ground, run.rules) + f", by {run.settings.vessel}" * afloat
    return text + ", with no water at hand" * (not has_water(ground, run.rules))
