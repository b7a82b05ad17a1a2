"""A West Marches server: one GM, one imported world, a live party, and two that play by post for a month."""

import re

from cogs import courses
from tests.campaigns.playing import players_roll, read_encounter, travel_until
from tests.tabletop import no_picture

DIRECTIONS = "Choose a direction"
LAND = {"p": "grass", "f": "forest", "h": "hills", "s": "swamp", "m": "mountains", "~": "ocean"}
ROWS = [
    "~~pppfffhhmmmh",
    "~~ppffffhhmmhh",
    "~pppfffphhhhhf",
    "~ppppffpphhfff",
    "~pppppppppffff",
    "~ppppppppffffs",
    "~~pppffppppsss",
    "~~ppffffppssss",
    "~~~pfffpppssss",
    "~~~pffpppppsss",
]
PLACES = """
0405 town "Lastgate"
0805 ruin "The Broken Mill"
1208 tower "Heron Spire"
0405-0605 trail
1002-0905-0910 river
"""
TABLES = """
## Forest
| d4 | Encounter |
|---|---|
| 1-2 | 1d4 wolves |
| 3-4 | A charcoal burner |

## Plains
| d4 | Encounter |
|---|---|
| 1-3 | 2d4 bandits |
| 4 | A pedlar |
"""
MILL_NOTE = "The miller is a ghoul."


def text_mapper_file():
    hexes = [
        f"{column:02}{row:02} {LAND[letter]}"
        for row, letters in enumerate(ROWS, 1)
        for column, letter in enumerate(letters, 1)
    ]
    return "marches.txt", ("\n".join(hexes) + PLACES).encode()


class PartyByPost:
    """Players who look in once a day, to roll and to vote. They follow a round of directions."""

    def __init__(self, table, name, players, round_):
        self.table, self.name, self.players, self.round = table, name, list(players), round_
        self.channel, self.votes = table.guild.create_text_channel(name.lower()), 0

    async def found(self):
        table, channel = self.table, self.channel
        welcome = await table.do("party create", channel=channel, name=self.name, world="Lanterns")
        for name in self.players:
            await table.do("party join", name, channel, name=name, con=14, hp=24, wis=14, level=3)
        await table.do("travel schedule", channel=channel, at="6pm", timezone="London", step="day")
        return welcome

    async def look_in(self):
        table = self.table
        card = await players_roll(table, table.players.keys() - self.players, self.channel)
        assert "Resume" not in card.buttons or table.gm.mention in card.pings, card
        while "Resume" in card.buttons:  # the only time that the GM is needed
            if "Encounter (GM)" in card.buttons:
                await read_encounter(table, card)
            await table.press(card, "Resume")
            card = await players_roll(table, table.players.keys() - self.players, self.channel)
        if DIRECTIONS in card.menus:
            ways = card.options(DIRECTIONS)
            wanted = self.round[self.votes % len(self.round)]
            for name in self.players:
                await table.press(card, wanted if wanted in ways else ways[0], by=name)
            self.votes += 1

    def story(self):
        return "\n".join(card.text for card in self.table.history(self.channel))


async def test_three_parties_explore_one_world(table, seeded, worker_in_process, monkeypatch):
    monkeypatch.setattr(courses, "map_of_party", no_picture)

    # The GM builds the world once, in the live party's channel.
    seeded("marches")
    await table.party("Kara", "Tam", name="Lanterns", rules="5e-2014")
    await table.press(await table.do("map import", file=text_mapper_file()), "Use this map")
    await table.do("map hex", at="The Broken Mill", note=MILL_NOTE)
    await table.do("calendar", kind="Frost 40, Thaw 40, Sunfeast 1, Harvest 40", date="25 Thaw 412")
    tables = await table.do("encounter table", file=("marches.md", TABLES.encode()))
    await table.press(tables, tables.buttons[0])
    await table.do("encounter checks", chance="1 in 12")
    await table.do("party settings", forage_below=4)

    # Each party by post takes two commands, and has the world's start, date, checks and standing orders.
    herons = PartyByPost(table, "Herons", ["Ash", "Bo", "Vanya"], ["Southeast", "Northeast", "Southwest"])
    wolves = PartyByPost(table, "Wolves", ["Edda", "Finn"], ["Northeast", "South", "Northwest", "Southeast"])
    for party in (herons, wolves):
        assert "The party starts in hex 0405 on 25 Thaw, 08:00." in await party.found()

    # On game night the Lanterns find the mill. Its name reaches the other parties, and its note does not.
    assert "Broken Mill" not in await table.do("map show", "Ash", herons.channel)
    await table.press(await table.do("travel go", to="0805"), "Advance")
    card, _ = await travel_until(table, "reaches The Broken Mill")
    assert MILL_NOTE in await table.press(card, "GM only")
    assert "The Broken Mill (0805)" in await table.do("map show", "Ash", herons.channel)
    lanterns = await table.journey()

    # A month by post. Vanya vanishes in the first week, and the GM does what /help says about it.
    gm_actions = table.actions["gm"]
    for day in range(30):
        if day == 3:
            herons.players.remove("Vanya")
        if day == 15:
            await table.restart(down_for=3600)
        if day == 20:
            assert "/party edit `away:True`" in await table.press(await table.do("help"), "Play-by-post")
            await table.do("party edit", channel=herons.channel, who="Vanya", away=True)
            told = len(table.history(herons.channel))
        for party in (herons, wolves):
            await party.look_in()
        await table.wait(days=1)

    assert table.actions["gm"] - gm_actions <= 60  # an action a day for each party, most of them encounters
    assert re.search(r"Vanya .*rolled automatically", herons.story())
    assert not any(
        table.player("Vanya").mention in card.pings for card in table.history(herons.channel)[told:]
    )
    for party in (herons, wolves):
        journey, story = await table.journey(party.channel), party.story()
        assert party.votes >= 20 and journey.miles > 200 and not any(m.body.dead for m in journey.members)
        assert all(part in story for part in ("Sunfeast", "Something stirs", "with 2 of 2 votes", "strayed"))
        assert "ghoul" not in story and "believes" not in story
        assert "nobody has voted" not in story  # every tick left time for a vote

    # The Lanterns' own clock has not moved, but they can set a course across all that the others found.
    assert (await table.journey()).now == lanterns.now
    found = (await table.journey(herons.channel)).exploration.really_at
    assert "unknown" not in await table.do("travel go", to=str(found))

    # Vanya comes back, and reads what she missed.
    assert "**Vanya** is at" in await table.do("travel journal", "Vanya", herons.channel, view="catch-up")
