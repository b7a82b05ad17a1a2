"""Keeping a course, and keeping a vessel upright."""

from bot.rules import checks
from bot.rules.clock import day_of
from bot.rules.events import Rolled
from bot.rules.hazards import call_for_rolls
from bot.rules.run import Run
from bot.rules.state import Check, Effect
from bot.rules.supplies import spoil
from bot.rules.surroundings import Surroundings

CAPSIZED = "Everyone is in the water."


def find_the_way(run: Run, here: Surroundings) -> bool:
    """Call for the pilot's or the navigator's roll if one is due, and return whether it was."""
    journey, travel = run.journey, run.rules.tables.travel
    if here.vessel and here.wind.storm and journey.storm_day != day_of(journey.now):
        journey.storm_day = day_of(journey.now)
        miss = here.vessel.capsizes_on_miss_by
        stakes = "or capsize" if miss == 1 else f"capsizing on a miss by {miss}"
        purpose, dc, name = "capsize", travel.capsize_dc, "Storm"
    elif not journey.navigated and (
        here.terrain.open_sea or ((here.wind.storm or here.murky) and not here.footing.guided)
    ):
        journey.navigated = True
        stakes = f"or lose {1 - travel.lost_speed:.0%} of the distance"
        purpose, dc, name = "navigation", travel.navigation_dc, "Navigation"
    else:
        return False
    if (member := checks.navigator(run)) is None:
        return False
    title = checks.title(run.rules, name, "survival", dc, stakes)
    if purpose == "capsize":
        checks.ask(run, Check(member.id, "capsize", purpose, "survival", dc, title))
        return True
    check = Check(member.id, "navigation", purpose, "survival", dc, title)
    if journey.task and (journey.task.long or journey.task.until):
        # A voyage has six of these a day and none can hurt, so a long order does not stop to ask.
        if not checks.roll(run, member, check, "routine").passed:
            lose_the_way(run)
    else:
        checks.ask(run, check)
    return True


def lose_the_way(run: Run) -> None:
    journey = run.journey
    until = journey.now + (journey.period_left or run.period)
    journey.effects.append(Effect("Off course", until, speed=run.rules.tables.travel.lost_speed))


def fail_to_pilot(run: Run, rolled: Rolled) -> None:
    """Capsize, if the pilot missed by enough: everyone is in the water until the GM ends the scene."""
    tables = run.rules.tables
    if rolled.target - rolled.total < tables.vessels[run.settings.vessel].capsizes_on_miss_by:
        run.note(f"The {run.settings.vessel} stays upright.")
        return
    temperature = water_temperature(run)
    run.note(
        f"The {run.settings.vessel} capsizes into water at "
        f"{run.settings.units.temperature.show(temperature)}."
    )
    spoil(run, tables.travel.capsize_loss)
    for member in run.company.living:
        member.body.scenes["immersion"] = temperature
    run.journey.task = None
    run.journey.halt = CAPSIZED
    faces = [face for face, hazard in enumerate(tables.hazards, 1) if hazard.failure.submerge]
    if faces:
        call_for_rolls(run, faces[0])


def water_temperature(run: Run) -> int:
    """Return the temperature of open water: the day's mean, but never below freezing."""
    return max(32, (run.weather.low + run.weather.high) // 2)
