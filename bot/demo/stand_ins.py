"""The other people at the table. They press the buttons that a visitor can, and only when they are asked."""

from bot.cards import controls
from bot.cards.control import name_in
from bot.delivery.message import offers_in
from bot.demo.stage import GM, Stage

# The GM's first choice among those offered. A ruling's first button spares, shelters or waits.
PREFERRED = (
    controls.ruling,
    controls.rescue,
    controls.resume,
    controls.go_on,
    controls.advance,
    controls.camp,
)


async def waiting_for(stage: Stage) -> list[str]:
    """Return the names of those who have a check to roll."""
    return [stage.names[user] for user in (await stage.record()).rollers if user in stage.names]


async def roll(stage: Stage, but: str | None = None) -> None:
    """Have everyone roll who is asked to, but for one."""
    for roller in await waiting_for(stage):
        if roller != but:
            await _press_first(stage, roller, [controls.roll.name])


async def move(stage: Stage) -> None:
    """Make the next move: the players' rolls, or else the GM's order."""
    if await waiting_for(stage):
        await roll(stage)
    else:
        await _press_first(stage, GM, [control.name for control in PREFERRED])


async def finish_order(stage: Stage) -> None:
    """Answer and go on until the GM's latest order is done."""
    while (journey := (await stage.record()).party.journey).task or journey.waiting:
        await move(stage)


async def _press_first(stage: Stage, by: str, wanted: list[str]) -> None:
    """Press the first control that is offered, asking for fresh ones if the newest card has none of them."""

    def offered() -> list[str]:
        names = {name_in(id) for id, _, _ in offers_in(stage.cards()[-1])}
        return [name for name in wanted if name in names]

    if not offered():
        await stage.run(by, "/party status")
    await stage.press(by, (offered() or wanted)[0])
