"""The limits that Discord puts on a request and simcord does not. Both simulations are held to them."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import discord
from simcord.backend import Backend
from simcord.components import walk_components
from simcord.enums import CallbackType, ComponentType, InteractionType

LARGEST_FILE = 20 * 2**20  # in a server with no boosts
LONGEST_COMMAND = 8000
MOST_CHOICES = 25
MOST_MENTIONS = 100

_IN_AN_EMBED = ("title", "description", "fields", "image", "thumbnail", "author", "footer")
_PICTURE = re.compile(r"attachment://[\w.-]+\.(png|jpe?g|webp|gif)", re.ASCII)

Json = dict[str, Any]


def faults_in(backend: Backend, path: str, body: Any, files: Sequence[discord.File]) -> Iterator[str]:
    """Yield each reason for which Discord would refuse a request."""
    match path.split("/"), body:
        case ["", "applications", *_, "commands"], list(commands):
            for command in commands:
                yield from _command(command)
        case ["", "interactions", id, _, "callback"], dict(answer):
            yield from _kind_of_answer(backend, int(id), answer["type"])
            yield from _content(answer.get("data") or {})
        case _, dict(message):
            yield from _content(message)
    for file in files:
        if len(file.fp.read()) > LARGEST_FILE:
            yield f"{file.filename} is too large"
        file.reset()


def _command(command: Json) -> Iterator[str]:
    parts = list(_with_options(command))
    for part in parts:
        if not 1 <= len(part["description"]) <= 100:
            yield f"the description of {part['name']} must have 1 to 100 characters"
        if len(part.get("options", ())) > MOST_CHOICES:
            yield f"{part['name']} has too many options"
        yield from _choices(part)
    counted = [*parts, *(choice for part in parts for choice in part.get("choices", ()))]
    size = sum(len(str(each.get(key, ""))) for each in counted for key in ("name", "description", "value"))
    if size > LONGEST_COMMAND:
        yield f"/{command['name']} has {size} characters in all"


def _with_options(command: Json) -> Iterator[Json]:
    yield command
    for option in command.get("options", ()):
        yield from _with_options(option)


def _choices(holder: Json) -> Iterator[str]:
    choices = holder.get("choices", ())
    if len(choices) > MOST_CHOICES:
        yield "there are too many choices"
    for choice in choices:
        if not 1 <= len(choice["name"].strip()) <= 100 or len(str(choice["value"])) > 100:
            yield f"a choice is blank or too long: {choice}"


def _kind_of_answer(backend: Backend, id: int, kind: int) -> Iterator[str]:
    if (interaction := backend.interactions.get(id)) is None:
        return
    if kind == CallbackType.MODAL and interaction.type == InteractionType.MODAL_SUBMIT:
        yield "a form cannot be answered with a form"
    if kind == CallbackType.DEFERRED_UPDATE_MESSAGE and interaction.source_message_id is None:
        yield "there is no message to update"


def _content(body: Json) -> Iterator[str]:
    """Check a message, a form or the answer to an autocomplete."""
    yield from _choices(body)
    if len((body.get("allowed_mentions") or {}).get("users", ())) > MOST_MENTIONS:
        yield "too many users may be mentioned"
    if any(len(file.get("description") or "") > 1024 for file in body.get("attachments") or ()):
        yield "a file's description is too long"
    for embed in body.get("embeds") or ():
        if not any(str(embed.get(key) or "").strip() for key in _IN_AN_EMBED):
            yield "an embed is empty"
        url = embed.get("image", {}).get("url", "")
        if url.startswith("attachment:") and not _PICTURE.fullmatch(url):
            yield f"an embed cannot show {url}"
    for component in walk_components(body.get("components") or []):
        yield from (f"{fault}: {component}" for fault in _component(component))


def _component(component: Json) -> Iterator[str]:
    kind, options = component["type"], component.get("options", ())
    if component.get("required") and component.get("min_values") == 0:
        yield "a required field must take at least one value"
    if len(component.get("value") or "") > component.get("max_length", 4000):
        yield "a field opens with more than it can hold"
    if kind == ComponentType.STRING_SELECT:
        chosen = sum(bool(option.get("default")) for option in options)
        if not chosen <= component.get("max_values", 1) <= len(options):
            yield "a menu takes fewer options than are chosen, or more than it has"
    labelled = [component] if kind == ComponentType.BUTTON and not component.get("emoji") else options
    if not all((each.get("label") or "").strip() for each in labelled):
        yield "a label is blank"
