"""Playing the story up to the visitor's arrival, through the real commands."""

from bot.cards import controls
from bot.demo import stand_ins, story
from bot.demo.stage import GM, Stage


async def found(stage: Stage) -> None:
    """Start the party."""
    await stage.run(GM, story.FOUNDING)
    await stage.fix_dice(story.SEED)


async def gather(stage: Stage) -> None:
    """Have each player join."""
    for name, line in story.CHARACTERS.items():
        await stage.run(name, line)


async def set_out(stage: Stage) -> None:
    """Gather the party, import its map, and play the GM's first orders."""
    await gather(stage)
    await stage.run(GM, story.MAPPING, (story.LAND.name, story.LAND.read_bytes()))
    await stage.press(GM, controls.map_yes.name)
    for line in story.SETTING_OUT:
        await stage.run(GM, line)
        await stand_ins.finish_order(stage)


async def call_on_the_visitor(stage: Stage) -> None:
    """Give the last order, and leave its card waiting for the visitor alone."""
    await stage.run(GM, story.LAST_ORDER)
    await stand_ins.roll(stage, but=story.VISITOR)


async def play_opening(stage: Stage) -> None:
    """Play from an empty channel to a card that waits for the visitor."""
    await found(stage)
    await set_out(stage)
    await call_on_the_visitor(stage)
