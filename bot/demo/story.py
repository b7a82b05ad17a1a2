"""The demo's story, as data: what happened before the visitor came, and the steps that they are led through.

Lines are typed as a user would type them, and controls are found by name, so labels can change freely.
"""

from pathlib import Path

from bot.cards import controls
from bot.demo.stage import GM
from bot.demo.steps import Move, Step

CHANNEL = "salt-road"
VISITOR = "Mira"
# With it the party keeps its way, passes and fails some checks, and meets something on the first tick.
SEED = "salt-road-15"
LAND = Path(__file__).with_name("salt-road.txt")

FOUNDING = "/party create name:The Salt Road Company"
CHARACTERS = {
    "Mira": "/party join name:Mira con:14 hp:38 level:5 wis:15 survival:8 race:human",
    "Oskar": "/party join name:Oskar con:12 hp:34 level:5 wis:10 race:half-orc",
    "Tam": "/party join name:Tam con:13 hp:31 level:5 wis:12 race:elf",
    "Wren": "/party join name:Wren con:15 hp:42 level:5 wis:9 race:half-elf",
}
MAPPING = "/map import start:Saltgate"
# The GM's orders, each of which is played to its end.
SETTING_OUT = (
    "/map hex at:0101:0607, 0703:0807, 0802, 0905:0907 reveal:True",
    "/map hex at:Ibex Spring, Qasr Well water:True",
    "/weather climate climate:arid season:spring",
    "/party gear who:all add:desert gear",
    "/travel go to:Last Inn",
    "/travel advance",
    "/travel camp",
    "/travel go to:0304, 0404, 0504, Qasr Well",
    "/travel advance until:camp",
    "/survival supplies water:8.1",  # the last order brings its end within a day, so the warning is new
    "/encounter checks chance:2 in 6 times:afternoon",
)
# Everyone but the visitor has rolled for this one. It reaches a new hex, so its card gets the map.
LAST_ORDER = "/travel push hours:1"

STEPS = (
    Step(
        "Roll your own check",
        "You are **Mira**, a player. The GM is forcing the march into a desert, and everyone else has "
        "rolled. Press **Roll**.",
        Move("press", controls.roll.name),
    ),
    Step(
        "Ask the odds",
        "Under your roll is the map, with your course and only the land that you know. The water will not "
        "last. Will you make it? Ask for **Odds**.",
        Move("press", controls.odds.name),
    ),
    Step(
        "Change seats",
        "Hardtack plays the rest of the journey about 1,000 times, and tests what would help. When you "
        "have read it, take the GM's seat.",
        Move("sit", GM),
    ),
    Step(
        "Change course",
        "You are the **GM** now. Send the party by way of the spring, and Hardtack finds the hexes.",
        Move("type", "/travel go to:Qasr Well via Ibex Spring"),
    ),
    Step(
        "Play by post",
        "At the table you would press **Advance**. Between sessions, have the party travel a day each "
        "evening.",
        Move("type", "/travel schedule at:18:00 timezone:{zone} step:day"),
    ),
    Step(
        "Skip the wait",
        "Each evening's move is a tick. It makes camp, feeds everyone, rolls the weather and marches, with "
        "nobody online.",
        Move("jump"),
    ),
    Step(
        "See what stirs",
        "The tick stopped for an encounter, and pinged you. Players cannot see what it is. "
        "Press **Encounter (GM)**.",
        Move("press", controls.encounter.name),
        private=True,
    ),
    Step(
        "The table is yours",
        "**Reveal** it or **Skip** it, and play on from any seat: every command in the manual works here. "
        "To put Hardtack in your own server, follow `docs/hosting.md`.",
    ),
)
