"""Who rides what."""

from bot.rules.context import Context
from bot.rules.context.names import named
from bot.rules.context.vehicles import hitched_to, land_vehicles, team_of
from bot.rules.events.aids import Boarded
from bot.rules.refusal import Refusal
from bot.rules.state import Member
from bot.rules.words import listed


def _can_carry(ctx: Context, mount: Member, rider: Member) -> bool:
    return ctx.rules.bulk(mount.size) > ctx.rules.bulk(rider.size)


def free_animals(ctx: Context, members: list[Member]) -> list[Member]:
    busy = {member.mount for member in ctx.living.members} | hitched_to(ctx.journey.vehicles)
    return [
        member for member in members if member.is_animal and not member.body.dead and member.id not in busy
    ]


def saddle(ctx: Context, members: list[Member], animals: list[Member]) -> list[Member]:
    """Put each person among `members` on the smallest animal that can carry them. Return those on foot."""
    free = sorted(animals, key=lambda animal: (animal.kind != "mount", ctx.rules.bulk(animal.size)))
    on_foot = []
    for rider in (member for member in members if not member.is_animal and not member.body.dead):
        if mount := next((animal for animal in free if _can_carry(ctx, animal, rider)), None):
            free.remove(mount)
            rider.mount = mount.id
            ctx.emit_change(rider, "mounted")
        else:
            on_foot.append(rider)
    return on_foot


def take_free_mounts(ctx: Context, members: list[Member]) -> None:
    """Seat those who are on foot, and say so if the mounts that are left are too small for them."""
    living = ctx.living
    mounts = [animal for animal in free_animals(ctx, living.members) if animal.kind == "mount"]
    on_foot = saddle(ctx, [member for member in members if member.mount not in living.by_id], mounts)
    if free_animals(ctx, mounts):
        for member in on_foot:
            ctx.emit_change(member, "too-big-to-ride")


def take_free_seats(ctx: Context, members: list[Member]) -> None:
    """Seat those who are on foot in the vehicles, evenly. Each has one of the team for a mount."""
    living, rows = ctx.living, ctx.rules.tables.vehicles
    taken = {member.mount for member in living.members}
    seats = [
        (place, animal.id, vehicle.kind)
        for vehicle in land_vehicles(ctx)
        for place, animal in enumerate(team_of(ctx, vehicle)[: rows[vehicle.kind].seats])
        if animal.id not in taken
    ]
    on_foot = [member for member in members if not member.is_animal and member.mount not in living.by_id]
    for rider, (_, animal, kind) in zip(on_foot, sorted(seats), strict=False):
        rider.mount = animal
        ctx.emit(Boarded(rider.id, rider.name, kind))


def seat_riders(ctx: Context, members: list[Member], typed: str) -> None:
    riders = [member for member in members if not member.is_animal]
    if not riders:
        raise Refusal("An animal cannot ride.")
    for rider in riders:
        rider.mount = None
    said = typed.strip().casefold()
    if said in ("none", "no", "on foot"):
        for rider in riders:
            ctx.emit_change(rider, "on-foot")
        return
    if said == "any":
        take_free_seats(ctx, riders)
        riders, offered = [rider for rider in riders if rider.mount is None], ctx.journey.members
    else:
        offered = named(ctx.journey.members, typed)
    free = free_animals(ctx, offered)
    if len(free) < len(riders):
        raise Refusal(
            f"There are too few free animals for {listed([rider.name for rider in riders])}: "
            "each carries one rider."
        )
    # The largest choose first, so that nobody takes the only animal that could carry another.
    if on_foot := saddle(ctx, sorted(riders, key=lambda rider: -ctx.rules.bulk(rider.size)), free):
        rider, animal = on_foot[0], free_animals(ctx, free)[0]
        raise Refusal(
            f"A mount must be larger than its rider, but {animal.name} is {animal.size} and "
            f"{rider.name} is {rider.size}. /party edit can change a size."
        )


def unseat_after_resizing(ctx: Context, resized: Member) -> None:
    """Put a rider on foot if this change of size has left their mount no larger than they are."""
    hitched = hitched_to(ctx.journey.vehicles)
    for rider in ctx.living.members:
        mount = ctx.living.by_id.get(rider.mount or 0)
        if (
            mount
            and mount.id not in hitched
            and resized.id in (rider.id, mount.id)
            and not _can_carry(ctx, mount, rider)
        ):
            rider.mount = None
            ctx.emit_change(rider, "too-big-to-ride")
