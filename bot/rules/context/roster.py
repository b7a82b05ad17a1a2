"""Working out whom a user means, and whether they may act for them."""

from bot.rules.context import Context
from bot.rules.context.names import exactly, means_all, named
from bot.rules.refusal import Refusal
from bot.rules.state import Member, Party
from bot.rules.words import listed


def played_by(party: Party, user: int | None) -> list[Member]:
    """Return the members that a user owns or stands in for."""
    seats = party.seats
    return [m for m in party.journey.members if (seat := seats.get(m.id)) and user in seat.users]


def choose(ctx: Context, who: str | None, *, dead_too: bool = False) -> list[Member]:
    """Return the members that an order is for. A player may choose only their own."""
    own = played_by(ctx.party, ctx.user)
    everyone = [m for m in (ctx.journey.members if ctx.by_gm else own) if not m.body.dead]
    if who is None:
        living = [member for member in own if not member.body.dead] or own
        chosen = [m for m in living if ctx.party.seats[m.id].owner == ctx.user and not m.is_animal] or living
        if not chosen:
            raise Refusal(
                "Say whom you mean with the who option: a name, or all."
                if ctx.by_gm
                else "You have no character in this party. Add one with /party join."
            )
        if len(chosen) > 1:
            raise Refusal(f"You play {listed([m.name for m in chosen])}. Say which with the who option.")
    elif means_all(who) and not exactly(ctx.journey.members, who):
        chosen = everyone
        if not chosen:
            raise Refusal("There is nobody here for you to choose. Add a character with /party join.")
    else:
        chosen = named(ctx.journey.members, who, everyone)
        own_ids = {member.id for member in own}
        if not ctx.by_gm and (other := next((m for m in chosen if m.id not in own_ids), None)):
            raise Refusal(
                f"{other.name} is not your character. Only their player, a stand-in or a GM acts for them."
            )
    if not dead_too:
        if all(member.body.dead for member in chosen):
            raise Refusal(f"{chosen[0].name} is dead. A GM can change that with /survival condition.")
        chosen = [member for member in chosen if not member.body.dead]
    return chosen


def require_gm(ctx: Context, deed: str) -> None:
    if not ctx.by_gm:
        raise Refusal(f"Only a GM of this channel's party can {deed}.")


def gm_once_begun(ctx: Context, deed: str) -> None:
    """Refuse a player something that is theirs to do only before the journey begins."""
    if ctx.journey.begun and not ctx.by_gm:
        raise Refusal(f"The journey has begun, so only a GM can {deed}.")
