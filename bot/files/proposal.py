"""What an uploaded file would do to a party, while its sender is asked to confirm it."""

from dataclasses import replace

from bot.files.characters.draft import Draft
from bot.files.characters.sheet import Reading
from bot.files.saved_party import Replace, Saved
from bot.files.saved_world import AdoptWorld, SavedWorld
from bot.files.upload import HouseRules
from bot.play.house_rules import AdoptRules
from bot.play.record import PartyRecord
from bot.rules.context import Context
from bot.rules.context.roster import require_gm

Proposal = Draft | AdoptRules | AdoptWorld | Replace


def proposal_for(
    content: Reading | HouseRules | Saved | SavedWorld, ctx: Context, player: int | None
) -> Proposal:
    if isinstance(content, Reading):
        return Draft.of(content, ctx, player)
    if isinstance(content, SavedWorld):
        return AdoptWorld(content)
    return Replace(content, shown_at=0) if isinstance(content, Saved) else AdoptRules(content.house)


def as_of(change: Proposal, record: PartyRecord, ctx: Context) -> Proposal:
    """Return a change that holds only for the party as it is now, or refuse one that cannot be done."""
    if isinstance(change, Draft):
        return change.as_of(ctx)
    require_gm(ctx, change.label)
    if isinstance(change, AdoptRules):
        change.require_possible(ctx)
        return replace(change, replacing=ctx.settings.house)
    if isinstance(change, AdoptWorld):
        return replace(change, replacing=ctx.world)
    change.require_possible(record)
    return replace(change, shown_at=record.versions.entry)
