"""Calendars and dates as people type them."""

import re
from dataclasses import replace
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from bot.rules.calendars import YEARS, Calendar, Cycle, Moon, Span
from bot.rules.calendars.known import KNOWN, OTHER_NAMES
from bot.rules.refusal import Refusal
from bot.rules.words import counted, find, folded, listed, meant, require_short, tidy_name, words

USUAL_MONTH = 30
MONTHS_EXAMPLE = "Frost 30, Thaw 30, Sunfeast 1, Leapday 1 every 4 years"

_CALENDAR = TypeAdapter(Calendar)
_LEAP = re.compile(r"\(?\bevery (\d{1,5})(?:st|nd|rd|th)? years?\)?$", re.IGNORECASE)
_LENGTH_LAST = re.compile(r"(?P<name>.+?)[\s:=(-]+(?P<days>\d{1,5})(?: ?days?)?\)?", re.IGNORECASE)
_LENGTH_FIRST = re.compile(r"(?P<days>\d{1,5}) (?:days? (?:of )?)?(?P<name>.+)", re.IGNORECASE)
_IN_FIGURES = re.compile(r"(-?\d{1,6})([-/.])(\d{1,4})\2(\d{1,6})")
_FILLERS = {"the", "of", "day", "year", "in", "on", "st", "nd", "rd", "th"}


def checked(fields: dict[str, object]) -> Calendar:
    """Return a calendar made of values that are not trusted."""
    try:
        # Written out first, since a dataclass that is handed over whole is not checked.
        return _CALENDAR.validate_json(TypeAdapter(dict[str, object]).dump_json(fields))
    except ValidationError as error:
        fault = error.errors()[0]
        where = " ".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"])
        cause = ": ".join(filter(None, (where.replace("spans", "month"), fault["msg"])))
        raise Refusal(f"I cannot use that calendar: {cause.removeprefix('Value error, ')}.") from None


def read_calendar(typed: str) -> Calendar:
    """Return a known calendar, or one whose months are typed in a line."""
    require_short(typed, "A calendar")
    parts = [" ".join(part.split()) for part in re.split(r"[,;\n]", typed) if part.strip()]
    if len(parts) < 2 and not re.search(r"\d", typed):
        return KNOWN[find(typed, OTHER_NAMES, "calendar")]
    spans = [_read_month(part) for part in parts]
    if len({folded(span.name) for span in spans if not span.years}) < sum(not span.years for span in spans):
        raise Refusal(f"Two of those months have one name. Give each its length, as in {MONTHS_EXAMPLE}.")
    month = max(span.days for span in spans)
    calendar = checked({"name": "Calendar", "spans": spans})
    return replace(calendar, moons=(Moon("The moon", month, new_at=0),) if month > 1 else ())


def _read_month(typed: str) -> Span:
    years: tuple[Cycle, ...] = ()
    if leap := _LEAP.search(typed[-40:]):
        typed, years = typed.removesuffix(leap[0]).strip(), (Cycle(int(leap[1])),)
    if len(typed) <= 100 and (found := _LENGTH_LAST.fullmatch(typed) or _LENGTH_FIRST.fullmatch(typed)):
        return Span(tidy_name(found["name"]), int(found["days"]), years)
    if not re.search(r"[^\W\d]", typed):
        raise Refusal(f"Give each month a name and its days, as in {MONTHS_EXAMPLE}.")
    return Span(tidy_name(typed), 1 if years else USUAL_MONTH, years)


def read_date(typed: str, calendar: Calendar, today: int, which: Literal["this year", "next", "last"]) -> int:
    """Return the serial of a date. If it has no year, `which` says which is meant."""
    require_short(typed, "A date")
    if figures := _IN_FIGURES.fullmatch(typed.strip()):
        name, day, year = _in_figures(calendar, *map(int, figures.group(1, 3, 4)))
    else:
        name, day, year = _in_words(typed, calendar, today)
    this_year = calendar.year_of(today)
    if year is not None and year not in YEARS:
        raise Refusal(f"A year can be from {YEARS.least:,} to {YEARS.most:,}.")
    step = {"this year": 0, "next": 1, "last": -1}[which]
    years = [year] if year is not None else [this_year, this_year + step]
    serials = [serial for each in years if (serial := calendar.serial(each, name, day)) is not None]
    if serials:
        return next((serial for serial in serials if (serial - today) * step >= 0), serials[0])
    spans = [span for span, _, _ in calendar.spans_in(years[0]) if name in (span.name, span.festival)]
    if not spans:
        raise Refusal(f"There is no {name} in {years[0]}.")
    if 0 < day <= spans[0].offset:
        raise Refusal(f"{name} starts with day {spans[0].offset + 1}, so there is no day {day}.")
    days = sum(span.days for span in spans)
    raise Refusal(f"{name} has {counted(days, 'day')} in {years[0]}, so there is no day {day}.")


def _in_figures(calendar: Calendar, first: int, second: int, third: int) -> tuple[str, int, int | None]:
    """Read year-month-day. With the year last, the day and the month must not fit each other's places."""
    lengths: dict[str, int] = {}
    for span in calendar.spans:
        lengths[span.name] = lengths.get(span.name, 0) + span.offset + span.days
    months = [name for name, days in lengths.items() if days > 1]
    orders = [(first, second, third), (third, second, first), (third, first, second)]
    fitting = {
        (months[month - 1], day, year)
        for year, month, day in orders
        if 1 <= month <= len(months) and 1 <= day <= lengths[months[month - 1]]
    }
    if len(fitting) == 1:
        return fitting.pop()
    cause = "could be more than one date" if fitting else "are no date in this calendar"
    raise Refusal(f"Those figures {cause}. Name the month, as in {calendar.date(calendar.start)}.")


def _tokens(text: str) -> list[str]:
    """Return words and numbers apart, with a year such as 1,492 whole and −339 below zero."""
    text = re.sub(r"(?<=\d),(?=\d{3}\b(?!\d))", "", folded(text))
    text = re.sub(r"(?:^|(?<=\s))[-−](?=\d)", " minus ", text)
    return [part for word in words(text) for part in re.findall(r"\d+|\D+", word)]


def _in_words(typed: str, calendar: Calendar, today: int) -> tuple[str, int, int | None]:
    tokens = _tokens(typed)
    name, rest = _take_name(tokens, calendar)
    ignored = _FILLERS | {word for text in (calendar.era, *calendar.weekdays) for word in _tokens(text)}
    unknown = [token for token in rest if not (token.isdecimal() or token in ignored or token == "minus")]
    numbers = [
        int(token[:20]) * (-1 if before == "minus" else 1)
        for before, token in zip(["", *rest], rest, strict=False)
        if token.isdecimal()
    ]
    days = sum(span.offset + span.days for span in calendar.spans if name in (span.name, span.festival))
    if days == 1 and len(numbers) < 2:
        numbers.insert(0, 1)
    elif len(numbers) == 2 and numbers[0] > days >= numbers[1]:
        numbers.reverse()  # the year came first
    elif not numbers or (len(numbers) == 1 and numbers[0] > max(days, 99)):
        numbers.insert(0, 1)  # a month alone, or with its year
    if name is None or unknown or len(numbers) > 2:
        example = calendar.date(today)
        months = listed(list(dict.fromkeys(span.name for span in calendar.spans)), 20)
        raise Refusal(
            f"I cannot read “{typed[:60]}” as a date. Try {example} {example.year}. The year has {months}."
        )
    return name, numbers[0], numbers[1] if len(numbers) == 2 else None


def _take_name(tokens: list[str], calendar: Calendar) -> tuple[str | None, list[str]]:
    """Return the month or festival among some tokens, and the others. It may be cut short or misspelt."""
    names = {name: _tokens(name) for span in calendar.spans for name in (span.name, span.festival) if name}
    for name, parts in sorted(names.items(), key=lambda item: -len(item[1])):
        for at in range(len(tokens)):
            if parts and tokens[at : at + len(parts)] == parts:
                return name, tokens[:at] + tokens[at + len(parts) :]
    spelt = {"".join(parts): name for name, parts in names.items()}
    for at, token in enumerate(tokens[:10]):
        begun = [name for spelling, name in spelt.items() if len(token) >= 3 and spelling.startswith(token)]
        if token not in _FILLERS and (found := begun[0] if len(begun) == 1 else meant(token, spelt)):
            return found, tokens[:at] + tokens[at + 1 :]
    return None, tokens
