"""The spells, features and gear that are helping the party now."""

from bot.rules.context import Context
from bot.rules.context.harm_model import COLLAPSED
from bot.rules.facts import Challenge, Modifier
from bot.rules.rulebook.schema.aids import Aid
from bot.rules.state import Ground, Member
from bot.rules.state.aids import Casting

OPEN_GROUND = 1  # the speed of terrain that slows nobody


def is_up(ctx: Context, member: Member) -> bool:
    return not member.body.dead and ctx.harm.stage(member) != COLLAPSED


def can_be_cast(ctx: Context, casting: Casting) -> bool:
    caster = ctx.living.by_id.get(casting.caster)
    return caster is not None and is_up(ctx, caster) and casting.spell not in ctx.settings.forbidden_spells


def _works(ctx: Context, casting: Casting) -> bool:
    """A daily spell, such as the night's hut, is cast when it is needed, so its caster must still be up."""
    return casting.until > ctx.journey.now and (not casting.daily or can_be_cast(ctx, casting))


def _spells(ctx: Context) -> list[tuple[Member, Aid]]:
    journey = ctx.journey
    return [
        (journey.member(casting.caster), ctx.rules.tables.spells[casting.spell])
        for casting in journey.castings
        if _works(ctx, casting)
    ]


def _kinds_of_spell(ctx: Context) -> list[Aid]:
    """Return each spell that is at work once, however many have cast it."""
    found: dict[str, Aid] = {}
    for casting in ctx.journey.castings:
        if casting.spell not in found and _works(ctx, casting):
            found[casting.spell] = ctx.rules.tables.spells[casting.spell]
    return list(found.values())


def at_work(ctx: Context) -> list[tuple[Member, Aid]]:
    """Return every spell, trait and piece of gear that helps, each with whose it is."""
    return [*ctx.living.aided, *_spells(ctx)] if ctx.journey.castings else ctx.living.aided


def helping(ctx: Context, member: Member) -> tuple[Aid, ...]:
    """Return a member's own gear and traits that help, and the party's spells."""
    own = ctx.rules.guards(member.tags).aids
    return (*own, *_kinds_of_spell(ctx)) if ctx.journey.castings else own


def never_lost_in(ctx: Context, terrain: str) -> bool:
    """Return whether someone who is up is at home in a terrain, so that it neither slows nor misleads."""
    return any(terrain in aid.at_home_in and is_up(ctx, member) for member, aid in at_work(ctx))


def aided_speed(ctx: Context, ground: Ground) -> float:
    """Return what may take the place of a ground's own speed, or 0 if nothing helps every walker."""
    journey, terrain = ctx.journey, "road" if ground.road else ground.terrain
    may_help = terrain in ctx.living.aided_terrains or bool(journey.vehicles)
    for casting in journey.castings:
        spell = ctx.rules.tables.spells[casting.spell]
        may_help = may_help or terrain in spell.speed or terrain in spell.at_home_in
    return _slowest_with_aids(ctx, terrain) if may_help else 0


def _slowest_with_aids(ctx: Context, terrain: str) -> float:
    vehicles = ctx.rules.tables.vehicles
    drawing = {
        id: vehicles[vehicle.kind].speed.get(terrain, 0)
        for vehicle in ctx.journey.vehicles
        for id in vehicle.team
    }
    spells = _kinds_of_spell(ctx)

    def speed_of(member: Member) -> float:
        aids = (*ctx.rules.guards(member.tags).aids, *spells)
        return max([drawing.get(member.id, 0), *(aid.speed.get(terrain, 0) for aid in aids)])

    slowest = min(map(speed_of, ctx.marchers.walkers), default=0)
    return max(slowest, OPEN_GROUND) if never_lost_in(ctx, terrain) else slowest


def roll_modifiers(ctx: Context, member: Member, challenge: Challenge) -> list[Modifier]:
    rolls, found = (challenge.roll, challenge.cause.threat), []
    for aid in dict.fromkeys(helping(ctx, member)):
        bonus = next((aid.bonus[roll] for roll in reversed(rolls) if roll in aid.bonus), 0)
        advantage = any(roll in aid.advantage for roll in rolls)
        found.append(Modifier("named", bonus, aid.name, "advantage" if advantage else None))
    return found


def sheltered(ctx: Context) -> set[int]:
    """Return the ids of those who rest out of the weather. With too little room, those who need it go in."""
    shelters = [(member, aid.shelters) for member, aid in at_work(ctx) if aid.shelters]
    if not shelters:
        return set()
    rules, owners = ctx.rules, {member.id for member, _ in shelters}
    weather = rules.the("heat" if ctx.weather.high >= rules.safe.stop else "cold").id

    def turn(member: Member) -> tuple[bool, bool, bool]:
        return member.id not in owners, weather in rules.guards(member.tags).negates, member.is_animal

    fitting = [member for member in ctx.living.members if rules.bulk(member.size) <= rules.bulk("medium")]
    return {member.id for member in sorted(fitting, key=turn)[: sum(room for _, room in shelters)]}


def purifier(ctx: Context) -> Aid | None:
    return next((aid for _, aid in at_work(ctx) if aid.purifies), None)
