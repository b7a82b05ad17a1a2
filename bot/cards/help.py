"""The pages of /help. Each fits a phone's screen, and a command in backticks becomes clickable."""

from typing import NamedTuple

from bot.cards import controls
from bot.cards.card import Button, Card
from bot.cards.layout import menu_of

FIRST = "Start"


class HelpPage(NamedTuple):
    hint: str  # under its name in the menu
    text: str


PAGES = {
    FIRST: HelpPage(
        "From an empty channel to the first roll",
        """\
I run the road between adventures. Each channel or thread has its own party.
**1.** `/party create` makes you its GM.
**2.** Each player presses **Join**.
**3.** The GM presses **Advance** to travel four hours.
Each card's buttons do the usual things. **More…** has the rest, and **Undo**.""",
    ),
    "Players": HelpPage(
        "Rolling, foraging and your character",
        """\
When I ping you, press **Roll**. One tap covers your checks for the period.
`/check die:12` takes a real die.
`/check total:23` takes Avrae's or a sheet's total.
`/party status` shows how everyone is.
`/survival forage` looks for food or water.
`/survival damage` and `/survival heal` record a fight.
`/party edit` changes your stats, and who stands in for you.
`/travel journal view:catch-up` tells you what you missed.""",
    ),
    "GMs": HelpPage(
        "Routes, marching and hazards",
        """\
`/travel route` takes a line such as *road 24, desert 40 to Qasr Well*.
`/travel odds` gives the chances of arriving.
`/travel advance until:arrival` sums up the quiet days, and stops when you are needed.
`/travel push`, `/travel hustle` and `/travel camp` set the day's effort.
`/travel hazard` forces, rerolls or dismisses one.
`/travel undo` takes back the last order.
`/party settings` opens a panel of rules, units and standing orders.""",
    ),
    "Members and supplies": HelpPage(
        "Hirelings, animals, gear, food and spells",
        """\
`/party add` brings hirelings, mounts and pack animals.
`/party gear` protects them from heat, cold and worse.
`/party vehicle` adds carts, sleds and boats.
`/survival supplies` shows or sets the food and water.
`/survival cast` makes food, water or shelter by magic.
For `who`, type a name, *all*, *the animals* or *everyone but Mira*.
`/party remove` takes someone out. To keep them out, turn off **Players can join** in `/party settings`.""",
    ),
    "Perils and weather": HelpPage(
        "Falls, drowning, forecasts and climate",
        """\
`/survival fall` rolls a fall.
`/survival drown`, `/survival suffocate` and `/survival immerse` start a scene, \
and `/survival rescue` ends it.
`/weather forecast` tells a GM the truth, and players a guess.
`/weather set` changes a day's weather in secret.
`/weather climate` sets the climate and season.
`/rules` explains any rule.
Nobody dies unless a GM says so.""",
    ),
    "Maps": HelpPage(
        "Hex maps, courses and getting lost",
        """\
`/map create` makes up a land, and `/map import` reads yours.
`/travel go` sets a course to a hex such as *0712*, a known place, or *NE 3*.
With no course, a GM chooses a direction on the card, and players can vote.
`/map show` draws what the party knows. With `secret`, it tells a GM whether they are lost.
`/map hex` paints, names and reveals hexes, and keeps your notes.
`/map move` puts the party elsewhere, or sets it right.""",
    ),
    "Play-by-post": HelpPage(
        "A journey that goes on by itself",
        """\
`/travel schedule at:18:00 timezone:Europe/London days:weekdays` moves the party without you.
A silent player gets one reminder, and then I roll for them. \
Once they are marked with `/party edit away:True`, nobody waits for them.
On a map with no course, each tick follows the players' vote.
The schedule holds and pings you for an encounter, an arrival, a collapse, a day without progress, \
and before hunger or thirst does harm. **Resume** restarts it.
`/party settings` has standing orders for foraging, rations, rest and shelter.
`/travel pause` stops everything for a holiday.""",
    ),
    "Encounters": HelpPage(
        "Tables, checks and night watches",
        """\
`/encounter checks chance:16+` starts regular checks. They are off until then.
`/encounter table` adds a table of your own, pasted or from a file.
`/encounter roll` rolls for here and now.
`/encounter preview` shows the coming days, to prepare.
`/party watch` sets the night's watches.
`/travel note` writes in the journal.
Only a GM sees an encounter, until they press **Reveal**.""",
    ),
    "Fifth edition": HelpPage(
        "Exhaustion and pace, by the 2014 or 2024 rules",
        """\
`/party settings rules:5e-2014` or `rules:5e-2024` plays by that edition's travel rules, \
with levels of exhaustion.
`/travel pace` chooses slow, normal or fast.
`/party import` reads a D&D Beyond or Foundry character.
`/rules` explains each rule as your party plays it.""",
    ),
    "Calendars and worlds": HelpPage(
        "Dates, and several parties in one land",
        """\
`/calendar` shows the date, the daylight and the moon. A GM can choose Gregorian, Harptos, \
their own months or a file.
`/party create world:` starts another party that shares a party's map, tables and calendar. \
Each keeps its own clock.""",
    ),
    "Files and your data": HelpPage(
        "Importing, exporting and erasing",
        """\
`/party import` reads a D&D Beyond or Foundry character, a roster, house rules or a saved party. \
You see what it holds before it applies.
`/party export` saves the party, its roster or its rules.
`/travel journal` has the story so far, to read or download.
`/privacy` shows or erases what I hold about you.""",
    ),
}


def help_page(topic: str) -> Card:
    others = [
        Button(name, controls.help_(name), hint=page.hint) for name, page in PAGES.items() if name != topic
    ]
    return Card(f"Hardtack · {topic}", PAGES[topic].text, menus=[menu_of("Help with…", others, "topics")])
