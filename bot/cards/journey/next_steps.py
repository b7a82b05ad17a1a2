"""How the journey stands when nobody is being asked anything, and the buttons for what usually comes next."""

from dataclasses import replace

from bot.cards import controls
from bot.cards.card import Button, Menu, escape
from bot.cards.journey import additions
from bot.cards.phrases import speed_words
from bot.cards.words.holds import hold_words
from bot.play.holds import Hold, stricken, why_held
from bot.play.record import PartyRecord
from bot.rules.clock import how_long
from bot.rules.context import Context
from bot.rules.context.surroundings import day_length, surroundings
from bot.rules.survival.scenes import Peril, perils
from bot.rules.travel.courses.votes import needs_a_course, tally
from bot.rules.words import counted, listed

PERILS_ON_A_CARD = 4


def peril_words(peril: Peril) -> str:
    """Return "Drowning: breath for 29 more rounds"."""
    if peril.due_in is None:
        return f"{peril.ordeal}: in no danger"
    if peril.rounds_of_breath is not None:
        return f"{peril.ordeal}: breath for {counted(peril.rounds_of_breath, 'more round')}"
    wait = "next round" if peril.each_round else f"in {how_long(peril.due_in)}"
    return f"{peril.ordeal}: {'a check' if peril.allows_check else 'harm'} {wait}"


def _scene_lines(ctx: Context) -> list[str]:
    names: dict[Peril, list[str]] = {}
    for member in ctx.living.members:
        for peril in perils(ctx, member):
            names.setdefault(peril, []).append(member.name)
    lines = [escape(f"🌊 {peril_words(peril)} ({listed(who, 3)})") for peril, who in names.items()]
    if len(lines) > PERILS_ON_A_CARD:
        lines[PERILS_ON_A_CARD:] = ["🌊 Status shows the others"]
    return lines


def _stopped(record: PartyRecord) -> bool:
    """Return whether the clock has stopped with something still to come: an order's rest, or a tick."""
    journey = record.party.journey
    return bool(journey.stop and (journey.task or record.next_tick))


def _can_go_on(record: PartyRecord, ctx: Context) -> bool:
    task = ctx.journey.task
    return _stopped(record) and bool(ctx.marchers.able or task is None or task.kind == "camp")


def _why_stopped(hold: Hold, ctx: Context) -> str:
    if hold.reason == "arrived" and ctx.journey.route_ahead:
        return "The party is at a stop on its route."
    return hold_words(hold, [member.name for member in stricken(ctx, hold.reason) or ()])


def _rest_of_order(ctx: Context) -> str:
    task = ctx.journey.task
    assert task
    if task.until:
        return "travels until camp" if task.until == "camp" else "travels on"
    doing = {"camp": "camps", "push": "marches", "hustle": "hustles"}.get(task.kind, "travels")
    return f"{doing} for the {how_long(task.left)} still to go"


def clock_lines(record: PartyRecord, ctx: Context, now: int = 0) -> list[str]:
    """Return lines on a scene, those who are carried, a stop, and the schedule at real time `now`."""
    lines = _scene_lines(ctx) if ctx.journey.in_scene else []
    lines += additions.added(additions.LINES, record, ctx)
    if ctx.journey.waiting:
        return lines
    if (carried := ctx.marchers.carried) and not surroundings(ctx).vessel:
        names, speed = listed([member.name for member in carried], 4), ctx.rules.tables.travel.slowed_speed
        to = "" if ctx.rules.paces else f" to {speed_words(speed)}"
        lines.append(f"Carrying {escape(names)} slows the party{to}.")
    schedule, hold = record.schedule, why_held(ctx)
    if hold and record.next_tick and ctx.living.members and not ctx.marchers.able:
        lines.append("⏸️ **Nobody is on their feet,** so the schedule waits. Camp, or heal someone.")
    elif hold and _stopped(record):
        held = "The schedule waits for a GM to resume it." if record.next_tick else "The clock has stopped."
        if not record.next_tick and _can_go_on(record, ctx):
            held = f"The clock has stopped. **Go on** {_rest_of_order(ctx)}."
        lines.append(f"⏸️ **{escape(_why_stopped(hold, ctx))}** {held}")
    elif hold and record.next_tick and hold.reason != "no-course":  # the line on the vote tells of that
        lines.append(f"⏸️ {escape(hold_words(hold))} The schedule waits meanwhile.")
    elif schedule and schedule.paused:
        lines.append("⏸️ The schedule is paused until a GM uses /travel resume.")
    elif schedule and schedule.next_tick <= now:
        lines.append("The next tick is due, and follows at once.")
    elif schedule and needs_a_course(ctx) and not tally(ctx):
        lines.append(f"Next tick <t:{schedule.next_tick}:R>, if anyone votes")
    elif schedule:
        lines.append(f"Next tick <t:{schedule.next_tick}:R>, when the party travels on by itself")
    return lines


def next_offers(record: PartyRecord, ctx: Context) -> list[Button | Menu]:
    """Return what can be done next, the likeliest first."""
    journey, stamp = ctx.journey, record.versions.entry
    if journey.in_scene:
        return [*_scene_buttons(ctx, stamp)]
    usual = _road_buttons(record, ctx) if journey.begun or _stopped(record) else _first_buttons(ctx, stamp)
    first = additions.added(additions.FIRST_OFFERS, record, ctx)
    return [*first, *usual, *additions.added(additions.OFFERS, record, ctx)]


def odds_button(ctx: Context, more: bool = False) -> list[Button]:
    if not (ctx.living.members and ctx.journey.route_ahead):
        return []
    return [Button("Odds", controls.odds(), more=more, hint="The chances of arriving safely")]


def _scene_buttons(ctx: Context, stamp: int) -> list[Button]:
    buttons = [Button("Next check", controls.wait(stamp, 0), "primary")]
    if any(member.body.scenes.keys() - ctx.rules.exposures for member in ctx.living.members):
        buttons.append(Button("Next round", controls.wait(stamp, 1)))
    buttons.append(Button("Rescue", controls.rescue(stamp), "success"))
    return buttons


def _route_button(ctx: Context, *, more: bool = False) -> list[Button]:
    if ctx.journey.exploration:  # a typed route would not move the party on its map
        return []
    return [Button("Set a route", controls.route(), more=more or ctx.journey.route_ahead is not None)]


def _first_buttons(ctx: Context, stamp: int) -> list[Button]:
    buttons = [Button("Join", controls.join(), "success"), *_route_button(ctx)]
    if ctx.living.members:
        buttons.append(Button("Outfit", controls.outfit()))
    if ctx.marchers.able:
        buttons.append(Button("Advance", controls.advance(stamp), "primary", more=needs_a_course(ctx)))
    elif ctx.living.members:
        buttons.append(Button("Camp", controls.camp(stamp), "primary"))
    return [
        *buttons,
        Button("Import a file", controls.upload(), more=True, hint="A character sheet, or a whole roster"),
        Button("Add hirelings or animals", controls.recruit(), more=True, hint="Porters, mounts and mules"),
        Button("Settings", controls.settings(), more=True, hint="Rules, units and standing orders"),
    ]


def _road_buttons(record: PartyRecord, ctx: Context) -> list[Button]:
    journey, stamp, able = ctx.journey, record.versions.entry, ctx.marchers.able
    if not ctx.living.members:
        return []
    buttons = []
    stopped = _can_go_on(record, ctx)
    if stopped and record.next_tick:
        buttons.append(Button("Resume", controls.resume(stamp), "primary"))
    elif stopped:
        buttons.append(Button("Go on", controls.go_on(stamp), "primary"))
    camp = Button("Camp", controls.camp(stamp), hint="Rest until morning")
    if not able:
        return [*buttons, camp]
    if journey.route and journey.route.finished:
        buttons += _route_button(ctx)
    held_back = stopped or needs_a_course(ctx)  # something else comes first, so Advance goes under More…
    hint = f"Travel the next {how_long(ctx.period)}"
    buttons.append(Button("Advance", controls.advance(stamp), "primary", more=held_back, hint=hint))
    if journey.route_ahead and not stopped:
        hint = "Travel on until the party arrives"
        buttons.append(Button("To next stop", controls.onward(stamp), hint=hint))
    # Advance does what a push would until the day's travel is done, and after that it camps first.
    days_end = journey.travelled >= day_length(ctx, journey.ground) and not held_back
    return [
        *buttons,
        replace(camp, more=days_end and journey.route_ahead is not None),  # which leaves room for Odds
        Button(
            "Push on",
            controls.push(stamp),
            more=not days_end,
            hint="One more hour, even past the day's limit",
        ),
        Button("Forage", controls.forage(), more=True, hint="Look for food or water"),
        *([] if journey.route else _route_button(ctx, more=True)),
    ]
