"""The odds in words: of the route, of another route, and of pushing on.

The cards that are given a tally are jobs for the worker, since their cost grows with the party and the route.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.cards import controls
from bot.cards.card import GAP, Button, Card, escape
from bot.cards.control import ControlId
from bot.cards.odds.advice import advice_lines, best_advice
from bot.cards.odds.members import MEMBERS_ON_A_CARD, every_risk, gravest_risks
from bot.cards.odds.paces import pace_lines
from bot.cards.paging import CHART_PIXELS, PAGE_LINES, ROW_LINES, paged, paginate, pixels_to_spare
from bot.odds.advice import SAFE, Advice
from bot.odds.changes import Change
from bot.odds.comparing import differ, is_safer
from bot.odds.figures import SLIGHT, Chance, anyone, leaving, spread, success
from bot.odds.margins import MARGIN, margin, widest_margin
from bot.odds.scenario import Scenario
from bot.odds.tally import Tally
from bot.odds.trial import DEAD, horizon
from bot.pictures.percent import percent
from bot.rules.calendars.dates import Dates
from bot.rules.clock import HOUR, day_of
from bot.rules.context import Context
from bot.rules.context.harm_model import COLLAPSED, EXHAUSTED
from bot.rules.facts import SUPPLIES, PaceName
from bot.rules.words import counted, listed

MESSAGE_LINES = 80  # well within an embed's 4,096 characters


def working(played: int) -> Card:
    return Card("Working out the odds", f"{counted(played, 'journey')} played so far…")


def _days(moments: list[int], dates: Dates) -> str:
    early, likely, late = map(day_of, spread(moments))
    between = dates.days(early, late).removeprefix("days ")
    return escape(dates.day(likely) if early == late else f"{dates.day(likely)} ({between})")


def _moment(moments: list[int], dates: Dates) -> str:
    """Return the time of day too, if nearly every run agrees on it."""
    early, likely, late = spread(moments)
    return escape(dates.when(likely)) if late - early <= HOUR else _days(moments, dates)


def _losses(tally: Tally) -> list[str]:
    lines = [f"Someone dies: {percent(anyone(tally, DEAD))}"]
    if (left := leaving(tally)).share >= SLIGHT:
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


def _pressing_on(tally: Tally, regardless: Tally | None) -> list[str]:
    if not regardless or not differ(regardless, tally):
        return []
    figures = [f"everyone arrives on their feet **{percent(success(regardless))}**"]
    figures += [line.lower().replace(":", "") for line in _losses(regardless)]
    return [
        f"Pressing on regardless, by **Advance** with no rest or shelter: {', '.join(figures)} "
        f"(±{margin(regardless)} points)"
    ]


def _outlook(scenario: Scenario, tally: Tally, *, brief: bool = False) -> list[str]:
    """Return the headline figures. In `brief`, only those that would change a party's plans."""
    arrivals, dates = tally.arrivals, scenario.context().dates
    lost = Chance(tally.runs - len(arrivals), tally.runs)
    lines = [f"Everyone arrives on their feet: **{percent(success(tally))}**", *_losses(tally)]
    if lost.share <= 0.5:
        lines.append(f"Likely arrival: {_days(arrivals, dates)}")
    elif lost.share <= 1 - SLIGHT:
        lines.append(f"Arrival, if at all: {_days(arrivals, dates)}")
    if lost.share > 0.5 or (lost.share >= SLIGHT and not brief):
        lines.append(f"Nobody arrives by {escape(dates.day_at(horizon(scenario) - 1))}: {percent(lost)}")
    for supply in SUPPLIES:
        moments = tally.ran_out[supply]
        chance = Chance(len(moments), tally.runs)
        line = f"{supply.capitalize()} runs out: {percent(chance)}"
        line += f", about {_moment(moments, dates)}" if chance.share >= SLIGHT else ""
        if chance.share > 1 - SAFE:
            lines.append(f"⚠️ {line}")
        elif not brief:
            lines.append(line)
    return lines + _encounters(scenario, tally)


def _encounters(scenario: Scenario, tally: Tally) -> list[str]:
    if scenario.context().party.encounter_checks is None:
        return []
    mean = sum(tally.encounters) / tally.runs
    return [f"Encounters to expect: {mean:,.{0 if mean >= 10 else 1}f}"]


def _precision(*tallies: Tally, refining: bool = False) -> str:
    runs, points = counted(min(tally.runs for tally in tallies), "run"), margin(*tallies)
    if refining:
        runs += " so far"
    elif points > MARGIN:
        runs += ", all that time allowed"
    return f"{runs}, ±{points} points."


def _small_print(ctx: Context, doing: str, *tallies: Tally, refining: bool = False) -> str:
    parts = [
        _precision(*tallies, refining=refining),
        doing,
        "Encounters are not fought, only daily spells are cast, and nobody is spared at death's door.",
    ]
    if any(leaving(tally).share >= SLIGHT for tally in tallies):
        parts.append("An animal that cannot be carried or rested is left behind, and not counted as dead.")
    if ctx.journey.checks:
        parts.append("Open checks are rolled.")
    if any(tally.rescued for tally in tallies):
        parts.append("Anyone in the water or without air is rescued at once.")
    return f"*{' '.join(parts)}*"


_RANGES = "Ranges hold 8 runs in 10."


def _all_members(ctx: Context, control: ControlId) -> list[Button]:
    return [Button("Every member", control)] if len(ctx.living.members) > MEMBERS_ON_A_CARD else []


@dataclass(frozen=True, slots=True)
class RouteOdds:
    """What is known of a route so far. Without `advice`, a card says that it is on its way."""

    scenario: Scenario
    tally: Tally
    regardless: Tally | None = None
    by_pace: Mapping[PaceName, Tally] = field(default_factory=dict)
    advice: Advice | None = None
    refining: bool = False  # more runs are to come
    comparing: bool = False  # more is to come, which only the whole card has


@dataclass(frozen=True, slots=True)
class Folded:
    """A card that fits a phone, and the whole of it."""

    lines: list[str]
    whole: Card
    at: int  # the moment from which the journeys were played
    offered: tuple[Change, ...] = ()  # the advice that a GM can follow with a button

    def brief(self, key: str, basis: int) -> Card:
        """Return the short card, whose buttons ask for the whole, and for the advice, by a key."""
        follow = Button("Follow advice", controls.follow_advice(key, basis), "primary")
        buttons = [follow] if self.offered else []
        # Status has the buttons for what comes next, which this card has pushed off the screen.
        buttons += [Button("Details", controls.odds_details(key)), Button("Status", controls.status())]
        buttons += self.whole.buttons
        return Card(self.whole.title, "\n".join(self.lines), buttons)

    def details(self, ctx: Context, key: str, page: int) -> Card:
        """Return one page of the whole card, for the party as it is now."""
        whole = self.whole
        lines = whole.text.split("\n")
        if ctx.journey.now != self.at:
            when = escape(ctx.dates.when(self.at))
            lines.insert(0, f"*These odds are from {when}. `/travel odds` gives fresh ones.*")
        room = PAGE_LINES - ROW_LINES if whole.buttons else PAGE_LINES
        card = paged(whole.title, lines, controls.odds_details(key), page, room)
        card.buttons += whole.buttons
        return card


_FIRST_FIGURES = "⏳ These are first figures. Playing more runs…"


def journey(odds: RouteOdds, typed: bool) -> Folded:
    """Return the odds of a route. Advice for the party's own has a button, and for another, commands."""
    ctx, lines = odds.scenario.context(), _outlook(odds.scenario, odds.tally, brief=True)
    helps, commands = ([_FIRST_FIGURES], []) if odds.refining else best_advice(ctx, odds.advice, odds.tally)
    if helps:
        lines += [GAP, *helps]
    precision = f"*{_precision(odds.tally, refining=odds.refining)}*"
    folded = Folded([*lines, precision], _whole_journey(odds, typed), ctx.journey.now)
    if not (odds.advice and odds.advice.tips):
        return folded
    if not typed:
        return replace(folded, offered=odds.advice.tips[0].changes)
    with_commands = replace(folded, lines=[*lines, *commands, precision])
    if pixels_to_spare(with_commands.brief("", 0)) < CHART_PIXELS:
        return replace(folded, lines=[*lines, "**Details** says how.", precision])
    return with_commands


def _setter(ctx: Context) -> str:
    return "`/travel go`" if ctx.journey.course else "`/travel route`"


def _whole_journey(odds: RouteOdds, typed: bool) -> Card:
    scenario, tally, advice = odds.scenario, odds.tally, odds.advice
    ctx = scenario.context()
    # The advice comes first, so that its commands are on the first page. The card has the outlook already.
    helps = [_FIRST_FIGURES] if odds.refining else advice_lines(ctx, advice, tally)
    lines = [*helps, GAP, *_outlook(scenario, tally)] if helps else _outlook(scenario, tally)
    if odds.comparing:
        lines += [GAP, "⏳ Still comparing other ways to go. Press **Details** again in a moment."]
    lines += [GAP, _assumed(scenario), *_pressing_on(tally, odds.regardless)]
    lines += [*pace_lines(odds.by_pace, ctx.journey.pace, ctx.dates), GAP, *gravest_risks(ctx, tally)]
    buttons = _all_members(ctx, controls.risks())
    if typed and buttons:  # a button's id cannot hold a route
        lines.append(f"They can all be seen once a GM sets this route with {_setter(ctx)}.")
        buttons = []
    doing = _RANGES
    if advice and advice.tips:
        doing += f" Advice has {advice.runs} runs each, ±{widest_margin(advice.runs)} points."
    lines += [GAP, _small_print(ctx, doing, tally, refining=odds.refining)]
    subject = "odds of that route" if typed else "odds"
    return Card(f"{escape(ctx.party.name)} · {subject}", "\n".join(lines), buttons)


def comparison(own: RouteOdds, other: RouteOdds, typed: str) -> Folded:
    """Return the party's route beside one that was typed."""
    ctx, brief, whole = own.scenario.context(), [], []
    for name, odds in (("The present route", own), ("The other route", other)):
        route = odds.scenario.context().journey.route
        assert route
        heading = [f"**{name}**, {ctx.units.distance.show(route.miles - route.miles_done)}"]
        if odds is other:
            shown = escape(" ".join(typed[:150].split()))
            heading.append(f"{shown}…" if len(typed) > 150 else shown)
        brief += [*heading, *_outlook(odds.scenario, odds.tally, brief=True), GAP]
        whole += [*heading, *_outlook(odds.scenario, odds.tally)]
        whole += [*_pressing_on(odds.tally, odds.regardless), GAP]
    if is_safer(other.tally, own.tally):
        verdict = f"**The other route is safer.** A GM can take it with {_setter(other.scenario.context())}."
    elif is_safer(own.tally, other.tally):
        verdict = "**The present route is safer.**"
    else:
        verdict = "**Neither is clearly safer.**"
    brief += [verdict, f"*{_precision(own.tally, other.tally)}*"]
    whole += [verdict, _assumed(own.scenario), _small_print(ctx, _RANGES, own.tally, other.tally)]
    card = Card(f"{escape(ctx.party.name)} · two routes", "\n".join(whole))
    return Folded(brief, card, ctx.journey.now)


def push(scenario: Scenario, tally: Tally, hours: int, stamp: int) -> Card:
    """Return the odds of pushing on, with the button that commits to it."""
    ctx = scenario.context()
    unit = ctx.units.distance
    least, likely, most = (round(miles, 1) for miles in spread(tally.miles))
    gain = unit.show(likely)
    if least != most:
        gain += f" ({unit.number(least)} to {unit.number(most)})"
    lines = [
        f"Everyone ends on their feet: **{percent(Chance(tally.standing, tally.runs))}**",
        f"Likely gain: {gain}, by {escape(ctx.dates.when(spread(tally.ends)[1]))}",
    ]
    if (arrives := Chance(len(tally.arrivals), tally.runs)).hits:
        lines.append(f"Reaches the end of the route: {percent(arrives)}")
    lines += [
        f"Someone is hurt: {percent(Chance(tally.harmed, tally.runs))}",
        f"Someone is exhausted or worse: {percent(anyone(tally, EXHAUSTED))}",
        f"Someone collapses: {percent(anyone(tally, COLLAPSED))}",
        *_losses(tally),
        *_encounters(scenario, tally),
        GAP,
        *gravest_risks(ctx, tally),
        _small_print(ctx, "The party goes on for as long as anyone can walk. Only a GM can order it.", tally),
    ]
    buttons = [Button(f"Push on {hours} h", controls.push(stamp, hours), "danger")]
    title = f"{escape(ctx.party.name)} · odds of {hours} h more"
    return Card(title, "\n".join(lines), buttons + _all_members(ctx, controls.risks(hours)))


def every_member(scenario: Scenario, tally: Tally) -> list[Card]:
    """Return every member's risk, on as many cards as that takes."""
    pages = paginate([*every_risk(scenario.context(), tally), f"*{_precision(tally)}*"], MESSAGE_LINES)
    if len(pages) == 1:
        return [Card("Risk to each member", pages[0])]
    return [
        Card(f"Risk to each member · {number} of {len(pages)}", page) for number, page in enumerate(pages, 1)
    ]
