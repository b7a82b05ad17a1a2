"""Who is awake in camp."""

from typing import NamedTuple

from bot.rules.clock import DAY, HOUR
from bot.rules.context import Context
from bot.rules.state import Member

USUAL_WATCHES = 4
# The watches cover these hours, and end this long before the party sets out.
WATCHED, BREAKING_CAMP = 8 * HOUR, 2 * HOUR


class Watch(NamedTuple):
    number: int  # from 1
    starts: int  # seconds after midnight
    ends: int
    members: list[Member]


def people_on_their_feet(ctx: Context) -> list[Member]:
    return [member for member in ctx.marchers.able if not member.is_animal]


def tonights_watches(ctx: Context) -> list[Watch]:
    """Return the GM's watches, less those who cannot stand them, or else one watch for each person."""
    people, order = people_on_their_feet(ctx), ctx.party.watches.order
    if order is not None:
        shifts = [[member for member in people if member.id in ids] for ids in order]
    elif len(people) > 1:  # someone who is alone must sleep
        count = min(USUAL_WATCHES, len(people))
        shifts = [people[at::count] for at in range(count)]
    else:
        shifts = []
    first = _first_watch(ctx)
    bounds = [first + WATCHED * at // len(shifts) for at in range(len(shifts) + 1)] if shifts else []
    return [Watch(at + 1, bounds[at] % DAY, bounds[at + 1] % DAY, shift) for at, shift in enumerate(shifts)]


def _first_watch(ctx: Context) -> int:
    return ctx.settings.set_out * HOUR - BREAKING_CAMP - WATCHED


def watch_now(ctx: Context) -> Watch | None:
    """Return the present watch of a party in camp, or None if all are up. An unkept one is number 0."""
    since = (ctx.journey.now - _first_watch(ctx)) % DAY
    if since >= WATCHED:
        return None
    watches = tonights_watches(ctx)
    return watches[since * len(watches) // WATCHED] if watches else Watch(0, 0, 0, [])


def end_of_rest(ctx: Context, member: Member, begins: int, length: int, on_watch: int) -> int:
    """Return when a member has rested for so long, if only `on_watch` seconds on watch count as rest."""
    ends = begins + length
    if ctx.party.watches.order is None:  # those that are shared out let everyone rest
        return ends
    own = [watch for watch in tonights_watches(ctx) if any(other is member for other in watch.members)]
    midnights = [(begins // DAY + day) * DAY for day in range(-1, 3)]
    spans = [(night + w.starts, (w.ends - w.starts) % DAY) for night in midnights for w in own]
    for starts, lasts in sorted(spans):
        since = max(starts, begins)
        kept = max(0, starts + lasts - since)
        restful = min(on_watch, kept)
        on_watch -= restful
        if since + restful < ends:
            ends += kept - restful
    return ends
