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

`who` takes names as you would say them: `Mira and Bob`, `the mules`, `Mule 1-3`, `the animals`, `all` or
`everyone but Mira`. Without it, a command is for the caller's character.
"""
FEWEST_SHARED = 4  # options, which are then named and not described again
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


def _row(option: Parameter) -> str:
    name = f"**{option.name}**" if option.required else option.name
    return f"| {name} | {_values(option)} | {option.description} |"


def _section(name: str, command: Command[Any, ..., Any], earlier: dict[str, list[str]]) -> str:
    """Return a command's section. `earlier` has the rows of each command before it, and gains its own."""
    rows = {_row(option): option for option in command.parameters}
    lines = [f"### {name}", "", command.description]
    like = max(earlier, key=lambda other: len(rows.keys() & earlier[other]), default="")
    shared = [row for row in earlier.get(like, ()) if row in rows and not rows[row].required]
    earlier[name] = list(rows)
    if len(shared) >= FEWEST_SHARED:
        lines[-1] += (
            f" It also takes these options of `{like}`: {', '.join(rows.pop(r).name for r in shared)}."
        )
    if rows:
        lines += ["", "| Option | Takes | Meaning |", "|---|---|---|", *rows]
    return "\n".join(lines) + "\n"


def commands_page() -> str:
    groups: dict[str, list[str]] = {}
    earlier: dict[str, list[str]] = {}
    for cog in COGS:
        group = f"{cog.__cog_group_name__} " if cog.__cog_is_app_commands_group__ else ""
        heading = f"/{group.strip()}" if group else "Other commands"
        commands = [command for command in cog.__cog_app_commands__ if isinstance(command, Command)]
        for command in sorted(commands, key=lambda command: command.module or ""):
            groups.setdefault(heading, []).append(_section(f"/{group}{command.name}", command, earlier))
    sections = [f"## {heading}\n\n" + "\n".join(found) for heading, found in groups.items()]
    return "\n".join([INTRODUCTION, *sections])


if __name__ == "__main__":
    for name, page in ({"commands": commands_page()} | manual_pages()).items():
        Path(f"docs/{name}.md").write_text(page, encoding="utf-8", newline="\n")
