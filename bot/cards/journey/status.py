"""Cards that show how the party stands: its members, and who plays and rules them."""

from collections.abc import Iterable

from bot.cards import controls
from bot.cards.card import GAP, Button, Card, escape, together
from bot.cards.journey import prompts
from bot.cards.journey.next_steps import clock_lines, next_offers, odds_button, peril_words
from bot.cards.journey.supplies import pool_lines
from bot.cards.journey.travel import progress
from bot.cards.paging import PAGE_LINES, STRIP_LINES, lines_on_a_phone, paged
from bot.cards.phrases import effect_name, ground_name, hit_points
from bot.cards.words.exhaustion import level_words
from bot.cards.words.narration import narrate
from bot.play.entries import CardContent
from bot.play.look_ahead import look_ahead
from bot.play.record import PartyRecord
from bot.rules.clock import how_long
from bot.rules.context import Context
from bot.rules.context.harm_model import COLLAPSED
from bot.rules.forecast.calm import Forecast
from bot.rules.orders.stats import tag_names
from bot.rules.rulebook import Ordeal
from bot.rules.state import Member, Seat
from bot.rules.survival.scenes import perils
from bot.rules.words import counted, listed

SCREEN_LINES = 22  # of text, above the buttons and menu of what comes next
FULL_PAGE_LINES = 2 * PAGE_LINES  # Full status is for whoever would rather scroll than miss anything
DEAD = "☠️ dead"
NO_GM = "none. Someone with Manage Server can use /party gm."


def _gms(record: PartyRecord) -> str:
    """Name the GMs. One who has not acted since the party was imported or upgraded has no name yet."""
    gms = record.party.gms
    names = [escape(record.names[gm]) for gm in gms if gm in record.names]
    if unnamed := len(gms) - len(names):
        names.append(counted(unnamed, "other") if names else "shown here after their next order")
    return f"GM: {', '.join(names) or NO_GM}"


def _players(record: PartyRecord, seat: Seat) -> list[str]:
    """Say who plays a member, leaving out a name that is not known yet."""
    parts = []
    if owner := record.names.get(seat.owner or 0):
        parts.append(f"played by {owner} (away)" if seat.away else f"played by {owner}")
    elif seat.away:
        parts.append("player away")
    if seat.stand_in:
        stand_in = record.names.get(seat.stand_in)
        parts.append(f"stand-in {stand_in}" if stand_in else "has a stand-in")
    return parts


def conditions(ctx: Context, member: Member) -> list[str]:
    """Return the names of a member's conditions, worst first."""
    body = member.body
    if body.dead:
        return ["dead"]
    health = ctx.harm.health(member)
    names: list[str] = [*health.states]
    if health.exhaustion:
        names.append(level_words(health, ctx.units))
    if body.suspended:
        names.append("spared")
    now = ctx.journey.now
    return names + [ctx.rules.conditions[id].name for id, until in body.conditions.items() if until > now]


def _wants(ctx: Context, member: Member, ahead: Forecast) -> list[str]:
    """Say how long a member has gone short of food and water, and when that will tell."""
    parts = []
    for supply, ordeal in ctx.rules.want.items():
        endured, due = member.body.clocks.get(ordeal.id), ahead.first_checks[supply].get(member.id)
        if endured:
            parts.append(f"short of {supply} for {how_long(endured)}")
        if due is not None and due <= ahead.checks_told_until(supply, ctx.journey.now):
            parts.append(_falls_due(ordeal, member, ctx.dates.when(due)))
    return parts


def _falls_due(ordeal: Ordeal, member: Member, when: str) -> str:
    if ordeal.rule.exhaustion:
        return f"exhaustion from {ordeal.id} threatens on {when}"
    which = "next" if ordeal.id in member.body.counts else "first"
    return f"{which} {ordeal.id} {'check' if ordeal.rule.roll else 'damage'} due {when}"


def _sources(ctx: Context, ids: Iterable[str]) -> str:
    """Name the sources of harm. A current's is kept with that of marching, so neither is named singly."""
    rules = ctx.rules

    def name(id: str) -> str:
        if id in rules.efforts:
            return "exertion"
        return rules.ordeals[id].rule.name.lower() if id in rules.ordeals else id

    return listed(list(dict.fromkeys(map(name, ids))))


def _exposure(ordeal: Ordeal, times: int) -> str:
    name = ordeal.rule.name.lower()
    if not times:
        return f"exposed to {name}"
    if ordeal.rule.roll:
        return f"{counted(times, f'{name} check')} so far"
    return f"harmed by {name} {counted(times, 'time')} so far"


def _ridden(ctx: Context, mount: Member) -> str:
    return next((f"in a {each.kind}" for each in ctx.journey.vehicles if mount.id in each.team), mount.name)


def _member(record: PartyRecord, ctx: Context, member: Member, ahead: Forecast) -> str:
    body, rules, health = member.body, ctx.rules, ctx.harm.health(member)
    if body.dead:
        return DEAD
    parts = [hit_points(member, rules)]
    if health.subdual:
        parts.append(f"{sum(health.subdual.values())} subdual damage from {_sources(ctx, health.subdual)}")
    parts += conditions(ctx, member)
    if health.fatigue:
        parts.append(counted(health.fatigue, "fatigue point"))
    parts += map(peril_words, perils(ctx, member))
    parts += _wants(ctx, member, ahead)
    for id in sorted(rules.exposures.intersection(body.clocks) - body.scenes.keys()):
        parts.append(_exposure(rules.ordeals[id], body.counts.get(id, 0)))
    parts += tag_names(ctx, member)
    if mount := ctx.living.by_id.get(member.mount or 0):
        down = ctx.harm.stage(mount) == COLLAPSED
        parts.append(f"on foot while {mount.name} is down" if down else f"rides {_ridden(ctx, mount)}")
    if (seat := ctx.party.seats.get(member.id)) and seat.owner:
        parts += _players(record, seat)
    return escape(" · ".join(parts))


def _health(ctx: Context, member: Member) -> str:
    if member.body.dead:
        return DEAD
    health, parts = ctx.harm.health(member), [hit_points(member, ctx.rules)]
    if health.subdual:
        parts.append(f"{sum(health.subdual.values())} subdual damage")
    return escape(" · ".join(parts + conditions(ctx, member)))


def _going_short(ctx: Context) -> list[str]:
    """Return one line for all who are short of food, and one for water."""
    lines, living = [], ctx.living.members
    for supply, ordeal in ctx.rules.want.items():
        if short := {m.name: m.body.clocks[ordeal.id] for m in living if m.body.clocks.get(ordeal.id)}:
            who = "everyone" if len(short) == len(living) > 1 else listed(list(short), 4)
            about = "up to " if len(set(short.values())) > 1 else ""
            lines.append(escape(f"Short of {supply} for {about}{how_long(max(short.values()))}: {who}"))
    return lines


def _situation(record: PartyRecord, ctx: Context, ahead: Forecast, *, brief: bool) -> list[str]:
    """Return the lines above the members: where the party is, what it waits for, and its supplies."""
    journey = ctx.journey
    place = [escape(ctx.dates.moment(journey.now)), escape(ground_name(journey.ground, ctx.rules))]
    if journey.travelled:
        place.append(f"{how_long(journey.travelled)} travelled today")
    lines = [" · ".join(place), progress(ctx)]
    lines += narrate([], ctx.units, full=True, waiting=prompts.open_checks(ctx))
    lines += prompts.asking(record, 0).lines + clock_lines(record, ctx) + pool_lines(ctx, ahead, brief=brief)
    lines += [
        escape(f"{effect_name(effect)} until {ctx.dates.when(effect.until)}") for effect in journey.effects
    ]
    if journey.foraging and not ctx.rules.paces:
        lines.append("Foraging slows the next period")
    return lines


def _in_full(record: PartyRecord, ctx: Context, ahead: Forecast) -> list[str]:
    members = together([(m.name, _member(record, ctx, m, ahead)) for m in ctx.journey.members])
    situation = _situation(record, ctx, ahead, brief=False)
    return [*situation, GAP, *(members or ["Nobody has joined yet."]), _gms(record)]


def _in_brief(record: PartyRecord, ctx: Context, ahead: Forecast) -> list[str]:
    members = together([(member.name, _health(ctx, member)) for member in ctx.journey.members])
    return [*_situation(record, ctx, ahead, brief=True), *_going_short(ctx), GAP, *members]


def _card(record: PartyRecord, ctx: Context, lines: list[str], page: int = 0) -> Card:
    card = paged(escape(record.party.name), lines, controls.status(), page, FULL_PAGE_LINES)
    offers = prompts.asking(record, 0).buttons if ctx.journey.waiting else next_offers(record, ctx)
    card.offer(*offers, *odds_button(ctx))
    if ctx.journey.route:
        card.picture = controls.strip()
    return card


def full_status(record: PartyRecord, ctx: Context, page: int = 0) -> Card:
    return _card(record, ctx, _in_full(record, ctx, look_ahead(record)), page)


def status(record: PartyRecord, ctx: Context) -> Card:
    """Return as much as fits a phone's screen. The route strip goes first, and then members' particulars."""
    ahead = look_ahead(record)
    lines = _in_full(record, ctx, ahead)
    room = SCREEN_LINES - lines_on_a_phone(lines)
    if room >= (STRIP_LINES if ctx.journey.route else 0):
        return _card(record, ctx, lines)
    shown = lines if room >= 0 else _in_brief(record, ctx, ahead)
    if lines_on_a_phone(shown) > FULL_PAGE_LINES:  # so large a party is read by pages anyway
        return _card(record, ctx, lines)
    card = _card(record, ctx, shown)
    card.picture = None
    hint = "Gear, players, checks to come, and the route"
    card.offer(Button("Full status", controls.full_status(), more=True, hint=hint))
    return card


def present_gms(content: CardContent) -> str:
    party = content.record.party
    lines = narrate(content.events, content.ctx.units, full=False)
    return Card(escape(party.name), "\n".join([*lines, _gms(content.record)])).dump()
