"""A Discord server with the real bot in it, for playing through the cogs."""

import logging
import re
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace

import discord

from bot.app import create_bot
from bot.cards.layout import MORE
from bot.delivery.message import picture_in
from bot.demo.camera import camera
from bot.demo.simulator import simulate
from bot.play.documents import dump
from bot.settings import Settings
from bot.store import parties

# With this seed no d10 shows a 1 at any whole hour of the first two days, or at the start of an
# ordinary period in the first twelve, and the first five days are fair and calm.
QUIET_SEED = "quiet-2389"


@dataclass
class Seen:
    """A message as a user sees it."""

    message: object
    text: str
    buttons: list[str]
    private: bool
    pings: str
    files: list
    menus: dict  # by placeholder

    @property
    def more(self):
        return self.options(MORE) if MORE in self.menus else []

    @property
    def offers(self):
        """The labels of the buttons, and then of the options under More…."""
        return self.buttons + self.more

    @property
    def picture(self):
        """The name of the file that is shown inside the card."""
        return picture_in(self.message)

    def options(self, menu):
        return [option.label for option in self.menus[menu].options]

    def chosen(self, menu):
        return [option.label for option in self.menus[menu].options if option.default]

    def __contains__(self, part):
        return part in self.text

    def __repr__(self):
        menus = {menu: self.options(menu) for menu in self.menus}
        return f"{self.pings}\n{self.text}\n{self.buttons} {menus}"


def see(message, most_buttons=5):
    """Read a message, holding it to the limits that simcord does not check."""
    message = getattr(message, "message", message)
    controls = [control for row in message.components for control in row.children]
    buttons = [control for control in controls if isinstance(control, discord.Button)]
    menus = {control.placeholder: control for control in controls if control not in buttons}
    assert len(buttons) <= most_buttons, "a card has too many buttons"
    for menu in menus.values():
        assert 0 < len({option.value for option in menu.options}) == len(menu.options) <= 25
    assert len(message.content) <= 2000 and len(message.components) <= 5
    assert len({control.custom_id for control in controls}) == len(controls)
    assert all(len(button.label) <= 80 and len(button.custom_id) <= 100 for button in buttons)
    assert all(len(e.title or "") <= 256 and len(e.description or "") <= 4096 for e in message.embeds)
    pictures = [file.filename for file in message.attachments if file.filename.endswith(".png")]
    assert pictures == list(filter(None, [picture_in(message)])), "a picture is outside its card, or is gone"
    text = "\n".join(part for embed in message.embeds for part in (embed.title, embed.description) if part)
    text = re.sub(r"(?<!\\)</([a-z ]+):\d+>", r"/\1", text)  # as a clickable command reads
    labels = [button.label for button in buttons]
    return Seen(message, text, labels, message.flags.ephemeral, message.content, message.attachments, menus)


async def pages_of(table, card, turn="Next", by="gm"):
    """Yield a card, and then each page that takes its place."""
    yield card
    while turn in card.buttons:
        yield (card := await table.press(card, turn, by))


def no_picture(*arguments):
    """Stands in for a picture's job, in a test that has no use for the picture."""


def fields(form):
    """Return a form's fields by id, as Discord has them."""
    inputs = [row["component"] for row in form.modal["components"] if "component" in row]
    return {each["custom_id"]: each for each in inputs}


def entered(form):
    """Return what a form's fields hold when it opens, as `Tabletop.fill` takes it."""
    held = {}
    for id, field in fields(form).items():
        chosen = [option["value"] for option in field.get("options", ()) if option.get("default")]
        if field.get("max_values") == 1:
            chosen = next(iter(chosen), None)
        if value := chosen or field.get("value") or field.get("default"):
            held[id] = value
    return held


class Tabletop:
    """A GM, players made on demand, and a channel. Each action returns what its user then sees."""

    def __init__(self, env, settings):
        self.env = env
        self.settings = settings
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("road")
        self.players = {}
        self.gm = self.player("gm")
        self.result = None
        self.actions = Counter()  # by user
        self.cleanup = AsyncExitStack()
        self._camera = None

    @property
    def bot(self):
        return self.env.bot

    def player(self, name):
        if name not in self.players:
            self.players[name] = self.guild.add_member(self.env.create_user(name.lower()))
        return self.players[name]

    def _seen(self, result):
        self.result = result
        assert result.acknowledged, "the interaction was never answered"
        if result.modal:
            return result
        return see(result.response or result.followups[0])

    async def do(self, command, by="gm", channel=None, **options):
        self.actions[by] += 1
        return self._seen(await self.player(by).slash(channel or self.channel, command, **options))

    async def press(self, card, label, by="gm"):
        """Press a button, or choose it under More… or in another menu."""
        if label not in card.buttons and card.menus:
            return await self.choose(card, label, by=by)
        self.actions[by] += 1
        return self._seen(await self.player(by).click(card.message, label=label))

    async def whole(self, card, by="gm"):
        """Turn every page of a card, and return the last with the text of them all, in reading order."""
        turn = "Earlier" if "Earlier" in card.buttons else "Next"
        pages = [page async for page in pages_of(self, card, turn, by)]
        texts = [page.text for page in (pages[::-1] if turn == "Earlier" else pages)]
        return replace(pages[-1], text="\n".join(texts))

    async def read(self, command, by="gm", channel=None, **options):
        """Do a command, and read all its pages."""
        return await self.whole(await self.do(command, by, channel, **options), by)

    async def double_click(self, card, label, by="gm"):
        """Press twice before the card has lost its buttons, and return the answer to the second press."""
        self.env.inject_error("PATCH", f"/channels/*/messages/{card.message.id}", status=404, times=1)
        await self.press(card, label, by)
        return await self.press(card, label, by)

    async def choose(self, card, *labels, menu=None, by="gm"):
        """Choose options by label, in the menu with that placeholder, or else the first that has them."""
        having = [
            name for name in card.menus if set(labels) <= set(card.options(name)) and menu in (None, name)
        ]
        assert having, f"no menu has {labels} on {card}"
        select = card.menus[having[0]]
        values = [option.value for option in select.options if option.label in labels]
        self.actions[by] += 1
        return self._seen(await self.player(by).select(card.message, values, custom_id=select.custom_id))

    async def fill(self, form, by="gm", **values):
        """Submit a form. A value is text, an option's value or a list of them, a bool, or (name, bytes).

        A field that is not named keeps what it opened with.
        """
        menus = {id for id, field in fields(form).items() if "options" in field}
        values = {
            id: [value] if id in menus and isinstance(value, str) else value
            for id, value in (entered(form) | values).items()
        }
        return self._seen(await self.player(by).submit_modal(form, values))

    async def confirm(self, command, by="gm", **options):
        """Do a command that asks first, and go ahead."""
        return await self.press(await self.do(command, by, **options), "Go ahead", by)

    async def refused(self, command, because, by="gm", channel=None, **options):
        """Check that a command gets a private message that names the cause, and changes nothing."""
        before = await self.document()
        seen = await self.do(command, by, channel, **options)
        assert seen.private and because in seen.text, seen
        assert await self.document() == before
        return seen

    async def party(self, *names, **options):
        """Create a party, and have each of these players join with a character of their own name."""
        await self.do("party create", **options)
        for name in names:
            await self.do("party join", by=name, name=name, con=14, hp=20)

    async def settle_checks(self, card):
        """Have the GM roll for everyone until the clock waits for no check, and return the last card."""
        while (await self.journey()).checks:
            await self.do("check", who="all")
            card = self.latest()
        return card

    def history(self, channel=None):
        return [see(m) for m in (channel or self.channel).history(viewer=self.gm) if not m.flags.ephemeral]

    def answer(self):
        """Return the answer to the latest action as it is now, after any edits."""
        return self._seen(self.result)

    def now(self, card):
        """Return a card that was seen earlier as it is now, after any edits."""
        shown = (m for player in self.players.values() for m in self.channel.history(viewer=player))
        return see(next(message for message in shown if message.id == card.message.id))

    def latest(self, channel=None):
        return self.history(channel)[-1]

    async def document(self, channel=None):
        async with self.bot.store.read() as connection:
            return await parties.read(connection, (channel or self.channel).id)

    async def record(self, channel=None):
        return await self.bot.service.read((channel or self.channel).id)

    async def journey(self, channel=None):
        return (await self.record(channel)).party.journey

    async def member(self, name):
        return next(member for member in (await self.journey()).members if member.name == name)

    @asynccontextmanager
    async def rigged(self, channel=None):
        """Change the stored record directly, to set up what would take long to reach by play."""
        record = await self.record(channel)
        yield record
        async with self.bot.store.write() as connection:
            await parties.save(connection, (channel or self.channel).id, dump(record), record.due_at)

    async def restart(self, down_for=0):
        """Stop the bot, let real time pass, and start a new one on the same database."""
        old = self.bot
        await old.ticker.alarm.stop()
        await old.sender.alarm.stop()
        if down_for:
            await self.env.advance_time(down_for)
        await self.env.restart_bot(create_bot(self.settings))
        await old.release()
        await self.env.advance_time(0.001)

    async def wait(self, *, days=0, hours=0, seconds=0):
        await self.env.advance_time(days * 86_400 + hours * 3600 + seconds)

    async def photograph(self, path=None, of=None, by="gm", menus=False):
        """Save a PNG at phone width, and return its height in pixels: `camera.PHONE_SCREEN` is one screen.

        `of` is a card, a form or a list of them, and by default the last message that `by` can see. With no
        path it only measures, and `menus` shows each menu opened. A table's photographs share one browser.
        """
        of = of or self.channel.history(viewer=self.player(by))[-1]
        subjects = [getattr(each, "message", each) for each in (of if isinstance(of, list) else [of])]
        self._camera = self._camera or await self.cleanup.enter_async_context(camera(self.env))
        return await self._camera.photograph(path, subjects, menus=menus)


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(record)


@asynccontextmanager
async def tabletop(database_url):
    """Run the bot, and fail if it logs an error that the test has not taken from `table.errors`."""
    settings = Settings(_env_file=None, database_url=database_url, discord_token=None)
    errors = _Errors()
    logging.getLogger().addHandler(errors)
    try:
        async with simulate(create_bot(settings), check_errors=False) as env:
            table = Tabletop(env, settings)
            table.errors = errors.records
            try:
                await env.settle()
                yield table
            finally:
                await table.cleanup.aclose()
                await table.bot.release()
    finally:
        logging.getLogger().removeHandler(errors)
    assert not errors.records, "\n".join(map(logging.Formatter().format, errors.records))
