"""The simulator is no kinder than Discord, where a mention in an embed may show as a raw id."""

import discord
import pytest

from bot.app import PERMISSIONS
from bot.demo.stage import staged
from bot.demo.transcript import transcribe


@pytest.fixture
async def stage():
    """A stage whose one card mentions Tam in its content and Wren in its embed."""
    async with staged() as stage:
        tam, wren = stage.people["Tam"].id, stage.people["Wren"].id
        channel = stage.bot.get_partial_messageable(stage.channel.id)
        await channel.send(f"<@{tam}>", embed=discord.Embed(description=f"Ask <@{wren}>"))
        yield stage


async def test_the_transcript_does_not_name_a_user_whom_an_embed_mentions(stage):
    assert transcribe(stage.cards()[-1], stage.names) == f"│ @Tam\n│ Ask <@{stage.people['Wren'].id}>"


async def test_the_bot_has_no_permission_beyond_its_invite_and_what_every_member_has(stage):
    guild = stage.bot.guilds[0]
    assert guild.me.guild_permissions == PERMISSIONS | guild.default_role.permissions
