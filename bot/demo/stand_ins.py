"""Everyone at the table but the visitor. They press the same buttons that the visitor can."""

from bot.cards.card import Button
from bot.cards.next_steps import next_offers
from bot.cards.prompts import asking
from bot.demo.stage import GM, Stage, labels
from bot.play.record import PartyRecord

WAY_ON = "desert 24 to Bitter Spring, desert 24 to Tamarisk Oasis"
# The GM's first choice among those offered.
PREFERRED = ("Rescue", "Resume", "Go on", "Advance")


async def waiting_for(stage: Stage) -> list[str]:
    """Return the names of those who have a check to roll."""
    record = await stage.record()
    return [stage.names[user] for user in record.rollers]


async def move(stage: Stage, visitor: str | None = None) -> bool:
    """Make the next move, unless it is the visitor's to make, and return whether one was made."""
    rollers = await waiting_for(stage)
    if visitor in rollers:
        return False
    for roller in rollers:
        await _press(stage, roller, "Roll")
    if rollers:
        return True
    record = await stage.record()
    if visitor == GM or not record.context().living.members:
        return False
    if (route := record.party.journey.route) and route.finished and not record.party.journey.waiting:
        await stage.do(GM, "travel route", legs=WAY_ON)
    else:
        await _press(stage, GM, _gms_choice(record))
    return True


def _gms_choice(record: PartyRecord) -> str:
    ctx = record.context()
    if ctx.journey.waiting:
        return asking(record, 0).buttons[0].label  # to spare, or to shelter
    offered = {button.label for button in next_offers(record, ctx) if isinstance(button, Button)}
    if "Camp" in offered and not ctx.marchers.able:
        return "Camp"
    return next(label for label in PREFERRED if label in offered)


async def _press(stage: Stage, by: str, label: str) -> None:
    """Press a button, first asking for fresh ones if the newest card is about something else."""
    if label not in labels(stage.cards()[-1]):
        await stage.do(by, "party status")
    await stage.press(by, label)
