"""Reading a command as the manual prints it: /survival damage amount:7 who:Mira."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from discord import AppCommandOptionType as Kind

from bot.demo.simulator import Json
from bot.rules.words import listed

Upload = tuple[str, bytes]
_OPTION = re.compile(r"(?<!\S)(\w+):")


class Mistake(Exception):
    """What Discord's own client would not have let through, in words for the visitor."""


class NeedsFile(Mistake):
    """The command is whole, but for its file."""


@dataclass(frozen=True)
class Typed:
    """A command's name, its options as Discord has them, and the text that was typed for each, in order."""

    name: str
    options: dict[str, Json]
    texts: dict[str, str]


def command_lines(pasted: str) -> list[str]:
    """Return the commands in a text, which may be a whole code block from the manual."""
    return [line.strip("` \n") for line in re.split(r"\n\s*`?(?=/)", pasted.strip().strip("`").strip())]


def split(line: str, commands: Mapping[str, Json]) -> Typed:
    """Part a line into its command and its options' texts. A value runs until the next option's name."""
    for name, command in commands.items():
        if found := re.match(rf"/{name}(?!\S)".replace(" ", r"\s+"), line, re.IGNORECASE):
            options = {option["name"]: option for option in command.get("options", ())}
            return Typed(name, options, _texts(name, line[found.end() :], options))
    words = line.removeprefix("/").lower().split()[:2]
    close = [name for name in commands if name.split()[:1] == words]
    close = close or get_close_matches(" ".join(words), commands, n=1)
    advice = f"Try {listed([f'/{name}' for name in close], 4)}." if close else "Type / to see them all."
    raise Mistake(f"There is no command /{' '.join(words)}. {advice}")


def _texts(name: str, rest: str, options: dict[str, Json]) -> dict[str, str]:
    starts: dict[str, re.Match[str]] = {}
    for found in _OPTION.finditer(rest):
        if found[1].lower() in options:
            starts.setdefault(found[1].lower(), found)
    edges = [found.start() for found in starts.values()] + [len(rest)]
    if stray := rest[: edges[0]].strip():
        if len(options) == 1 and not starts:  # Discord puts what is typed into a command's only option
            return dict.fromkeys(options, stray)
        known = f"Its options are {listed(list(options), 25)}." if options else "It has no options."
        raise Mistake(f"/{name} does not know “{stray}”. {known}")
    spans = zip(starts.items(), edges[1:], strict=True)
    return {option: rest[found.end() : end].strip() for (option, found), end in spans}


def values(typed: Typed, people: Mapping[str, Any], file: Upload | None = None) -> dict[str, Any]:
    """Return the options as Discord would send them. The attached `file` goes to the option for one."""
    given, missing = {}, []
    for name, option in typed.options.items():
        if option["type"] == Kind.attachment.value:
            if file:
                given[name] = file
            elif name in typed.texts or option.get("required"):
                raise NeedsFile(f"Choose the file for /{typed.name}.")
        elif text := typed.texts.get(name):
            given[name] = value(option, text, people)
        elif option.get("required"):
            missing.append(name)
    if missing:
        raise Mistake(f"/{typed.name} also needs {listed(missing, 25)}.")
    return given


def choices(option: Json, people: Mapping[str, Any]) -> dict[str, Any]:
    """Return all that an option can be, by name, or nothing if it is typed freely."""
    match Kind(option["type"]):
        case Kind.boolean:
            return {"True": True, "False": False}
        case Kind.user:
            return {f"@{name}": person for name, person in people.items()}
    return {choice["name"]: choice["value"] for choice in option.get("choices", ())}


def value(option: Json, text: str, people: Mapping[str, Any]) -> Any:
    """Return what a text means for an option."""
    if allowed := choices(option, people):
        for name, meant in allowed.items():
            if text.casefold() in (name.casefold(), name.removeprefix("@").casefold(), str(meant).casefold()):
                return meant
        raise Mistake(f"{option['name']} cannot be “{text}”. Its choices are {listed(list(allowed), 25)}.")
    if option["type"] == Kind.string.value:
        return text
    whole = option["type"] == Kind.integer.value
    try:
        return (int if whole else float)(text.replace("−", "-"))
    except ValueError:
        raise Mistake(
            f"{option['name']} takes a {'whole number' if whole else 'number'}, not “{text}”."
        ) from None
