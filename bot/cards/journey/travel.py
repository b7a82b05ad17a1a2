"""The card of an action: where and when, what happened, who must roll, what is about to go wrong."""

from bot.cards import controls
from bot.cards.card import GAP, Button, Card, escape
from bot.cards.journey import courses, prompts
from bot.cards.journey.next_steps import clock_lines, next_offers, odds_button
from bot.cards.journey.supplies import supply_lines
from bot.cards.phrases import ground_name, terrain_name
from bot.cards.words.days import day_lines
from bot.cards.words.digest import fit
from bot.cards.words.narration import span_weather
from bot.cards.words.rolls import environment_line
from bot.play.entries import CardContent
from bot.play.events import Undone
from bot.rules.clock import how_long
from bot.rules.context import Context
from bot.rules.events.exploring import SomethingHere
from bot.rules.events.journey import EnvironmentRolled, HazardStruck, TimePassed
from bot.rules.events.members import Harmed, Rolled, RolledBlind
from bot.rules.survival.death import death_rulings
from bot.rules.words import clip, listed

BAR = 8
LONGEST_TITLE = 256
_WAITS = {"sheltering": "Sheltered", "resting": "Rested"}


def progress(ctx: Context) -> str:
    """Return "▰▰▰▱▱▱▱▱ 31 of 80 miles to Qasr Well", for the way between the last named stop and the next."""
    route, unit = ctx.journey.route_ahead, ctx.units.distance
    if route is None:
        return ""
    legs = route.legs
    first = next((at + 1 for at in range(route.index - 1, -1, -1) if legs[at].stop), 0)
    last = next((at for at in range(route.index, len(legs)) if legs[at].stop), len(legs) - 1)
    done = sum(leg.miles for leg in legs[first : route.index]) + route.along
    whole = sum(leg.miles for leg in legs[first : last + 1])
    if first and not done:
        goal = escape(legs[last].stop) or "the end"
        return f"📍 At {escape(legs[first - 1].stop)} · {unit.show(whole)} to {goal}"
    filled = int(BAR * done / whole)
    # Whole numbers, unless they would show a journey as not begun or as over when it is not.
    shown = round(unit.convert(done)), round(unit.convert(whole))
    if shown[0] < shown[1] and (shown[0] or not done):
        way = f"{shown[0]:,} of {shown[1]:,} {unit.symbol}"
    else:
        way = f"{unit.show(whole - done)} left" if done else f"0 of {unit.show(whole)}"
    goal = f" to {escape(legs[last].stop)}" if legs[last].stop else ""
    return f"{'▰' * filled}{'▱' * (BAR - filled)} {way}{goal}"


def _heading(content: CardContent) -> tuple[str, list[str]]:
    """Return the title, and the lines that sum up the time that passed."""
    spans = [event for event in content.events if isinstance(event, TimePassed)]
    rolls = [event for event in content.events if isinstance(event, EnvironmentRolled)]
    moving, lines = _out_of_camp(spans), []
    if spans and spans[0].activity == "camp" and (moving or rolls):
        woke = min([span.start for span in moving[:1]] + [roll.at for roll in rolls[:1]])
        lines.append(f"🏕️ Camped for {how_long(woke - spans[0].start)} first")
        spans = [span for span in spans if span.start >= woke]
    if spans:
        parts = _title_of_stretch(content.ctx, spans)
        lines += [_weather_and_miles(content.ctx, spans), "" if content.closed else progress(content.ctx)]
        lines += _waits_among_other_things(spans).values()
    else:
        parts = _title_of_moment(content, has_rolls=bool(rolls))
    if rolls:
        lines.append(environment_line(rolls))
    return clip(escape(" · ".join(parts)), LONGEST_TITLE), lines


def _out_of_camp(spans: list[TimePassed]) -> list[TimePassed]:
    return [span for span in spans if span.activity != "camp"]


def _waits_among_other_things(spans: list[TimePassed]) -> dict[str, str]:
    """Return a line for each kind of wait. If the party did nothing but wait, the title says so instead."""
    doings = {span.activity for span in _out_of_camp(spans)}
    if doings <= _WAITS.keys():
        return {}
    return {
        doing: f"{verb} for {how_long(sum(s.end - s.start for s in spans if s.activity == doing))}"
        for doing, verb in _WAITS.items()
        if doing in doings
    }


def _title_of_stretch(ctx: Context, spans: list[TimePassed]) -> list[str]:
    terrains = dict.fromkeys(terrain_name(span.terrain, span.road) for span in spans)
    doings = dict.fromkeys(span.activity for span in _out_of_camp(spans) or spans)
    unsaid = ("travel", "scene", *_waits_among_other_things(spans))
    return [
        ctx.dates.stretch(spans[0].start, spans[-1].end),
        listed(list(terrains), 3),
        *(doing for doing in doings if doing not in unsaid),
    ]


def _title_of_moment(content: CardContent, has_rolls: bool) -> list[str]:
    ctx = content.ctx
    now = content.moment if content.closed and content.moment else ctx.journey.now
    times = (event.at for event in content.events if isinstance(event, EnvironmentRolled | HazardStruck))
    moment = ctx.dates.moment(next(times, now))
    if has_rolls or content.asks or content.closed:
        return [moment, ground_name(ctx.journey.ground, ctx.rules)]
    return [ctx.party.name, moment]


def _weather_and_miles(ctx: Context, spans: list[TimePassed]) -> str:
    units, moving = ctx.units, _out_of_camp(spans)
    # One moment's weather would misreport several days, which each have a line instead.
    facts = [] if day_lines(spans, units) else [span_weather((moving or spans)[-1], units)]
    if any(span.activity != "scene" for span in moving):
        way = f"**{units.distance.show(sum(span.miles for span in moving))}**"
        facts.append(way if facts else f"{way} in all")
    return " · ".join(facts)


def _details_button(content: CardContent) -> list[Button]:
    events = content.events
    has_more = any(isinstance(event, Rolled | RolledBlind | Harmed | TimePassed) for event in events)
    if has_more or len(events) > 6 or (content.asks and content.ctx.journey.checks):
        hint = "Every roll, and the supplies used"
        return [Button("Details", controls.details(content.card), more=not content.closed, hint=hint)]
    return []


def _secrets_button(content: CardContent) -> list[Button]:
    if any(event.has_secret for event in content.events):
        return [Button("GM only", controls.secrets(content.card))]
    return []


def _standing_offers(content: CardContent) -> list[Button]:
    """Return the offers that follow the card's own: to look at the party, or to take something back."""
    record, ctx = content.record, content.ctx
    journey, versions, offers = ctx.journey, record.versions, []
    if journey.members:
        offers.append(Button("Status", controls.status(), more=journey.waiting, hint="Health and supplies"))
    offers += odds_button(ctx, more=journey.waiting or journey.in_scene)
    if content.warned and journey.begun and not (journey.waiting or journey.in_scene):
        offers.append(Button("Outfit", controls.outfit(), more=True, hint="Gear, and supplies for the route"))
    if journey.before_hazard and any(isinstance(event, HazardStruck | Undone) for event in content.events):
        offers += [
            Button(
                "Reroll hazard", controls.reroll(versions.entry), more=True, hint="Roll another in its place"
            ),
            Button("Dismiss", controls.dismiss(versions.entry), more=True, hint="The hazard never happened"),
        ]
    undoable = record.undo_steps and (content.asks or versions.ordered == versions.entry)
    if undoable and journey.members and not journey.waiting:
        offers.append(
            Button("Undo", controls.undo(versions.entry), more=True, hint="Take back the last order")
        )
    return offers


def _present_state(content: CardContent, card: Card, lines: list[str]) -> None:
    """Add how things stand now, and the buttons for what can be done about it."""
    record, ctx = content.record, content.ctx
    journey, versions = ctx.journey, record.versions
    if not journey.waiting:
        card.offer(*next_offers(record, ctx))
    elif content.asks:
        asking = prompts.asking(record, versions.open_card if content.card == versions.open_card else 0)
        lines += asking.lines
        card.buttons = asking.buttons
    else:
        lines.append("⏳ The clock is still waiting on the card above.")
    lines += clock_lines(record, ctx, content.now)
    dying = death_rulings(journey)
    if not (dying or journey.in_scene):  # supplies would distract from a life in danger
        if len(lines) > 4:
            lines.append(GAP)
        lines += supply_lines(content)
    card.offer(*_standing_offers(content))
    if dying or (journey.stop and journey.stop.reason != "arrived"):
        card.tone = "alarm"


def draw(content: CardContent, extra: list[str] | None = None) -> Card:
    """Return the card, with any `extra` lines after what happened."""
    record, ctx = content.record, content.ctx
    asks = content.asks and ctx.journey.waiting
    title, lines = _heading(content)
    lines += fit(content.events, ctx.units, prompts.open_checks(ctx) if asks else ())
    lines += extra or []
    card = Card(title, "", tone="asking" if asks else "plain")
    if not content.closed:
        _present_state(content, card, lines)
    if any(isinstance(event, SomethingHere) for event in content.events):  # the note is what comes next
        card.buttons = _secrets_button(content) + card.buttons + _details_button(content)
    else:
        card.buttons += _secrets_button(content) + _details_button(content)
    if content.pings:
        card.pings = prompts.needed_users(record, ctx)
    elif asks and ctx.journey.checks:
        card.pings, card.silent = record.rollers, True
    if voters := courses.voters(content):
        card.pings = list(dict.fromkeys([*card.pings, *voters]))
    card.text = "\n".join(filter(None, lines))
    card.picture = None if asks else courses.picture_for(content.events, card)
    return card


def present(content: CardContent) -> str:
    return draw(content).dump()


def present_briefly(content: CardContent) -> str:
    """Draw a card that says what changed, and no more."""
    ctx = content.ctx
    return Card(escape(ctx.party.name), "\n".join(fit(content.events, ctx.units))).dump()
