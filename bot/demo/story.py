"""The demo's story, as data: what happened before the visitor came, and the steps that they are led through.

Lines are typed as a user would type them, and controls are found by name, so labels can change freely.
"""

from bot.cards import controls
from bot.demo.stage import GM
from bot.demo.steps import Move, Step

CHANNEL = "salt-road"
VISITOR = "Mira"
SEED = "salt-road-4"  # its forced march opens with checks both passed and failed

FOUNDING = "/party create name:The Salt Road Company"
CHARACTERS = {
    "Mira": "/party join name:Mira con:14 hp:38 level:5 wis:15 race:human",
    "Oskar": "/party join name:Oskar con:12 hp:34 level:5 wis:10 race:half-orc",
    "Tam": "/party join name:Tam con:13 hp:31 level:5 wis:12 race:elf",
    "Wren": "/party join name:Wren con:15 hp:42 level:5 wis:9 race:hellion",
}
# The GM's orders, each of which is played to its end.
SETTING_OUT = (
    "/party add name:Camel con:14 hp:19",
    "/party gear who:Oskar, Tam add:desert gear",
    "/travel route legs:road 12 to Last Inn, desert 36 to Qasr Well",
    "/travel advance until:camp",
    "/survival supplies water:14",
    "/travel advance until:camp",
)
# Everyone but the visitor has rolled for this one.
LAST_ORDER = "/travel push hours:2"

STEPS = (
    Step(
        "Roll your own check",
        "You are **Mira**, a player. The GM is forcing the march across a desert, and everyone else has "
        "rolled. Press **Roll**.",
        Move("press", controls.roll.name),
    ),
    Step(
        "Ask the odds",
        "Hardtack did the sums, and warns that the water will not last. Will you make it? Ask for **Odds**.",
        Move("press", controls.odds.name),
    ),
    Step(
        "Change seats",
        "Hardtack plays the rest of the journey up to 1,000 times, and tests what would help. When you have "
        "read it, take the GM's seat.",
        Move("sit", GM),
    ),
    Step(
        "Make a ruling",
        "You are the **GM** now. Say that a passing caravan sells the party water.",
        Move("type", "/survival supplies water:30"),
    ),
    Step(
        "Travel on",
        "One press makes camp, feeds everyone, rolls the weather and marches. Press **Advance**.",
        Move("press", controls.advance.name),
    ),
    Step(
        "Call for a roll",
        "When the road asks for a check, Hardtack pings the player and the clock waits.",
        Move("others-roll"),
    ),
    Step(
        "Play by post",
        "Between sessions, the journey can go on by itself. Have it move every evening.",
        Move("type", "/travel schedule at:18:00 timezone:{zone}"),
    ),
    Step(
        "Skip the wait",
        "Each evening's move is a tick. Nobody need be online, and a silent player is rolled for.",
        Move("jump"),
    ),
    Step(
        "The table is yours",
        "That card came with nobody at the keyboard. Play on from any seat: every command in the manual "
        "works here. To put Hardtack in your own server, follow `docs/hosting.md`.",
    ),
)
