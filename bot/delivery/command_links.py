"""Making the commands that a card names clickable."""

import re
from collections.abc import Iterable, Iterator

import discord
from discord.app_commands import AppCommand, AppCommandGroup
from pydantic import TypeAdapter

LONGEST_TEXT = 4096  # of an embed

# A span of code, or a bare command. `escape` puts a backslash before a user's own backtick or slash.
_NAMED = re.compile(r"\\.|`(?P<code>[^`\n]*)`|(?<![^\s(*])(?P<bare>/[a-z]+(?: [a-z]+)?)(?![\w/])")
_IDS = TypeAdapter(dict[str, int])


class CommandLinks:
    """Discord's id for each command, by its whole name. A subcommand has the id of its group."""

    def __init__(self, ids: dict[str, int] | None = None) -> None:
        self.ids = ids or {}

    @classmethod
    def synced(cls, commands: Iterable[AppCommand]) -> "CommandLinks":
        return cls({name: command.id for command in commands for name in _names(command)})

    @classmethod
    def load(cls, stored: str) -> "CommandLinks":
        return cls(_IDS.validate_json(stored))

    def dump(self) -> str:
        return _IDS.dump_json(self.ids).decode()

    def link(self, text: str) -> str:
        """Return a card's text with its commands clickable, or as many of them as there is room for."""
        room = LONGEST_TEXT - len(text)

        def linked(found: re.Match[str]) -> str:
            nonlocal room
            said = found["code"] or found["bare"] or ""
            if not (name := self._command_in(said)):
                return found[0]
            rest = said[len(name) + 2 :]
            if rest:
                rest = f" `{rest}`" if found["code"] else f" {rest}"
            link = f"</{name}:{self.ids[name]}>{rest}"
            room -= len(link) - len(found[0])
            return link if room >= 0 else found[0]

        return _NAMED.sub(linked, text) if "/" in text else text

    def _command_in(self, said: str) -> str | None:
        words = said[1:].split(" ") if said.startswith("/") else []
        return next((name for count in (2, 1) if (name := " ".join(words[:count])) in self.ids), None)


def _names(command: AppCommand) -> Iterator[str]:
    subcommands = [option for option in command.options if isinstance(option, AppCommandGroup)]
    yield from [each.qualified_name for each in subcommands] or [command.name]


def links_of(client: discord.Client) -> CommandLinks:
    links: CommandLinks = client.command_links  # type: ignore[attr-defined]
    return links
