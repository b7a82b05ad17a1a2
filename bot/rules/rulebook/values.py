"""The kinds of value in the rule tables: their bounds, and the ways in which people write them."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, PlainValidator

from bot.rules.dice import SMALL, Amount
from bot.rules.durations import read_seconds, unit_seconds
from bot.rules.refusal import Refusal
from bot.rules.words import one_line, tidy_name


def _read_number(value: object) -> object:
    """Accept "0,75" for 0.75. What pydantic would take too readily, such as true for 1, is refused."""
    if isinstance(value, bool):
        raise ValueError("expected a number")
    if isinstance(value, str):
        if re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", value.strip()):
            raise ValueError("expected a number without quotes, since this could mean thousands or decimals")
        return value.replace(",", ".").replace("−", "-")
    return value


def _not_tiny(number: float) -> float:
    if 0 < abs(number) < 0.001:
        raise ValueError("expected 0, or at least 0.001")
    return number


def _read_time(text: object) -> int:
    seconds = read_seconds(str(text))
    if seconds is None:
        raise ValueError('expected a time with its unit and no thousands mark, such as "10min", "4h" or "3d"')
    return round(seconds)


def _write_time(seconds: int) -> str:
    unit = next(unit for unit in ("h", "min", "s") if seconds % unit_seconds(unit) == 0)
    return f"{seconds // unit_seconds(unit)}{unit}"


def time_within(least: str, most: str) -> tuple[BeforeValidator, PlainSerializer]:
    """Return the annotations of a time that is written with its unit and held in seconds."""

    def read(text: object) -> int:
        seconds = _read_time(text)
        if not _read_time(least) <= seconds <= _read_time(most):
            raise ValueError(f'expected a time from "{least}" to "{most}"')
        return seconds

    return BeforeValidator(read), PlainSerializer(_write_time)


def _read_name(text: str) -> str:
    try:
        return tidy_name(text)
    except Refusal:
        raise ValueError("expected a name of 1 to 60 characters") from None


def _read_id(text: str) -> str:
    """Ids go into buttons, where a colon parts them, and into lists that users type with commas."""
    if not re.fullmatch(r"(?=.{1,40}$)[^\W_]+([-_ ][^\W_]+)*", id := text.strip().lower()):
        raise ValueError('expected an id of up to 40 letters, digits and hyphens, such as "salt-flats"')
    return id


NUMBER = BeforeValidator(_read_number)
OR_NONE = BeforeValidator(lambda value: None if value == "none" else value)  # TOML has no null
ANY_CASE = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)

Time = Annotated[int, *time_within("0s", "365d")]
Interval = Annotated[int, *time_within("1min", "365d")]
PartOfDay = Annotated[int, *time_within("1h", "24h")]
DiceAmount = Annotated[Amount, PlainValidator(Amount.read), PlainSerializer(str)]
SmallRoll = Annotated[DiceAmount, SMALL]
Id = Annotated[str, AfterValidator(_read_id)]
Ids = Annotated[tuple[Id, ...], Field(max_length=30)]
Name = Annotated[str, AfterValidator(_read_name)]
Names = Annotated[tuple[Name, ...], Field(max_length=30)]
Sentence = Annotated[str, Field(max_length=300), AfterValidator(one_line)]
RollModifier = Annotated[int, Field(ge=-50, le=50), NUMBER]
Count = Annotated[int, Field(ge=1, le=100), NUMBER]
Percent = Annotated[int, Field(ge=0, le=100), NUMBER]
Share = Annotated[float, Field(ge=0, le=1), NUMBER, AfterValidator(_not_tiny)]
Factor = Annotated[float, Field(ge=0.01, le=100), NUMBER]
Quantity = Annotated[float, Field(ge=0, le=1000), NUMBER]
Degrees = Annotated[int, Field(ge=-200, le=999), NUMBER]
Danger = Annotated[int, Field(ge=-9, le=9), NUMBER]
Feet = Annotated[int, Field(ge=1, le=1000), NUMBER]
Pace = Annotated[int, Field(ge=5, le=300), NUMBER]  # a creature's speed in feet
