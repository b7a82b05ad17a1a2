"""Every command, button, form and autocomplete. To measure another, add a line.

A case starts from its party at noon on the first day. Its last step is timed, and must say what it expects.
"""

from dataclasses import dataclass
from typing import Literal

from benchmarks import encounters
from benchmarks.map_making import CREATE, LARGEST_FILE, PAINT, REMOVE, SECOND, SMALL_FILE
from benchmarks.map_travel import (
    GO,
    LONGEST_COURSE,
    LOST,
    NO_COURSE,
    ON_A_MAP,
    ON_THE_LARGEST_MAP,
    SECRET_MAP,
)
from benchmarks.parties import ADVANCE, JOURNAL, PLAYERS, SCHEDULE, STATUS, UNDO, pictured, whole_status
from benchmarks.steps import Fill, Press, Step, Table, Type, slash
from bot.rules.rulebook import TOPICS
from loopback.messages import Message


@dataclass(frozen=True, slots=True)
class Case:
    name: str
    given: tuple[Step, ...]
    step: Step
    kind: Literal["ordinary", "autocomplete", "heavy"]
    has_party: bool = True
    led_up_to: bool = False  # for every sample, since its step uses up something that the bot keeps in memory


def case(name: str, *steps: Step, has_party: bool = True) -> Case:
    kind: Literal["ordinary", "autocomplete"] = "autocomplete" if isinstance(steps[-1], Type) else "ordinary"
    return Case(name, steps[:-1], steps[-1], kind, has_party)


def once(name: str, *steps: Step) -> Case:
    """Return an ordinary case whose button works only once."""
    return Case(name, steps[:-1], steps[-1], "ordinary", led_up_to=True)


def heavy(name: str, *steps: Step) -> Case:
    """Return a case that is reported, and held to no ratio."""
    return Case(name, steps[:-1], steps[-1], "heavy", led_up_to=True)


def _advised(message: Message) -> bool:
    return pictured(message) and "⏳" not in message.text


def figured(message: Message) -> bool:
    return "points." in message.text


def _last_file(table: Table) -> tuple[str, bytes]:
    assert table.last.message
    return next(iter(table.last.message.files.items()))


CARD = slash("survival supplies", food=1, add=True)  # any order's card offers what comes next
ROOM = slash("party remove", who="Fay")  # the large party is full
CHECKS = (ADVANCE, slash("travel push", hours=1).says("⏳"))
FIFTH = slash("party settings", rules="5e-2024").says("5e-2024")
HAZARD = slash("travel hazard", roll=20).says("Favourable")
SCENE = slash("survival drown", who="Ada").says("under water")
PAUSED = (SCHEDULE, slash("travel pause"))
WELCOME = slash("party create")
HALTED = (slash("travel route", legs="plains 2 to Inn, plains 40").until(pictured), ADVANCE.says("stopped"))
JOINS = slash("party join", name="Gil", con=12, hp=9).by("Gil").says("joins")
GAPS = slash("party import", file=("roster.csv", b"name,con,hp\nAda,15,41\nGil,,9\n")).says("I need")
ROSTER = slash("party import", file=("roster.csv", b"name,con,hp\nAda,15,41\nBran,12,38\n")).says("to update")
UNASKED = (  # so that a long order runs on instead of stopping for a roll or for want of food
    slash("party edit", who=", ".join(PLAYERS), rolls="never"),
    slash("survival supplies", food=100_000, water=100_000),
)
ODDS = slash("travel odds").says("· odds").until(_advised)
HOUSE = slash("party import", file=("house.toml", b"[supplies]\nhot_water = 3\n")).says("1 change")
DATED = slash("calendar", kind="Harptos", date="14 Mirtul 1492").says("Selûne")
CALENDAR_FORM = (slash("calendar"), Press("Another calendar").says("Set the calendar"))
NEW_CALENDAR = (DATED, slash("calendar", kind="Gregorian").says("replaces"))
MONTHS = b'{"calendar": {"months": [{"name": "Frost", "numberOfDays": 30}]}}'

BERRIES = slash("survival cast", spell="goodberry", daily=True).by("Ada").says("casts goodberry")
SPELLS = slash("survival spells").says("· spells")
CANOES = slash("party vehicle", add="2 canoes").says("by canoe")

COMMANDS = [
    case("/party create", WELCOME.says("is the GM"), has_party=False),
    case("/party join", ROOM, JOINS),
    case("/party add", ROOM, slash("party add", name="Mule", con=13, hp=11).says("joins")),
    case("/party edit", slash("party edit", con=15).by("Ada").says("Con 15")),
    case("/party gear", slash("party gear", who="all", add="desert gear").says("now has desert gear")),
    case("/party remove", ROOM.says("leaves the party")),
    case("/party status", STATUS),
    case("/party gm", slash("party gm", user=lambda table: table.user("Ada")).says("GM: ")),
    case("/party settings", slash("party settings").says("· settings")),
    case("/party settings, changing", slash("party settings", units="metric").says("Units: metric")),
    case("/party disband", slash("party disband").says("for good?")),
    case("/calendar", DATED, slash("calendar").says("Sunrise")),
    case("/calendar kind:", DATED),
    case("/calendar date:", DATED, slash("calendar", date="Shieldmeet").says("is now Shieldmeet")),
    case("/travel advance", ADVANCE),
    case("/travel advance, from camp to camp", ADVANCE, slash("travel advance", until="camp").says("Day 2")),
    case("/travel push", *CHECKS),
    case("/travel hustle", slash("travel hustle", hours=1).says("· hustle")),
    case("/travel pace", FIFTH, slash("travel pace", pace="fast").says("now fast")),
    case("/travel camp", slash("travel camp").says("· camp")),
    case("/travel terrain", slash("travel terrain", terrain="desert").says("no water at hand")),
    case("/travel route", slash("travel route").says("· route").until(pictured)),
    case(
        "/travel route, setting",
        slash("travel route", legs="road 24, desert 9").says("2 legs").until(pictured),
    ),
    case("/travel hazard", slash("travel hazard", roll=6).says("Rockfall")),
    case("/travel grant", *CHECKS, slash("travel grant", bonus=2).says("+2 from the GM")),
    case("/travel undo", UNDO),
    case("/travel schedule", SCHEDULE),
    case("/travel pause", SCHEDULE, slash("travel pause").says("and so are deadlines")),
    case("/travel resume", *PAUSED, slash("travel resume").says("running again")),
    case("/travel journal", JOURNAL),
    case("/travel journal, catch-up", slash("travel journal", view="catch-up").by("Fay").says("While you")),
    case("/check", *CHECKS, slash("check").by("Ada").says("Ada rolls **")),
    case("/survival fall", slash("survival fall", feet=20, who="Ada").says("takes")),
    case("/survival cast", BERRIES),
    case("/survival spells", SPELLS),
    case(
        "/survival spells, stopping",
        BERRIES,
        slash("survival spells", stop="goodberry").says("stops casting"),
    ),
    case("/party vehicle", slash("party vehicle").says("· vehicles")),
    case("/party vehicle, adding", CANOES),
    case("/survival drown", SCENE),
    case("/survival suffocate", slash("survival suffocate", who="Ada").says("has no air")),
    case("/survival immerse", slash("survival immerse", temperature=40, who="Ada").says("is in water")),
    case("/survival wait", SCENE, slash("survival wait", rounds=1).says("🌊")),
    case("/survival rescue", SCENE, slash("survival rescue").says("is rescued")),
    case("/survival forage", slash("survival forage", method="hunt").by("Ada").says("Success brings")),
    case("/survival forage, rolling", slash("survival forage", method="hunt", die=20).by("Ada").says("✅")),
    case("/survival supplies", slash("survival supplies").says("· supplies")),
    case("/survival supplies, setting", CARD.says("→")),
    case("/survival damage", slash("survival damage", amount=3).by("Ada").says("takes")),
    case(
        "/survival heal",
        slash("survival damage", amount=3, who="Ada"),
        slash("survival heal", amount=2).by("Ada").says("heals 2 hp"),
    ),
    case(
        "/survival condition", slash("survival condition", who="Ada", fatigue=1).says("has 1 fatigue point")
    ),
    case("/weather now", slash("weather now").says("°F")),
    case("/weather forecast", slash("weather forecast").says("Day 7")),
    case("/weather set", slash("weather set", temperature=97).says("97 °F")),
    case("/weather climate", slash("weather climate", season="autumn").says("in autumn")),
    case("/rules", slash("rules").says("Rules")),
    case("/rules, a topic", slash("rules", topic="falling").says("Falling")),
    case("/help", slash("help").says("Hardtack · Start")),
    case("/privacy", ROOM, JOINS.by("Reader"), slash("privacy").by("Reader").says("plays Gil")),
]

BUTTONS = [
    case("Start a party", slash("party status"), Press("Start a party").says("is the GM"), has_party=False),
    case("Join", WELCOME, Press("Join").by("Gil").says("Join the party"), has_party=False),
    case("Join, the form", ROOM, Press(id="join").by("Gil"), Fill(("Gil", "12", "9")).says("joins")),
    case(
        "Back to the form",
        CARD,
        Press(id="join").by("Gil"),
        Fill(("Gil", "x", "9")),
        Press("Back to the form").by("Gil").says("Join the party"),
    ),
    case("Choose the rules", WELCOME, Press("simple").says("✅ **simple:**"), has_party=False),
    case("Add hirelings or animals", CARD, Press(id="recruit").says("Add hirelings")),
    case(
        "Add hirelings or animals, the form",
        ROOM,
        Press(id="recruit"),
        Fill(("Mule", "pack", "1", "13", "11")).says("joins"),
    ),
    case("Import a file", CARD, Press(id="upload").says("Import a file")),
    case("Settings", CARD, Press(id="settings").says("· settings")),
    case("Settings, one", slash("party settings"), Press("Tents").says("· Tents")),
    case("Settings, changing", slash("party settings"), Press("Tents"), Press("no").says("Tents: no")),
    case("Settings, Name", slash("party settings"), Press("Name").says("Name the party")),
    case("Settings, the name", slash("party settings"), Press("Name"), Fill(("Nine",)).says("Nine")),
    once("A guess", slash("travel terrain", terrain="dsrt"), Press("desert").says("no water at hand")),
    once("Go ahead", slash("party remove").by("Fay"), Press("Go ahead").by("Fay").says("leaves")),
    case("Set a route", CARD, Press(id="route").says("Set a route")),
    case(
        "Set a route, the form",
        CARD,
        Press(id="route"),
        Fill(("road 24, desert 9",)).says("2 legs").until(pictured),
    ),
    case("Outfit", CARD, Press(id="outfit").says("Outfit the party")),
    once(
        "Stock up",
        slash("survival supplies", food=1),
        slash("travel route", legs="road 24"),
        Press(id="outfit"),
        Press("Stock up").says("Food:"),
    ),
    case("Outfit, one piece", CARD, Press(id="outfit"), Press("Mask").says("now has mask")),
    case("Advance", CARD, Press("Advance").says("Environment d10")),
    case("Push on", ADVANCE, Press("Push on").says("forced march")),
    case("Camp", CARD, Press("Camp").says("· camp")),
    case("Fast pace", FIFTH, CARD, Press("Fast pace").says("now fast")),
    case(
        "Gallop",
        FIFTH,
        slash("party remove", who="all"),
        slash("party add", name="Horse", con=12, hp=13),
        Press("Gallop").says("· gallop"),
    ),
    case(
        "Change the rules",
        slash("survival condition", who="Ada", fatigue=3),
        slash("party settings", rules="5e-2024"),
        Press("Change the rules").says("exhaustion 1"),
    ),
    case("Go on", *HALTED, Press("Go on").says("to 16:00")),
    case("Resume", *HALTED, SCHEDULE, Press("Resume").says("to 16:00")),
    case("Undo", CARD, Press("Undo").says("Undone")),
    case("Roll", *CHECKS, Press("Roll").by("Ada").says("Ada rolls **")),
    case("Roll for the rest", *CHECKS, Press("Roll for the rest").says("Fay rolls **")),
    case("I rolled my own", *CHECKS, Press("I rolled my own").by("Ada").says("What did you roll?")),
    case(
        "I rolled my own, the form", *CHECKS, Press("I rolled my own").by("Ada"), Fill(("17",)).says("**17**")
    ),
    case("Details", *CHECKS, Press("Details").says("Forced march")),
    case("Reroll hazard", HAZARD, Press("Reroll hazard").says("GM rerolls")),
    case("Dismiss", HAZARD, Press("Dismiss").says("dismisses")),
    case("Shelter", slash("travel hazard", roll=13), Press("Shelter").says("Extreme heat")),
    case("Spare", slash("survival damage", amount=60, who="Ada"), Press("Spare Ada").says("is spared")),
    case("Next round", SCENE, Press("Next round").says("🌊")),
    case("Rescue", SCENE, Press("Rescue").says("is rescued")),
    case("Forage", CARD, Press("Forage").by("Ada").says("Success brings")),
    case("Forage, Gather", CARD, Press("Forage").by("Ada"), Press("Gather").by("Ada").says("Ada rolls **")),
    case("Status", CARD, Press("Status").says("40/40 hp").until(whole_status)),
    case("Full status", CARD, Press(id="full-status").says("40/40 hp").until(pictured)),
    case("Status, next page", CARD, Press(id="status:1").says(" hp")),
    case("Spells", CARD, Press(id="spells").says("· spells")),
    case("Spells, cast", SPELLS.by("Ada"), Press("Goodberry").by("Ada").says("casts goodberry")),
    case("Spells, stop", BERRIES, Press(id="stop-casting:goodberry:1").says("stops casting")),
    case("Spells, forbid", CARD, Press(id="rule-on-spell:goodberry:forbid").says("forbids")),
    case("Vehicles, next page", CARD, Press(id="vehicles:1").says("· vehicles")),
    case("Supplies, next page", CARD, Press(id="supplies:1").says("· supplies")),
    case("Route, next page", CARD, Press(id="legs:1").says("· route")),
    case("Journal, Earlier", JOURNAL, Press("Earlier").says("· journal")),
    case("Catch-up, next page", CARD, Press(id="catchup:1").by("Fay").says("While you")),
    case("Help, a topic", slash("help"), Press("GMs").says("Hardtack · GMs")),
    case("Rules, another page", slash("rules"), Press(id="rules:falling:0").says("Falling")),
    case("Calendar, Harptos", slash("calendar"), Press("Harptos").says("Selûne")),
    case("Calendar, Another", *CALENDAR_FORM),
    case("Disband", slash("party disband"), Press("Disband").says("has disbanded")),
]

AUTOCOMPLETE = [
    case("who:", Type("party edit", "who", "a").says("Ada")),
    case("navigator:", Type("party settings", "navigator", "a").says("Ada")),
    case("mount:", Type("party edit", "mount", "n").says("none")),
    case("race:", Type("party join", "race", "hal").says("halfling")),
    case("add:", Type("party gear", "add", "mask, des").says("mask, desert gear")),
    case("remove:", Type("party gear", "remove", "ma").says("mask")),
    case("terrain:", Type("travel terrain", "terrain", "de").says("desert")),
    case("climate:", Type("weather climate", "climate", "ar").says("arid")),
    *(
        case(f"{option}:", Type("party settings", option, "si").says("simple"))
        for option in ("rules", *TOPICS)
    ),
    case("kind:", Type("calendar", "kind", "ha").says("Harptos")),
    case("world:", Type("party create", "world", "").says(" in #")),
    case("spell:", Type("survival cast", "spell", "good").says("goodberry")),
    *(
        case(f"{option}:", Type("survival spells", option, "hut").says("tiny hut"))
        for option in ("stop", "forbid", "allow")
    ),
    case("add:, a vehicle", Type("party vehicle", "add", "2 dog").says("2 dogsleds")),
    case("team:", Type("party vehicle", "team", "a").says("Ada")),
    case("remove:, a vehicle", CANOES, Type("party vehicle", "remove", "ca").says("canoe")),
    case("clock:", Type("survival condition", "clock", "th").says("thirst")),
    case("topic:", Type("rules", "topic", "fal").says("alling")),
    case("timezone:", Type("travel schedule", "timezone", "lond").says("Europe/London")),
]

HEAVY = [
    heavy("/travel advance, to the end", *UNASKED, slash("travel advance", until="arrival").says("to day")),
    heavy("To next stop", *UNASKED, Press("To next stop").says("to day")),
    heavy(
        "/travel camp, for 360 days",
        *UNASKED,
        slash("travel camp", hours=360 * 24, shelter="building").says("to day 361"),
    ),
    heavy("/travel odds", ODDS),
    heavy("/travel odds push:", slash("travel odds", push=6).says("Likely gain").until(figured)),
    heavy("/travel odds route:", slash("travel odds", route="road 90").says("two routes").until(figured)),
    heavy("Odds", CARD, Press(id="odds").says("· odds").until(_advised)),
    heavy("Odds, Details", ODDS, Press("Details").says("What would help")),
    heavy("Odds, Follow advice", ODDS, Press("Follow advice").says("Water")),
    heavy("Odds, Every member", CARD, Press(id="risks:6").says("Risk to each member").until(figured)),
    heavy("/travel journal, Markdown", slash("travel journal", view="markdown").says("journal.md")),
    heavy("/travel journal, JSON", slash("travel journal", view="json").says("journal.json")),
    heavy("/party export", slash("party export").says("party.json")),
    heavy("/party export, roster", slash("party export", what="roster").says("roster.csv")),
    heavy("/party export, rules", slash("party export", what="rules").says("house-rules.toml")),
    heavy("/party import, roster", ROSTER),
    heavy("/party import, rules", HOUSE),
    heavy(
        "/party import, party", slash("party export"), slash("party import", file=_last_file).says("Replace")
    ),
    heavy("/party export, world", DATED, slash("party export", what="world").says("world.zip")),
    heavy(
        "Import its world",
        DATED,
        slash("party export"),
        slash("party import", file=_last_file),
        Press("Import its world").says("Import · a world"),
    ),
    heavy("/calendar file:", slash("calendar", file=("months.json", MONTHS)).says("1 Frost")),
    once("Calendar, the form", *CALENDAR_FORM, Fill(("Frost 30, Thaw 30",)).says("Frost")),
    once("Calendar, Use this", *NEW_CALENDAR, Press("Use this calendar").says("May")),
    once("Calendar, Cancel", *NEW_CALENDAR, Press("Cancel").says("Cancelled")),
    heavy(
        "Import a file, the form",
        CARD,
        Press(id="upload"),
        Fill((("a.csv", b"name,con,hp\nAda,15,41\n"),)).says("to update"),
    ),
    heavy("Import", ROSTER, Press("Import").says("Con 15")),
    once("Import, next page", ROSTER, Press("Cancel", id="import-page:{}:1").says("to update")),
    once("Import, Cancel", ROSTER, Press("Cancel").says("Cancelled")),
    heavy("Import, Fill in", GAPS, Press("Fill in").says("What the file lacks")),
    heavy("Import, the form", ROOM, GAPS, Press("Fill in"), Fill(("13",)).says("Con 13")),
    heavy("Import, Leave them out", GAPS, Press("Leave them out").says("1 left out")),
    heavy("Back to the standard rules", HOUSE, Press("Apply"), Press(id="standard-rules").says("1 change")),
    heavy(
        "Erase my data",
        ROOM,
        JOINS.by("Leaver"),
        slash("privacy").by("Leaver"),
        Press("Erase my data").by("Leaver").says("from 1 party"),
    ),
]

MAP_MAKING = [
    heavy("/map create", CREATE),
    heavy("Try another", CREATE, SECOND, Press("Try another").says("A new land").until(pictured)),
    heavy("/map import, 40,000 hexes", LARGEST_FILE),
    heavy(
        "Use this map, 40,000 hexes", LARGEST_FILE, Press("Use this map").says("has a map").until(pictured)
    ),
    case("/map import, a word's menu", SMALL_FILE, Press("Swamp").says("you have explained").until(pictured)),
    once("/map import, Cancel", SMALL_FILE, Press("Cancel").says("Nothing was changed")),
    heavy("/map hex", CREATE, PAINT),
    heavy("Put back", CREATE, PAINT, Press("Put back").says("put back").until(pictured)),
    case("/map remove", CREATE, REMOVE),
    case("Remove the map", CREATE, REMOVE, Press("Remove the map").says("is removed")),
]

ENCOUNTERS = [
    case("/encounter checks", encounters.CERTAIN),
    case("/encounter roll", slash("encounter roll").says("Distance")),
    heavy("/encounter preview", encounters.CERTAIN, encounters.PREVIEW),
    heavy("/encounter preview, next page", CARD, Press(id="encounters-ahead:10:0").says("The days ahead")),
    case("/party watch", slash("party watch").says("First watch")),
    case("/party watch, setting", slash("party watch", order="Ada, Bran and Cora").says("Bran and Cora")),
    case("/travel note", slash("travel note", text="We owe the ferryman").by("Ada").says("ferryman")),
    case("/travel advance, into an encounter", *encounters.STIRS),
    case("Encounter (GM)", *encounters.SEEN),
    case("Reveal", *encounters.SEEN, Press("Reveal").says("ft away")),
    case("Encounter, Reroll", *encounters.SEEN, Press("Reroll").says("Noticed by")),
    case("Encounter, Skip", *encounters.SEEN, Press("Skip").says("comes to nothing")),
    case("GM only", *encounters.BLIND, Press("GM only").says("**Perception:** DC")),
    case("/encounter table", encounters.PASTE),
    heavy("/encounter table, the form", encounters.PASTE, Fill((encounters.ROWS,)).says("Add this table?")),
    heavy("/encounter table file:", encounters.FILE),
    heavy("Table, Add", *encounters.ADDED),
    once("Table, Cancel", encounters.FILE, Press("Cancel").says("Cancelled")),
    heavy("Table, next page", encounters.FILE, Press("Cancel", id="tables-page:{}:0").says("2 rows")),
    case("/encounter table show:all", encounters.LIST),
    case("All tables", CARD, Press(id="tables").says("Encounter tables")),
    case("Paste a table", encounters.LIST, Press("Paste a table").says("An encounter table")),
    case("One of Hardtack's tables", encounters.LIST, Press("Swamp").says("stirges")),
    heavy("One of the GM's tables", *encounters.SHOWN, Press("Remove", id="table:{}").says("zombies")),
    heavy("Table, where", *encounters.SHOWN, Press("Hills").says("for hills")),
    heavy("Table, when", *encounters.SHOWN, Press("At night").says("at night")),
    heavy("Table, Remove", *encounters.SHOWN, Press("Remove").says("Remove Plains?")),
    heavy("Table, Remove it", *encounters.SHOWN, Press("Remove"), Press("Remove it").says("Removed")),
    case("show:", Type("encounter table", "show", "sw").says("swamp")),
    case("terrain:, of a table", Type("encounter table", "terrain", "any").says("anywhere")),
]

MAP_TRAVEL = [
    case("/travel go", *ON_A_MAP, GO),
    heavy("/travel go, across 40,000 hexes", *ON_THE_LARGEST_MAP, LONGEST_COURSE),
    case("to:", *ON_A_MAP, Type("travel go", "to", "t").says("Tor")),
    case("/map show", *ON_A_MAP, slash("map show").says("Known places: Tor").until(pictured)),
    case("/map show, secret", *ON_A_MAP, SECRET_MAP),
    case("/map move", *ON_A_MAP, slash("map move", to="Tor").says("at Tor").until(pictured)),
    case("Map", *NO_COURSE, Press("Map").says("· map").until(pictured)),
    case("A direction", *NO_COURSE, Press("South").says("reaches hex 0102").until(pictured)),
    case("A direction, a vote", *NO_COURSE, Press("South").by("Ada").says("Votes: south 1")),
    case("Set the party right", *LOST, SECRET_MAP, Press("Set the party right").says("0101").until(pictured)),
]

CASES = [*COMMANDS, *BUTTONS, *AUTOCOMPLETE, *HEAVY, *MAP_MAKING, *MAP_TRAVEL, *ENCOUNTERS]
