"""The GM's private card of an encounter, the preview of the days ahead, and the watches."""

from bot.cards import controls
from bot.cards.card import GAP, Button, Card, escape
from bot.cards.journey.weather import day_words
from bot.cards.paging import paged
from bot.cards.words.encounter_events import LOOKOUTS, ORDINALS, as_sentence, checks_words
from bot.play.entries import CardContent
from bot.play.record import PartyRecord
from bot.rules.clock import how_long, time_of
from bot.rules.context import Context
from bot.rules.context.watches import tonights_watches
from bot.rules.events.encounters import EncounterDrawn
from bot.rules.events.journey import Arrived, HazardStruck
from bot.rules.forecast.preview import days_ahead
from bot.rules.state.encounters import Creatures, Encounter
from bot.rules.travel.encounters.creatures import stealth_bonus
from bot.rules.words import clip, listed

MOST_FOR_AVRAE = 25  # its -n goes no higher
MOST_AVRAE_LINES = 6
WATCHERS_NAMED = 24  # in all, since more of the longest names would not fit a card


def encounter_button(record: PartyRecord, ctx: Context) -> list[Button]:
    if ctx.journey.encounter is None:
        return []
    return [
        Button("Encounter (GM)", controls.encounter(), "danger", hint="What stirs, for a GM's eyes alone")
    ]


def avrae_lines(creatures: tuple[Creatures, ...]) -> list[str]:
    """Return commands such as `!i madd "dire wolf" -n 3`. A name has no mark that could end the quotes."""
    lines = []
    for kind in creatures:
        name = "".join(letter for letter in kind.name if letter.isalnum() or letter in " -'")
        command = f"!i madd {name}" if name.isalpha() else f'!i madd "{name}"'
        for left in range(kind.count, 0, -MOST_FOR_AVRAE)[:MOST_AVRAE_LINES]:
            lines.append(f"{command} -n {min(left, MOST_FOR_AVRAE)}" if left > 1 else command)
    return lines[:MOST_AVRAE_LINES]


def _who_noticed(ctx: Context, encounter: Encounter) -> str:
    names = [member.name for member in ctx.journey.members if member.id in encounter.noticed]
    stealth = f"{encounter.stealth}, rolled at {stealth_bonus(encounter.drawn):+}"
    line = f"Noticed by: **{escape(listed(names)) or 'nobody'}** (against Stealth {stealth})"
    rolling = any(check.challenge.roll == "perception" for check in ctx.journey.checks)
    return f"{line}. The lookout has yet to roll." if rolling else line


def encounter_card(ctx: Context, encounter: Encounter) -> Card:
    drawn, now = encounter.drawn, ctx.journey.now
    lines = [f"**{clip(escape(drawn.text), 1500)}**"]
    if drawn.note:
        lines.append(f"🔒 {clip(escape(drawn.note), 550)}")
    lines += [f"Distance: **{ctx.units.length.show(encounter.feet)}**", _who_noticed(ctx, encounter)]
    row = f": {escape(clip(drawn.row, 150))}" if drawn.row != drawn.text else ""
    lines.append(f"*{escape(drawn.table)}, {drawn.total} on {escape(drawn.dice)}{row}*")
    if encounter.suggested:
        lines.append(f"*Also found here: {escape(clip(encounter.suggested, 150))}*")
    if commands := avrae_lines(drawn.creatures):
        lines += ["For Avrae:", *(f"`{command}`" for command in commands)]
    card = Card(f"Encounter · {escape(ctx.dates.moment(now))}", "\n".join(lines))
    if not encounter.revealed:
        card.offer(
            Button("Reveal", controls.reveal(encounter.id), "primary"),
            Button("Reroll", controls.encounter_again(encounter.id)),
        )
        if encounter.stirred:
            card.offer(Button("Skip", controls.encounter_skip(encounter.id)))
    return card


def present_encounter(content: CardContent) -> str:
    """Draw the card of a secret action that has rolled an encounter."""
    drawn = next(event for event in content.events if isinstance(event, EncounterDrawn))
    return encounter_card(content.ctx, drawn.encounter).dump()


def watches_card(record: PartyRecord, ctx: Context) -> Card:
    watches, lines = tonights_watches(ctx), []
    for watch in watches:
        names = escape(listed([member.name for member in watch.members], WATCHERS_NAMED // len(watches)))
        hours = f"{time_of(watch.starts)} to {time_of(watch.ends)}"
        lines.append(f"**{ORDINALS[watch.number - 1].capitalize()} watch**, {hours}: {names or 'nobody'}")
    shared = ctx.party.watches.order is None
    if not watches:
        lines.append("No watch is kept, since that takes two." if shared else "No watch is kept.")
    elif shared:
        lines.append("They are shared out, so that everyone still rests.")
    if watches and not shared and (rule := ctx.rules.exhaustion):
        lines.append(f"Only {how_long(rule.on_watch)} on watch counts toward a long rest.")
    lines += [LOOKOUTS[ctx.party.watches.lookout], checks_words(ctx.party.encounter_checks)]
    return Card(f"{escape(ctx.party.name)} · watches", "\n".join(lines))


def present_watches(content: CardContent) -> str:
    return watches_card(content.record, content.ctx).dump()


def _foreseen(ctx: Context, at: int, event: EncounterDrawn | HazardStruck | Arrived) -> str:
    if isinstance(event, HazardStruck):
        told = f"⚠️ {event.name}"
    elif isinstance(event, Arrived):
        told = f"📍 {event.stop or 'The end of the route'}"
    else:
        drawn, distance = event.encounter.drawn, ctx.units.length.show(event.encounter.feet)
        told = f"👁️ {as_sentence(clip(drawn.text, 400))} {distance} away."
        told += f" 🔒 {clip(drawn.note, 200)}" if drawn.note else ""
    return f"`{time_of(at)}` {escape(told)}"


def preview(record: PartyRecord, user: int, days: int, page: int) -> Card:
    """Return the days ahead. This is a job for the worker, and changes its copy of the record."""
    ctx, schedule = record.context(user), record.schedule
    by_period = schedule is None or schedule.step == "period"
    ahead = days_ahead(ctx, days, unattended=schedule is not None, by_period=by_period)
    lines = []
    for day, found in ahead.items():
        heading = escape(ctx.dates.heading(day))
        lines.append(f"**{heading}** {escape(found.terrain)} · {day_words(ctx, found.weather)}")
        lines += [_foreseen(ctx, at, event) for at, event in found.events]
    if len(ahead) < days:
        lines.append("I could play no further than this.")
    if ctx.party.encounter_checks is None:
        lines += [GAP, "Encounter checks are off, so only hazards bring any. `/encounter checks` sets them."]
    way = "the schedule runs" if schedule else "you press **Advance**"
    lines += [
        GAP,
        f"*This holds while {way}, the bot rolls the dice, and the party shelters from harsh weather. "
        "If it goes otherwise, the checks still strike at these times, but on the table of wherever it then "
        "is, and the hazards may differ.*",
    ]
    return paged("The days ahead, for GMs only", lines, controls.encounters_ahead(days), page)
