"""Playing on from what an earlier version of the bot stored and posted."""

import discord

from tests.tabletop import see

RELEASED_COMMANDS = ("party", "travel", "survival", "weather", "check", "rules", "help", "privacy")


def keep_the_releases_ids(monkeypatch):
    """Have the simulated server give users and channels the ids that they have in the stored fixtures.

    It counts its ids, and each top-level command takes one. So the first sync leaves out the commands
    that have been added since the first release, and a restart or another sync brings them.
    """
    sync = discord.app_commands.CommandTree.sync

    async def sync_the_old(tree):
        monkeypatch.setattr(discord.app_commands.CommandTree, "sync", sync)
        newer = [command for command in tree.get_commands() if command.name not in RELEASED_COMMANDS]
        for command in newer:
            tree.remove_command(command.name)
        synced = await sync(tree)
        for command in newer:
            tree.add_command(command)
        return synced

    monkeypatch.setattr(discord.app_commands.CommandTree, "sync", sync_the_old)


async def posted_card(table, buttons):
    """Return a message in the table's channel with these buttons, which are ids by label."""
    view = discord.ui.View(timeout=None)
    for label, id in buttons.items():
        view.add_item(discord.ui.Button(label=label, custom_id=id))
    view.stop()
    return see(await table.bot.get_partial_messageable(table.channel.id).send(view=view), most_buttons=25)


async def restart_on(table, url):
    """A bot that found the backup before its channels and its hour had come would set about repairing it."""
    table.settings = table.settings.model_copy(update={"database_url": url})
    await table.restart()
    await table.wait(seconds=1)
    return url
