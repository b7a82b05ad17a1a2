"""A party's pace on its cards: a line that says what it is, and offers to change it."""

from bot.cards import controls
from bot.cards.card import Button, escape
from bot.cards.phrases import bonus
from bot.play.record import PartyRecord
from bot.rules.context import Context
from bot.rules.context.pace import Hindrance, going, miles_a_day
from bot.rules.facts import PACES
from bot.rules.orders.travel import obstacle_to_gallop
from bot.rules.rulebook.schema.rule_sets import Skill, TravelPace
from bot.rules.words import listed

_HINDRANCES: dict[Hindrance, str] = {
    "terrain": "this terrain allows no more",
    "slowed": "someone is slowed or carried",
    "foraging": "the party is foraging",
}


def _skills(skills: tuple[Skill, ...]) -> str:
    return listed([skill.capitalize() for skill in skills])


def pace_effects(pace: TravelPace) -> str:
    """Return what a pace does besides its speed."""
    found = [
        f"advantage on {_skills(pace.advantage)}" if pace.advantage else "",
        f"disadvantage on {_skills(pace.disadvantage)}" if pace.disadvantage else "",
        f"{bonus(pace.passive_perception)} passive Perception" if pace.passive_perception else "",
        "can use Stealth" if pace.allows_stealth else "",
        "" if pace.allows_foraging else "no foraging",
    ]
    return "; ".join(filter(None, found))


def pace_lines(record: PartyRecord, ctx: Context) -> list[str]:
    """Return "Fast pace, 30 miles a day", with what an unusual pace does."""
    if ctx.journey.waiting or ctx.journey.in_scene or not ctx.marchers.able or (how := going(ctx)) is None:
        return []
    text = f"{how.name.capitalize()} pace, {ctx.units.distance.show(miles_a_day(ctx, how))} a day"
    if how.held_by:
        text += f", since {_HINDRANCES[how.held_by]}"
    elif ctx.marchers.slowed and how.speed < 1:
        text += f", since {_HINDRANCES['slowed']}"
    if how.name != "normal" and (effects := pace_effects(how.pace)):
        text += f": {effects}"
    return [f"🥾 {escape(text)}"]


def pace_offers(record: PartyRecord, ctx: Context) -> list[Button]:
    paces, stamp = ctx.rules.paces, record.versions.entry
    if paces is None or not ctx.marchers.able or going(ctx) is None:
        return []
    offers = []
    for name in PACES:
        if name != ctx.journey.pace:
            pace = paces.named(name)
            parts = f"Up to {ctx.units.distance.show(pace.miles)} a day", pace_effects(pace)
            hint = "; ".join(filter(None, parts))
            offers.append(
                Button(f"{name.capitalize()} pace", controls.pace(stamp, name), more=True, hint=hint)
            )
    if obstacle_to_gallop(ctx, 1) is None:
        offers.append(Button("Gallop", controls.gallop(stamp), more=True, hint="One hour at double speed"))
    return offers
