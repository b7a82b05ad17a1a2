"""The manual's pictures: python -m bot.demo.screenshots FOLDER. Needs Playwright and Chromium."""

import asyncio
import sys
from pathlib import Path

from PIL import Image

from bot.cards import controls
from bot.demo import opening, story
from bot.demo.camera import camera
from bot.demo.stage import GM, staged

PATIENCE_SECONDS = 600  # the odds are played in full, however busy the machine is


def _shrink(path: Path) -> None:
    """Rewrite a PNG with a palette, which is a third of the size and looks the same."""
    with Image.open(path) as picture:
        picture.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(path, optimize=True)


async def photograph(folder: Path) -> None:
    """Play the demo's opening, and save each card that the manual shows, and the map."""
    async with staged() as stage, camera(stage.env, scale=2) as lens:
        stage.env.settle_timeout = PATIENCE_SECONDS

        async def save(name: str) -> None:
            path = folder / f"{name}.png"
            await lens.photograph(path, stage.channel.history(viewer=stage.people[GM])[-1:])
            _shrink(path)
            print(path)

        await opening.found(stage)
        await save("welcome")
        await opening.set_out(stage)
        await stage.run(GM, "/party status")
        await save("status")
        await stage.run(GM, "/travel odds")
        await save("odds")
        await opening.call_on_the_visitor(stage)
        await save("travel")
        await stage.press(story.VISITOR, controls.roll.name)
        await stage.run(GM, "/map show")
        (picture,) = stage.cards()[-1].attachments
        await picture.save(folder / "map.png")
        print(folder / "map.png")


if __name__ == "__main__":
    asyncio.run(photograph(Path(sys.argv[1])))
