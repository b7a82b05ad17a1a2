"""Discord gives a posted card's picture a signed address, where simcord keeps the one that was sent."""

from types import SimpleNamespace

import discord

from bot.delivery.message import picture_in


def test_a_picture_is_known_by_its_address_though_it_is_listed_as_no_attachment():
    url = "https://cdn.discordapp.com/attachments/1/2/map.png?ex=65d903de&is=65c68ede&hm=2481f30d&"
    posted = SimpleNamespace(embeds=[discord.Embed().set_image(url=url)], attachments=[])
    assert picture_in(posted) == "map.png"
