"""What a person does in Discord, as data, and a table at which it is done and checked."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from benchmarks.rig import GAP_SECONDS, Rig, WrongResult
from loopback.exchange import Exchange, Reply
from loopback.messages import Message

GM = "GM"
PATIENCE_SECONDS = 120


@dataclass(frozen=True, kw_only=True)
class Step:
    """One interaction. Its result must contain `expect`, once the message is `complete`."""

    user: str = GM
    expect: str = ""
    complete: Callable[[Message], object] | None = None

    def by(self, user: str) -> Self:
        return replace(self, user=user)

    def says(self, expect: str) -> Self:
        return replace(self, expect=expect)

    def until(self, complete: Callable[[Message], object]) -> Self:
        """Say how to tell that the bot has finished editing its answer."""
        return replace(self, complete=complete)

    def send(self, table: "Table") -> Exchange:
        raise NotImplementedError


@dataclass(frozen=True)
class Slash(Step):
    """A command. An option may be a function of the table, for a user's id or an earlier file."""

    command: str
    options: dict[str, Any] = field(default_factory=dict)

    def send(self, table: "Table") -> Exchange:
        options = {name: value(table) if callable(value) else value for name, value in self.options.items()}
        return table.discord.slash(table.user(self.user), table.channel, self.command, **options)


def slash(command: str, /, **options: Any) -> Slash:
    return Slash(command, options)


@dataclass(frozen=True)
class Type(Step):
    """Typing into an option that has autocomplete."""

    command: str
    option: str
    text: str

    def send(self, table: "Table") -> Exchange:
        user = table.user(self.user)
        return table.discord.autocomplete(user, table.channel, self.command, self.option, self.text)


@dataclass(frozen=True)
class Press(Step):
    """A button on the latest answer, or an option in one of its menus.

    `id` stands in for a button that only a longer card has. In it, {} is the arguments of the one labelled.
    """

    label: str = ""
    id: str = "{id}"

    def send(self, table: "Table") -> Exchange:
        card = table.last.message
        if card is None or (self.label and self.label not in card.offers):
            raise WrongResult(f"There is no button {self.label!r} on: {card}")
        if self.id == Press.id:
            return table.discord.click(table.user(self.user), card, self.label)
        own = card.offers.get(self.label, "")
        id = self.id.format(own.partition(":")[2], id=own)
        return table.discord.click(table.user(self.user), card, custom_id=id)


@dataclass(frozen=True)
class Choose(Step):
    """Several options at once, in a menu of the latest answer."""

    labels: tuple[str, ...]

    def send(self, table: "Table") -> Exchange:
        return table.discord.choose(table.user(self.user), table.last, *self.labels)


@dataclass(frozen=True)
class Fill(Step):
    """The form that was just opened, with values in the order of its fields."""

    values: tuple[Any, ...]

    def send(self, table: "Table") -> Exchange:
        if table.last.modal is None:
            raise WrongResult(f"There is no form, only: {table.last.text}")
        ids = [row["component"]["custom_id"] for row in table.last.modal["components"] if "component" in row]
        return table.discord.submit_modal(table.last, dict(zip(ids, self.values, strict=False)))


class Result(NamedTuple):
    reply: Reply
    complete_seconds: float
    """Until the last edit that the step waits for, to the nearest few milliseconds."""
    exchange: Exchange


class Table:
    """A channel, and the people in it by name."""

    last: Reply
    """The answer that a button is pressed on."""

    def __init__(self, rig: Rig, channel: int, users: dict[str, int] | None = None) -> None:
        self.rig = rig
        self.discord = rig.discord
        self.channel = channel
        self.cards: list[int] = []  # the answers so far, which a later click may need
        self._users = {} if users is None else users

    def at(self, channel: int) -> "Table":
        """Return the same people in another channel."""
        return Table(self.rig, channel, self._users)

    def copies(self, count: int, server: int | None = None) -> list["Table"]:
        """Return the same people and party, with no journal, in new channels. They default to this server."""
        world, records = self.discord.world, self.rig.records
        channels = [world.create_channel(server or world.guild_of(self.channel)) for _ in range(count)]
        records.copy(records.party(self.channel), self.rig.guilds(channels))
        return [self.at(channel) for channel in channels]

    def user(self, name: str) -> int:
        if name not in self._users:
            self._users[name] = self.discord.world.create_user(name)
        return self._users[name]

    async def play(self, *steps: Step) -> None:
        """Take steps that lead up to what is timed."""
        for step in steps:
            self.last = (await self.time(step, gap=0)).reply
            self.cards += [self.last.message.id] if self.last.message else []

    async def time(self, step: Step, gap: float = GAP_SECONDS) -> Result:
        """Take a step, wait until the bot has done all that follows from it, and check the result."""
        await asyncio.sleep(gap)
        result = await self.answer(step)
        async with asyncio.timeout(PATIENCE_SECONDS):
            while self.rig.records.has_cards_waiting(self.channel):  # noqa: ASYNC110 - in another process
                await asyncio.sleep(0.001)
        return result

    async def answer(self, step: Step) -> Result:
        """Take a step, and check the result."""
        exchange, started = step.send(self), time.perf_counter()
        reply = await exchange.result(PATIENCE_SECONDS)
        if step.complete and reply.message:
            reply = replace(reply, message=await self._completed(reply.message.id, step.complete))
        complete_seconds = time.perf_counter() - started
        if step.expect not in (seen := _seen(reply)):
            raise WrongResult(f"Expected {step.expect!r} from {step}, and got: {seen}")
        return Result(reply, complete_seconds, exchange)

    async def _completed(self, id: int, complete: Callable[[Message], object]) -> Message:
        def message() -> Message:
            return self.discord.world.message(self.channel, id)

        try:
            await self.discord.until(lambda: complete(message()), PATIENCE_SECONDS)
        except TimeoutError:
            raise WrongResult(f"This answer was never completed: {message().text}") from None
        return message()


def _seen(reply: Reply) -> str:
    parts = [reply.text, *(choice["name"] for choice in reply.choices)]
    parts += [reply.modal["title"]] if reply.modal else []
    parts += reply.message.files if reply.message else []
    return "\n".join(parts)
