"""Putting another party in the place of a channel's own, while its journal stays.

The journal tells of members by id, and /privacy finds a player's part in it through the seats. So an id is
never given to a second member, and a seat is kept after its member has gone.
"""

from dataclasses import replace

from bot.play.action import ActionScope
from bot.rules.dice import KeyedDice
from bot.rules.state import Journey, Member, Party, Seat


def put_in_place(scope: ActionScope, party: Party) -> None:
    """Make this the channel's party. Its ids must mean what they mean in the journal."""
    record, ctx, old = scope.record, scope.ctx, scope.record.party
    present = {member.id for member in party.journey.members_and_departed}
    gone = {id: seat for id, seat in old.seats.items() if id not in present}
    party.seats = dict(sorted((gone | party.seats).items()))
    party.last_member = max(party.last_member, old.last_member)
    party.last_prompt = max(party.last_prompt, old.last_prompt)
    record.party = ctx.party = party
    record.open_events, ctx.dice = [], KeyedDice(party.seed)
    ctx.rewind_to(party.journey)
    record.versions.outdate_all()


def fit_ids(arriving: Party, here: Party) -> None:
    """Give a new id to each arriving member whose own may stand for someone else in this journal.

    Two copies of a party hand out the same ids to different newcomers, and a file does not say which it is.
    """
    clashing = [m.id for m in arriving.journey.members_and_departed if not _keeps_id(m, arriving, here)]
    first_free = max(arriving.last_member, here.last_member) + 1
    new_ids = {old: new for new, old in enumerate(clashing, first_free)}
    if new_ids:
        arriving.last_member = max(new_ids.values())
    present = {member.id for member in arriving.journey.members_and_departed}
    arriving.seats = {
        new_ids.get(id, id): seat
        for id, seat in arriving.seats.items()
        if id in present or id > here.last_member
    }
    if navigator := arriving.settings.navigator:
        arriving.settings.navigator = new_ids.get(navigator, navigator)
    if order := arriving.watches.order:
        order = tuple(tuple(new_ids.get(id, id) for id in watch) for watch in order)
        arriving.watches = replace(arriving.watches, order=order)
    _renumber(arriving.journey, new_ids)


def _keeps_id(member: Member, arriving: Party, here: Party) -> bool:
    """Return whether the id is unused here, or has the same player here and no other name."""
    if member.id > here.last_member:
        return True
    owner, owner_here = (party.seats.get(member.id, Seat()).owner for party in (arriving, here))
    name_here = next(
        (other.name for other in here.journey.members_and_departed if other.id == member.id), None
    )
    if name_here is None:
        return owner is not None and owner == owner_here
    return (owner, member.name) == (owner_here, name_here)


def _renumber(journey: Journey, new_ids: dict[int, int]) -> None:
    def new(id: int) -> int:
        return new_ids.get(id, id)

    for member in journey.members_and_departed:
        member.id, member.mount = new(member.id), member.mount and new(member.mount)
    for prompt in journey.prompts:
        prompt.member = new(prompt.member)
    for casting in journey.castings:
        casting.caster = new(casting.caster)
    for vehicle in journey.vehicles:
        vehicle.team = tuple(map(new, vehicle.team))
    journey.rolled_once = set(map(new, journey.rolled_once))
    if exploration := journey.exploration:
        exploration.votes = {new(id): side for id, side in exploration.votes.items()}
    if journey.encounter:
        journey.encounter.perception = {new(id): total for id, total in journey.encounter.perception.items()}
    if journey.before_hazard:
        _renumber(journey.before_hazard, new_ids)
