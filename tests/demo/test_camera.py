import discord
from PIL import Image

from bot.demo.camera import PHONE_WIDTH
from tests.demo.browsing import needs_chromium


@needs_chromium
async def test_a_photograph_is_as_wide_as_a_phone_and_as_tall_as_it_is_said_to_be(table, tmp_path):
    welcome = await table.do("party create")
    form = await table.press(welcome, "Join")
    channel = table.bot.get_partial_messageable(table.channel.id)
    short, long = [await channel.send(embed=discord.Embed(description="line\n" * n + "end")) for n in (1, 61)]

    heights = {}
    for name, subject in {"form": form, "short": short, "long": long, "both": [short, long]}.items():
        heights[name] = await table.photograph(tmp_path / f"{name}.png", subject)
        with Image.open(tmp_path / f"{name}.png") as picture:
            assert picture.size == (PHONE_WIDTH, heights[name])
    assert heights["long"] - heights["short"] == 60 * 18
    assert abs(heights["both"] - heights["short"] - heights["long"]) <= 1
    assert await table.photograph() == heights["long"]
