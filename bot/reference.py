"""The pages of the manual that are generated, so that they cannot drift from the product."""

from pathlib import Path
from typing import Any

from discord import AppCommandOptionType
from discord.app_commands import Command, Parameter

from bot.app import COGS
from bot.cards.handbook.manual import manual_pages

INTRODUCTION = """\
# Commands

`scripts/docs` writes this page from the bot's own commands. Options in **bold** are required.

A GM gives the orders and rules one party only. A player acts for their own characters and those that they
stand in for. `who` takes a name or its start, several names with commas, `Mule` for every mule, or `all`,
and defaults to the caller's character.
"""
_KINDS = {
    AppCommandOptionType.boolean: "True or False",
    AppCommandOptionType.user: "a user",
    AppCommandOptionType.attachment: "a file",
    AppCommandOptionType.string: "text",
}


def _values(option: Parameter) -> str:
    if option.choices:
        return ", ".join(choice.name for choice in option.choices)
    if option.autocomplete:
        return "text, with suggestions"
    return _KINDS.get(option.type) or f"{option.min_value:,.10g} to {option.max_value:,.10g}"


def _section(group: str, command: Command[Any, ..., Any]) -> str:
    lines = [f"### /{group}{command.name}", "", command.description]
    if command.parameters:
        lines += ["", "| Option | Takes | Meaning |", "|---|---|---|"]
    for option in command.parameters:
        name = f"**{option.name}**" if option.required else option.name
        lines.append(f"| {name} | {_values(option)} | {option.description} |")
    return "\n".join(lines) + "\n"


def commands_page() -> str:
    groups: dict[str, list[str]] = {}
    for cog in COGS:
        group = f"{cog.__cog_group_name__} " if cog.__cog_is_app_commands_group__ else ""
        heading = f"/{group.strip()}" if group else "Other commands"
        commands = [command for command in cog.__cog_app_commands__ if isinstance(command, Command)]
        for command in sorted(commands, key=lambda command: command.module or ""):
            groups.setdefault(heading, []).append(_section(group, command))
    sections = [f"## {heading}\n\n" + "\n".join(found) for heading, found in groups.items()]
    return "\n".join([INTRODUCTION, *sections])


if __name__ == "__main__":
    for name, page in ({"commands": commands_page()} | manual_pages()).items():
        Path(f"docs/{name}.md").write_text(page, encoding="utf-8", newline="\n")
