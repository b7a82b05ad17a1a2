"""What the bot answers, in the same terms as what a case sent, so that nothing goes unmeasured."""

from typing import Any

from discord import app_commands

from bot.app import COGS, create_bot
from bot.cards import controls
from bot.settings import Settings


async def answered() -> set[str]:
    """Return every command, every option with autocomplete, and every handler of a button or form."""
    # It is never started, so the database is never opened.
    bot = create_bot(Settings.model_construct(database_url="sqlite+aiosqlite:///unused.db"))
    for cog in COGS:
        await bot.add_cog(cog(bot.dispatcher))
    commands = [each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    return {
        *(f"/{command.qualified_name}" for command in commands),
        *(f"{option.name}:" for command in commands for option in command.parameters if option.autocomplete),
        *bot.dispatcher.handlers,
    }


def reached(sent: dict[str, Any]) -> str:
    """Return which of those an interaction's data reaches."""
    if "custom_id" in sent:
        name = str(sent["custom_id"]).partition(":")[0]
        return str(sent["values"][0]).partition(":")[0] if name == controls.more.name else name
    path, options = [sent["name"]], sent["options"]
    if options and "value" not in options[0]:
        path, options = [*path, options[0]["name"]], options[0].get("options", [])
    return next((f"{option['name']}:" for option in options if option.get("focused")), f"/{' '.join(path)}")
