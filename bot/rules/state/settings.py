"""How a party plays. A field with a `Setting` in its annotation is one that a GM can change."""

from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Literal, get_type_hints

from pydantic import Field

from bot.rules import bounds
from bot.rules.bounds import Bound, Natural, Text
from bot.rules.calendars import DAYS_IN_A_YEAR
from bot.rules.clock import DAY, HOUR, NEVER, YEAR, how_long
from bot.rules.state.setting import Duration, Number, OneOf, Person, RowId, Setting, Speed, Switch
from bot.rules.units import IMPERIAL, METRIC, Units
from bot.rules.words import counted

Topic = Literal["falling", "drowning", "exposure", "hunger", "thirst"]


def _when_short(name: str, about: str, option: str) -> Number:
    def say(days: int) -> str:
        return f"below {counted(days, 'day')} of supplies" if days else "only when told"

    usual = (0, 1, 2, 3, 4, 5, 7, 10, 14, 21, 30, 60)
    return Number("Standing orders", name, about, bounds.DAYS_OF_SUPPLIES, say, usual, option=option)


@dataclass(slots=True)
class PartySettings:
    rule_set: Annotated[
        Text,
        RowId(
            "Rules",
            "Rules",
            "How falls, drowning, exposure, hunger and thirst do harm",
            "rule_sets",
            option="rules",
        ),
    ] = "gritty"
    topics: dict[Topic, Text] = field(default_factory=dict)  # those that follow another rule set
    edition: Annotated[
        Text,
        RowId("Rules", "Edition", "Decides how checks and saves are rolled", "editions", option="edition"),
    ] = "3e"
    round: Annotated[
        int | None,
        Number(
            "Rules",
            "Round",
            "Seconds in a round",
            Bound(0, NEVER),
            how_long,
            (6, 10, 60),
            only_usual=True,
            option="round",
        ),
    ] = None
    metric: Annotated[
        bool,
        OneOf(
            "The table",
            "Units",
            "For what you type and what I show",
            {False: "imperial", True: "metric"},
            option="units",
        ),
    ] = False
    period: Annotated[
        int | None,
        Number(
            "Travel",
            "Period",
            "Hours that one Advance travels",
            Bound(HOUR, DAY),
            how_long,
            range(1, 9),
            unit=HOUR,
            only_usual=True,
            option="period",
        ),
    ] = None
    set_out: Annotated[
        int,
        Number(
            "Travel",
            "Sets out at",
            "The hour at which a day's travel starts; 20 travels by night",
            Bound(0, 23),
            "{:02}:00".format,
            option="set_out",
        ),
    ] = 8
    tents: Annotated[
        bool, Switch("Travel", "Tents", "Tents ease the weather in camp by one rank", option="tents")
    ] = True
    vessel: Annotated[
        Text, RowId("Travel", "Vessel", "What carries the party over water", "vessels", option="vessel")
    ] = "boat"
    vessel_mph: Annotated[
        Annotated[float, Field(ge=0.01, le=100)] | None,
        Speed("Travel", "Vessel speed", "mph, or km/h in a metric party", option="vessel_speed"),
    ] = None
    navigator: Annotated[
        Natural | None,
        Person(
            "Travel",
            "Navigator",
            "Who finds the way: a name, or best",
            "the best at Survival",
            option="navigator",
        ),
    ] = None
    stop_for_hirelings: Annotated[
        bool,
        Switch(
            "The table",
            "Stop for hirelings and animals",
            "Stop the clock when one of them gives out",
            option="stop_for_hirelings",
        ),
    ] = True
    open_to_join: Annotated[
        bool, Switch("The table", "Players can join", "If not, only a GM adds members or brings them back")
    ] = True
    climate: Text | None = None  # the GM's word, over the journey's
    climate_by_terrain: bool = False  # a terrain with a climate of its own changes the journey's
    # How long the seasons take, and how many days into them day 1 falls: late spring. A calendar sets both.
    year: Annotated[float, DAYS_IN_A_YEAR] = YEAR
    season_day: Annotated[int, Bound(0, DAYS_IN_A_YEAR.most)] = 135
    house: str = ""  # as JSON
    deadline: Annotated[
        Annotated[int, bounds.DEADLINE] | None,
        Duration(
            "The table",
            "Deadline",
            "Real time before checks roll by themselves, such as 12h, or off",
            "only with a schedule",
            option="deadline",
        ),
    ] = None
    forbidden_spells: Annotated[tuple[Text, ...], Field(max_length=bounds.MOST_SPELLS)] = ()

    forage_below: Annotated[
        int, _when_short("Forage", "Forage when supplies fall below so many days; 0 is never", "forage_below")
    ] = 0
    ration_below: Annotated[
        int,
        _when_short(
            "Short rations", "Cut rations below so many days of supplies; 0 is never", "ration_below"
        ),
    ] = 0
    push_hours: Annotated[
        int,
        Number(
            "Standing orders",
            "Scheduled forced march",
            "Extra hours of marching each day, on a schedule",
            bounds.PUSH_HOURS,
            lambda hours: f"{how_long(hours * HOUR)} a day" if hours else "never",
            option="push_hours",
        ),
    ] = 0
    rest_when_exhausted: Annotated[
        bool,
        Switch("Standing orders", "Rest while exhausted", "Rest while anyone is exhausted", option="rest"),
    ] = True
    shelter_from_weather: Annotated[
        bool,
        Switch(
            "Standing orders",
            "Shelter in dangerous weather",
            "Wait it out instead of marching",
            option="shelter",
        ),
    ] = True

    @property
    def units(self) -> Units:
        return METRIC if self.metric else IMPERIAL


@cache
def declared() -> dict[str, Setting]:
    """Return each setting that a GM can change, by the name of its field."""
    hints = get_type_hints(PartySettings, include_extras=True)
    marks = ((key, mark) for key, hint in hints.items() for mark in getattr(hint, "__metadata__", ()))
    return {key: mark for key, mark in marks if isinstance(mark, Setting)}
