"""The odds in words: of the route, of another route, and of pushing on.

The cards that are given trials are jobs for the worker, since their cost grows with the party and the route.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.cards import controls
from bot.cards.card import Button, Card, escape, paginate
from bot.cards.control import ControlId
from bot.cards.odds_advice import advice_lines
from bot.cards.odds_paces import pace_lines
from bot.cards.phrases import cause_name
from bot.odds.advice import SAFE, Advice
from bot.odds.figures import (
    SLIGHT,
    Chance,
    Risk,
    anyone,
    differ,
    is_safer,
    leaving,
    margin,
    risks,
    spread,
    success,
)
from bot.odds.scenario import Scenario
from bot.odds.study import RUNS
from bot.odds.trial import DEAD, Trial, horizon
from bot.pictures.percent import percent
from bot.rules.clock import HOUR, day_of, when
from bot.rules.context import Context
from bot.rules.context.harm_model import COLLAPSED, EXHAUSTED
from bot.rules.facts import SUPPLIES, PaceName
from bot.rules.words import counted, listed

MEMBERS_ON_A_CARD = 6
RISK_HEADING = "**Exhaustion · collapse · death**"

Trials = Sequence[Trial]


def working(played: int) -> Card:
    return Card("Working out the odds", f"{counted(played, 'journey')} played so far…")


def _days(moments: list[int]) -> str:
    early, likely, late = map(day_of, spread(moments))
    return f"day {likely}" if early == late else f"day {likely} ({early} to {late})"


def _moment(moments: list[int]) -> str:
    """Return the time of day too, if nearly every run agrees on it."""
    early, likely, late = spread(moments)
    return when(likely) if late - early <= HOUR else _days(moments)


def _losses(trials: Trials) -> list[str]:
    lines = [f"Someone dies: {percent(anyone(trials, DEAD))}"]
    if (left := leaving(trials)).share >= SLIGHT:
        lines.append(f"Someone is left behind: {percent(left)}")
    return lines


def _assumed(scenario: Scenario) -> str:
    """Return how the party is taken to be played."""
    ctx = scenario.context()
    settings = ctx.settings
    if scenario.by_ticks:
        step = "a day" if scenario.way == "day" else f"{ctx.period / HOUR:g} h"
        way = f"scheduled ticks of {step}"
    else:
        way = "a GM advances until arrival and always goes on"
    habits = {
        "resting": settings.rest_when_exhausted,
        "sheltering": settings.shelter_from_weather,
        "foraging": settings.forage_below,
        "rationing": settings.ration_below,
    }
    kept = [habit for habit, is_on in habits.items() if is_on]
    line = f"Assumes {way}, " + (f"with {listed(kept, len(kept))} as needed" if kept else "with no rests")
    if ctx.rules.paces:
        line += f", at a {ctx.journey.pace} pace"
    if scenario.by_ticks and settings.push_hours:
        line += f", and {settings.push_hours} h of forced march a day"
    return f"{line}."


def _pressing_on(trials: Trials, regardless: Trials) -> list[str]:
    if not regardless or not differ(regardless, trials):
        return []
    figures = [f"everyone arrives on their feet **{percent(success(regardless))}**"]
    figures += [line.lower().replace(":", "") for line in _losses(regardless)]
    return [
        f"Pressing on regardless, by **Advance** with no rest or shelter: {', '.join(figures)} "
        f"(±{margin(len(regardless))})"
    ]


def _outlook(scenario: Scenario, trials: Trials) -> list[str]:
    arrivals = [trial.ended for trial in trials if trial.arrived]
    lost = Chance(len(trials) - len(arrivals), len(trials))
    lines = [f"Everyone arrives on their feet: **{percent(success(trials))}**", *_losses(trials)]
    if lost.share <= 0.5:
        lines.append(f"Likely arrival: {_days(arrivals)}")
    elif lost.share <= 1 - SLIGHT:
        lines.append(f"Arrival, if at all: {_days(arrivals)}")
    if lost.share >= SLIGHT:
        lines.append(f"Nobody arrives by day {day_of(horizon(scenario) - 1)}: {percent(lost)}")
    for supply in SUPPLIES:
        moments = [trial.ran_out[supply] for trial in trials if supply in trial.ran_out]
        chance = Chance(len(moments), len(trials))
        line = f"{supply.capitalize()} runs out: {percent(chance)}"
        line += f", about {_moment(moments)}" if chance.share >= SLIGHT else ""
        lines.append(f"⚠️ {line}" if chance.share > 1 - SAFE else line)
    return lines + _encounters(scenario, trials)


def _encounters(scenario: Scenario, trials: Trials) -> list[str]:
    if scenario.context().party.encounter_checks is None:
        return []
    mean = sum(trial.encounters for trial in trials) / len(trials)
    return [f"Encounters to expect: {mean:,.{0 if mean >= 10 else 1}f}"]


def _figures(risk: Risk) -> str:
    """Return a member's chances, with their cause if it is worth naming."""
    text = " · ".join(
        percent(c, under="\\<", over="\\>") for c in (risk.exhausted, risk.collapsed, risk.dead)
    )
    if risk.cause and risk.exhausted.share >= SLIGHT:
        text += f" ({escape(cause_name(risk.cause).lower())})"
    if risk.left_behind.share >= SLIGHT:
        text += f", left behind {percent(risk.left_behind)}"
    return text


def _risk_lines(found: list[Risk]) -> list[str]:
    """Return a line for each member, or for each few whose figures read the same."""
    return [
        f"{escape(listed([risk.member.name for risk in alike], len(found)))}: {figures}"
        for figures, alike in groupby(found, _figures)
    ]


def _members(ctx: Context, trials: Trials) -> list[str]:
    found = risks(ctx.living.members, trials)
    lines = [RISK_HEADING, *_risk_lines(found[:MEMBERS_ON_A_CARD])]
    if rest := found[MEMBERS_ON_A_CARD:]:
        lines.append(f"… and {len(rest)} more, none likelier to collapse")
    return lines


def _small_print(ctx: Context, trials: Trials, doing: str, rescued: bool = False) -> str:
    runs = counted(len(trials), "run")
    if len(trials) < RUNS:
        runs += ", all that time allowed"
    parts = [
        f"{runs}, ±{margin(len(trials))} points.",
        doing,
        "Encounters are not fought, only daily spells are cast, and nobody is spared at death's door.",
    ]
    if leaving(trials).share >= SLIGHT:
        parts.append("An animal that cannot be carried or rested is left behind, and not counted as dead.")
    if ctx.journey.checks:
        parts.append("Open checks are rolled.")
    if rescued or any(trial.rescued for trial in trials):
        parts.append("Anyone in the water or without air is rescued at once.")
    return f"*{' '.join(parts)}*"


_RANGES = "Ranges hold 8 runs in 10."


def _all_members(ctx: Context, control: ControlId) -> list[Button]:
    return [Button("Every member", control)] if len(ctx.living.members) > MEMBERS_ON_A_CARD else []


def journey(
    scenario: Scenario,
    trials: Trials,
    regardless: Trials,
    advice: Advice | None,
    typed: bool,
    by_pace: Mapping[PaceName, Trials] | None = None,
) -> Card:
    """Return the odds of a route. Without `advice`, the card says that it is on its way."""
    ctx = scenario.context()
    lines = [*_outlook(scenario, trials), "", _assumed(scenario), *_pressing_on(trials, regardless)]
    lines += [*pace_lines(by_pace or {}, ctx.journey.pace), "", *_members(ctx, trials)]
    buttons = _all_members(ctx, controls.risks())
    if typed and buttons:  # a button's id cannot hold a route
        lines.append("They can all be seen once a GM sets this route with `/travel route`.")
        buttons = []
    if helps := advice_lines(ctx, advice, trials):
        lines += ["", *helps]
    doing = _RANGES
    if advice and advice.tips:
        doing += f" Advice has {advice.runs} runs each, ±{margin(advice.runs)}."
    lines += ["", _small_print(ctx, trials, doing)]
    subject = "odds of that route" if typed else "odds"
    return Card(f"{escape(ctx.party.name)} · {subject}", "\n".join(lines), buttons)


@dataclass(frozen=True, slots=True)
class RouteOdds:
    scenario: Scenario
    trials: Trials
    regardless: Trials


def comparison(own: RouteOdds, other: RouteOdds, typed: str) -> Card:
    """Return the party's route beside one that was typed."""
    ctx, lines = own.scenario.context(), []
    for name, odds in (("The present route", own), ("The other route", other)):
        route = odds.scenario.context().journey.route
        assert route
        lines.append(f"**{name}**, {ctx.settings.units.distance.show(route.miles - route.miles_done)}")
        if odds is other:
            shown = escape(" ".join(typed[:150].split()))
            lines.append(f"{shown}…" if len(typed) > 150 else shown)
        lines += [*_outlook(odds.scenario, odds.trials), *_pressing_on(odds.trials, odds.regardless), ""]
    if is_safer(other.trials, own.trials):
        lines.append("**The other route is safer.** A GM can take it with `/travel route`.")
    elif is_safer(own.trials, other.trials):
        lines.append("**The present route is safer.**")
    else:
        lines.append("**Neither is clearly safer.**")
    rescued = any(trial.rescued for trial in (*own.trials, *other.trials))
    fewest = min(own.trials, other.trials, key=len)
    lines += [_assumed(own.scenario), _small_print(ctx, fewest, _RANGES, rescued)]
    return Card(f"{escape(ctx.party.name)} · two routes", "\n".join(lines))


def push(scenario: Scenario, trials: Trials, hours: int, stamp: int) -> Card:
    """Return the odds of pushing on, with the button that commits to it."""
    ctx = scenario.context()
    unit = ctx.settings.units.distance
    least, likely, most = (round(miles, 1) for miles in spread(trial.miles for trial in trials))
    gain = unit.show(likely)
    if least != most:
        gain += f" ({unit.number(least)} to {unit.number(most)})"
    lines = [
        f"Everyone ends on their feet: **{percent(Chance.of(trial.standing for trial in trials))}**",
        f"Likely gain: {gain}, by {when(spread(trial.ended for trial in trials)[1])}",
    ]
    if (arrives := Chance.of(trial.arrived for trial in trials)).hits:
        lines.append(f"Reaches the end of the route: {percent(arrives)}")
    lines += [
        f"Someone is hurt: {percent(Chance.of(trial.harmed for trial in trials))}",
        f"Someone is exhausted or worse: {percent(anyone(trials, EXHAUSTED))}",
        f"Someone collapses: {percent(anyone(trials, COLLAPSED))}",
        *_losses(trials),
        *_encounters(scenario, trials),
        "",
        *_members(ctx, trials),
        _small_print(
            ctx, trials, "The party goes on for as long as anyone can walk. Only a GM can order it."
        ),
    ]
    buttons = [Button(f"Push on {hours} h", controls.push(stamp, hours), "danger")]
    title = f"{escape(ctx.party.name)} · odds of {hours} h more"
    return Card(title, "\n".join(lines), buttons + _all_members(ctx, controls.risks(hours)))


def every_member(scenario: Scenario, trials: Trials) -> list[Card]:
    """Return every member's risk, on as many cards as that takes."""
    lines = _risk_lines(risks(scenario.context().living.members, trials))
    pages = paginate([*lines, f"*{counted(len(trials), 'run')}, ±{margin(len(trials))} points.*"], 3800)
    if len(pages) == 1:
        return [Card("Every member", f"{RISK_HEADING}\n{pages[0]}")]
    return [
        Card(f"Every member · {number} of {len(pages)}", f"{RISK_HEADING}\n{page}")
        for number, page in enumerate(pages, 1)
    ]
