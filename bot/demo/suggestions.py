"""What to offer for a command that is half typed: commands, then options, then each option's values."""

import contextlib
import re
from dataclasses import dataclass

from bot.demo.stage import Stage
from bot.demo.typed import Mistake, Typed, choices, split, value


@dataclass(frozen=True)
class Suggestion:
    label: str
    hint: str
    line: str  # the whole line, once this is taken


async def suggest(stage: Stage, by: str, line: str) -> list[Suggestion]:
    """Return the ways to go on from the end of a line."""
    commands = stage.commands(by)
    # The last word may be the start of an option's name, so the line is also read without it.
    begun = re.split(r"\s", line)[-1]
    before = line.removesuffix(begun)
    found = []
    with contextlib.suppress(Mistake):
        found += await _values(stage, by, split(line, commands), line)
    with contextlib.suppress(Mistake):
        found += _options(split(before, commands), before, begun)
    words = line.removeprefix("/").lower().split()
    names = [name for name in commands if all(word in name for word in words)]
    names.sort(key=lambda name: not name.startswith(" ".join(words)))
    return found or [
        Suggestion(f"/{name}", commands[name]["description"], f"/{name} ")
        for name in names
        if line != f"/{name} "
    ]


def _options(typed: Typed, before: str, begun: str) -> list[Suggestion]:
    if typed.texts and not list(typed.texts.values())[-1]:
        return []  # an option is waiting for its value
    return [
        Suggestion(
            f"{name}:",
            f"{'Required. ' if option.get('required') else ''}{option['description']}",
            f"{before}{name}:",
        )
        for name, option in typed.options.items()
        if name not in typed.texts and name.startswith(begun.lower())
    ]


async def _values(stage: Stage, by: str, typed: Typed, line: str) -> list[Suggestion]:
    if not typed.texts:
        return []
    name, text = list(typed.texts.items())[-1]
    option, stem = typed.options[name], line.rstrip().removesuffix(text)
    if text and line != line.rstrip():
        return []  # the value is finished
    if option.get("autocomplete"):
        others = {
            other: value(typed.options[other], said, stage.people)
            for other, said in typed.texts.items()
            if other != name and said
        }
        offered = await stage.people[by].autocomplete(stage.channel, typed.name, name, text, **others)
        return [Suggestion(each["name"], "", f"{stem}{each['value']} ") for each in offered]
    if allowed := choices(option, stage.people):
        return [
            Suggestion(each, "", f"{stem}{each} ") for each in allowed if text.casefold() in each.casefold()
        ]
    return [] if text else [Suggestion(f"{name}:", option["description"], line)]
