"""Each limit lets through the most that Discord does, and no more."""

import io

import discord
import pytest
from discord import ui
from discord.ext import commands
from simcord.backend import Backend

from bot.demo.discord_limits import LARGEST_FILE, faults_in
from bot.demo.simulator import simulate

POST, SYNC = "/channels/1/messages", "/applications/1/commands"


def faults(path, body, *files):
    return list(faults_in(Backend(), path, body, files))


def row(**component):
    return {"components": [{"type": 1, "components": [component]}]}


def menu(*chosen, **fields):
    return row(type=3, options=[{"label": "Go", "default": each} for each in chosen], **fields)


def command(characters):
    """Return a command of 7,925 characters in its options, and so many more in its own description."""
    option = {
        "name": "o" * 17,
        "description": "d" * 100,
        "choices": [{"name": "n" * 100, "value": "v" * 100}],
    }
    return [{"name": "", "description": "d" * characters, "options": [option] * 25}]


@pytest.mark.parametrize(
    ("path", "allowed", "refused"),
    [
        (SYNC, command(75), command(76)),
        (SYNC, [{"name": "a", "description": "d" * 100}], [{"name": "a", "description": "d" * 101}]),
        (POST, *({"choices": [{"name": "a", "value": 1}] * count} for count in (25, 26))),
        (POST, *({"choices": [{"name": name, "value": 1}]} for name in ("a", " "))),
        (POST, *({"allowed_mentions": {"users": ["1"] * count}} for count in (100, 101))),
        (POST, *({"attachments": [{"description": "d" * count}]} for count in (1024, 1025))),
        (POST, *({"embeds": [{"color": 1, "description": text}]} for text in ("a", "\n"))),
        (POST, *({"embeds": [{"image": {"url": f"attachment://{name}.png"}}]} for name in ("a-1", "é 1"))),
        (POST, row(type=2, label="Go"), row(type=2, label=" ")),
        (POST, row(type=4, value="ab", max_length=2), row(type=4, value="abc", max_length=2)),
        (POST, menu(True, False), menu(True, True)),
        (POST, menu(False, False, max_values=2), menu(False, max_values=2)),
        (POST, menu(False, min_values=0), menu(False, min_values=0, required=True)),
    ],
)
def test_a_request_is_refused_just_past_a_limit(path, allowed, refused):
    assert (len(faults(path, allowed)), len(faults(path, refused))) == (0, 1)


def test_a_file_is_measured_and_left_to_be_read():
    largest, larger = (discord.File(io.BytesIO(bytes(LARGEST_FILE + more)), "a.zip") for more in (0, 1))
    assert faults(POST, {}, largest, larger) == ["a.zip is too large"]
    assert len(largest.fp.read()) == LARGEST_FILE


async def test_simcord_refuses_a_form_in_answer_to_a_form_and_logs_it(caplog):
    bot, seen = commands.Bot(commands.when_mentioned, intents=discord.Intents(guilds=True)), []
    bot.setup_hook = bot.tree.sync

    class Again(ui.Modal, title="Again"):
        word = ui.TextInput(label="Word", custom_id="word")

        async def on_submit(self, interaction):
            with pytest.raises(discord.HTTPException) as refusal:
                await interaction.response.send_modal(Again())
            seen.append((refusal.value.code, interaction.filesize_limit))
            await interaction.response.send_message("No")

    @bot.tree.command(description="Ask")
    async def ask(interaction):
        await interaction.response.send_modal(Again())

    async with simulate(bot) as env:
        guild = env.create_guild()
        user = guild.add_member(env.create_user("mira"))
        await user.submit_modal(await user.slash(guild.create_text_channel("road"), "ask"), {"word": "a"})
    assert seen == [(50035, LARGEST_FILE)]
    assert "a form cannot be answered with a form" in caplog.text
