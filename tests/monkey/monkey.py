"""Users who do anything that Discord lets them, at random, in two parties that share a world."""

import random
from collections import Counter, deque
from itertools import count

from discord import AppCommandOptionType as Type
from simcord.enums import ComponentType

from bot.cards.control import name_in
from bot.demo.simulator import commands_json
from tests.monkey import promises, values
from tests.tabletop import fields, see

# A command's weight is 1 unless it is here. Those that end much are rare, or there would be little to play.
WEIGHTS = {"travel advance": 9, "travel go": 4, "check": 5, "travel undo": 3, "survival cast": 3}
WEIGHTS |= {"travel hazard": 2, "party vehicle": 2, "map hex": 2, "travel resume": 2}
WEIGHTS |= {"party disband": 0, "privacy": 0, "party gm": 0, "map remove": 0.3, "travel odds": 0.5}


class Monkey:
    def __init__(self, table, seed, rules):
        self.table, self.luck, self.rules = table, random.Random(seed), rules
        self.channels = [table.channel, table.guild.create_text_channel("river")]
        self._numbers = count(1)
        self.players = []
        self.saves = []
        self.log = deque(maxlen=25)
        self.done = Counter()
        self._read = {}

    def _name(self):
        return f"Zed{next(self._numbers)}q"

    async def _add_player(self):
        """Alone in their second, or the simulator may give them the number of a journal entry as their id."""
        await self.table.wait(seconds=1)
        self.players.append(self._name())
        self.table.player(self.players[-1])
        await self.table.wait(seconds=1)

    async def set_up(self):
        table, first = self.table, self.channels[0]
        await self._add_player()
        await self._add_player()
        await table.do("party create", name="Lanterns", rules=self.rules)
        await table.press(await table.do("map import", file=values.MAP, start="0303"), "Use this map")
        tables = await table.do("encounter table", file=values.TABLES)
        await table.press(tables, tables.buttons[0])
        await table.do("calendar", kind="Harptos")
        await table.do("encounter checks", chance="1 in 4")
        await table.do("party create", channel=self.channels[1], name="Herons", world="Lanterns")
        for channel in self.channels:
            for player in self.players:
                await self._join(player, channel)
            await table.do("party add", channel=channel, name="Mule", con=14, hp=20, kind="pack", count=2)
            await table.do("party add", channel=channel, name="Guard", con=12, hp=30, count=2)
            await table.do("party vehicle", channel=channel, add="cart, rowboat")
            await table.do("party watch", channel=channel, lookout="blind" if channel is first else "passive")
            await table.do("survival supplies", channel=channel, days=6)
            await table.do("survival cast", self.players[0], channel, spell="goodberry", daily=True)
            await table.do("travel note", channel=channel, text=values.SECRET, secret=True)
            await table.do("travel schedule", channel=channel, at="every 6h", timezone="London")
        self.commands = commands_json(table.env, first.id, table.gm.id)

    async def _join(self, player, channel):
        await self.table.do("party join", player, channel, name=self._name(), con=14, hp=60, level=9)

    async def step(self):
        steps = {self._command: 45, self._press: 48, self._wait: 4, self._move_house: 1.5}
        steps |= {self._erase: 0.7, self._restart: 0.3}
        (step,) = self.luck.choices(list(steps), list(steps.values()))
        self.done[step.__name__[1:]] += 1
        await step(self.luck.choice(self.channels))
        assert not self.table.errors, "an error was logged"
        for channel in self.channels:
            await promises.keeps_secrets(self.table, channel, [*self.players, "stranger"], self._read)

    def _someone(self):
        return self.luck.choices(["gm", *self.players, "stranger"], [12, 3, 3, 2])[0]

    async def _as(self, user, channel, what, act):
        """Do something, and follow it up as a user would: fill its form, or press what it offers."""
        self.log.append(f"{user} in {channel.name}: {what}")
        before = user != "gm" and await promises.what_gms_decide(self.table, self.channels)
        result = await act
        assert result.acknowledged, "the interaction was never answered"
        if before:
            after = await promises.what_gms_decide(self.table, self.channels)
            assert not (changed := {key: after[key] for key in after if after[key] != before[key]}), changed
        if result.modal:
            self.done["form"] += 1
            given = self._answers(result)
            await self._as(user, channel, given, self.table.player(user).submit_modal(result, given))
            return
        for answer in filter(None, [result.response, *result.followups]):
            card = see(answer)
            self.log.append(f"    {card.text[:200]!r}")
            self.saves += [
                (f.filename, await f.read()) for f in card.files if not f.filename.endswith(".png")
            ]
            if card.private and card.message.components and self.luck.random() < 0.7:
                await self._use(card, user, channel)
                return

    async def _command(self, channel):
        luck, user = self.luck, self._someone()
        (name,) = luck.choices(list(self.commands), [WEIGHTS.get(name, 1) for name in self.commands])
        options = self.commands[name].get("options", [])
        given = {}
        for option in options:
            if option.get("required") or luck.random() < min(0.45, 1.8 / len(options)):
                given[option["name"]] = await self._value(name, option, user, channel)
        await self._as(
            user, channel, f"/{name} {given}", self.table.player(user).slash(channel, name, **given)
        )

    async def _value(self, command, option, user, channel):
        luck, name = self.luck, option["name"]
        if option.get("choices"):
            return luck.choice(option["choices"])["value"]
        match Type(option["type"]):
            case Type.boolean:
                return luck.random() < 0.6
            case Type.user:
                return self.table.player(luck.choice(["gm", *self.players]))
            case Type.attachment:
                return self._file(command)
            case Type.integer | Type.number:
                low, high = option["min_value"], option["max_value"]
                usual = min(max(low, luck.randint(1, 16)), high)
                return luck.choice([low, high]) if luck.random() < 0.1 else usual
        suggested = []
        if option.get("autocomplete"):
            typed = luck.choice(["", "", "", "m", luck.choice(values.ODD)[:100]])
            choices = await self.table.player(user).autocomplete(channel, command, name, typed)
            suggested = [choice["value"] for choice in choices]
            assert user == "gm" or values.SECRET not in str(choices)
        return self._text(name, suggested)[: option.get("max_length", 6000)]

    def _text(self, name, suggested=()):
        luck = self.luck
        if luck.random() < 0.1:
            return luck.choice(values.ODD)
        pools = [[each for each in suggested if values.SECRET not in each], values.PLAUSIBLE.get(name)]
        if pools := [pool for pool in pools if pool]:
            return luck.choice(luck.choice(pools))
        return self._name() if name == "name" else str(luck.randint(1, 20))

    def _file(self, command):
        usual = values.FILES.get(command, []) + (self.saves[-4:] if command == "party import" else [])
        return self.luck.choice(usual if usual and self.luck.random() < 0.85 else values.ODD_FILES)

    def _answers(self, form):
        luck, given = self.luck, {}
        for id, field in fields(form).items():
            if field["type"] == ComponentType.TEXT_INPUT:
                text = field.get("value") if luck.random() < 0.5 else None
                if field.get("required", True) or luck.random() < 0.5:
                    given[id] = (text or self._text(id))[: field.get("max_length", 4000)]
            elif field["type"] == ComponentType.STRING_SELECT:
                given[id] = [luck.choice(field["options"])["value"]]
            elif field["type"] == ComponentType.FILE_UPLOAD:
                if field.get("required", True):
                    given[id] = self._file("party import")
            else:
                given[id] = luck.random() < 0.5
        return given

    async def _press(self, channel):
        user = self._someone()
        cards = [each for each in channel.history(viewer=self.table.player(user)) if each.components]
        if cards:
            back = self.luck.choice([1, 1, 1, 2, 3, 10, len(cards)])
            await self._use(see(self.luck.choice(cards[-back:])), user, channel)

    async def _use(self, card, user, channel):
        luck, actor = self.luck, self.table.player(user)
        controls = [control for row in card.message.components for control in row.children]
        control = controls[0] if luck.random() < 0.35 else luck.choice(controls)
        if hasattr(control, "options"):
            most = luck.randint(max(control.min_values, 1), control.max_values)
            chosen = luck.sample([option.value for option in control.options], most)
            id, act = chosen[0], lambda: actor.select(card.message, chosen, custom_id=control.custom_id)
        else:
            id, act = control.custom_id, lambda: actor.click(card.message, custom_id=control.custom_id)
        if id and id != "erase":
            self.done[name_in(id if name_in(control.custom_id) == "more" else control.custom_id)] += 1
            await self._as(user, channel, f"{control.custom_id} {id}", act())

    async def _wait(self, channel):
        self.log.append("wait")
        await self.table.wait(hours=self.luck.choice([0.3, 6, 6, 25]))

    async def _restart(self, channel):
        self.log.append("restart")
        await self.table.restart(down_for=self.luck.choice([0, 50_000]))

    async def _move_house(self, channel):
        self.log.append(f"export {channel.name}, and import it elsewhere")
        self.saves.append(await promises.can_move_and_go_on(self.table, channel))

    async def _erase(self, channel):
        player = self.players.pop(self.luck.randrange(2))
        self.log.append(f"erase {player}")
        await promises.forgets(self.table, player, self.channels)
        self.saves.clear()  # a file that was saved earlier would bring them back
        await self._add_player()
        for each in self.channels:
            await self._join(self.players[-1], each)
