"""What the readers of calendar files share: months with their leap days, and seasons."""

import html
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace

from bot.files.node import Node
from bot.rules.calendars import MOST_SPANS, Calendar, Cycle, Season, Span, YearRule, has_year
from bot.rules.calendars.typed import checked
from bot.rules.refusal import Refusal
from bot.rules.words import LONGEST_NAME, is_blank, one_line, words

# How far into a year of seasons each begins, from the winter solstice.
_QUARTERS = {"winter": 0, "spring": 0.25, "summer": 0.5, "autumn": 0.75, "fall": 0.75}


@dataclass(slots=True)
class CalendarFile:
    """A calendar whose `start` is the file's own date, and what the file has that it does not."""

    calendar: Calendar
    left_out: list[str] = field(default_factory=list)


def name_of(node: Node, otherwise: str) -> str:
    name = one_line(html.unescape(node.text))[:LONGEST_NAME]
    return otherwise if is_blank(name) else name


def few(nodes: Node, what: str) -> list[Node]:
    """Return a list's entries, if they are few enough. Each costs a pass over the year's months."""
    if len(found := list(nodes)) > MOST_SPANS:
        raise Refusal(f"That calendar has {len(found):,} {what}, which is far too many.")
    return found


def season_name(node: Node) -> str:
    return name_of(node["name"], "Season")


def kinds_of(seasons: Node, key: str) -> dict[str, str]:
    """Return which of the four each season is, where the file says. Its name may be in any language."""
    return {season_name(node): node[key].text for node in seasons if node[key].text.lower() in _QUARTERS}


def required(node: Node, key: str, what: str) -> int:
    if (number := node[key].whole) is None:
        raise Refusal(f"That calendar does not give {what} as a whole number. Export it again.")
    return number


def every(interval: int | None, offset: int | None) -> YearRule:
    return (Cycle(interval, offset or 0),) if interval and interval > 1 else ()


@dataclass(slots=True)
class Month:
    """One of the file's months, which a leap day in its middle divides into several spans."""

    spans: list[Span]

    @classmethod
    def of(cls, name: str, days: int, years: YearRule = (), *, in_week: bool = True) -> "Month":
        return cls([Span(name, days, years, in_week=in_week)] if days else [])

    def add(self, extra: Span, after: int | None = None) -> None:
        """Put in a leap day or a festival after so many of the month's own days, or at its end."""
        before = 0
        for at, span in enumerate(self.spans):
            if after is not None and after < before + span.days and not span.festival:
                parts = (
                    replace(span, days=after - before),
                    extra,
                    replace(span, days=before + span.days - after),
                )
                self.spans[at : at + 1] = [part for part in parts if part.days > 0]
                return
            before += span.days if span.in_week or len(self.spans) == 1 else 0
        self.spans.append(extra)


@dataclass(slots=True)
class Year:
    """The file's months, which its dates refer to by their place."""

    months: list[Month]
    calendar: Calendar = field(init=False)

    def __post_init__(self) -> None:
        self.calendar = checked({"name": "Calendar", "spans": [s for m in self.months for s in m.spans]})

    def serial(self, year: int, month: int | None, day: int | None) -> int:
        """Return the serial of a month's nth day. Months count from 0 here, and days from 1."""
        earlier = [span for each in self.months[: max(0, month or 0)] for span in each.spans]
        days = sum(span.days for span in earlier if has_year(span.years, year))
        return self.calendar.new_year(year) + days + (day or 1) - 1

    def starts_on(self, month: int | None, day: int | None) -> int:
        """Return how far into a common year a date is."""
        return self.calendar.day_of_common_year(self.serial(1, month, day))

    def finish(
        self, seasons: list[Season], seasons_take: float | None, kinds: Mapping[str, str], **fields: object
    ) -> Calendar:
        """Return the calendar. `kinds` says which of the four a season is, by its name."""
        length = seasons_take or self.calendar.common_year
        seasons = sorted((replace(s, starts=s.starts % length) for s in seasons), key=lambda s: s.starts)
        known = [
            season.starts - _QUARTERS[word] * length
            for word in _QUARTERS
            for season in seasons
            if word in words(kinds.get(season.name, season.name))
        ]
        timing = {
            "seasons": seasons,
            "seasons_take": seasons_take,
            "solstice": known[0] % length if known else 0,
        }
        return checked(asdict(self.calendar) | timing | fields)


def one_after_another(
    seasons: list[tuple[Season, float]], first_starts: float
) -> tuple[list[Season], float | None]:
    """Return seasons that have lengths and no dates, each with its start, and the length of them all."""
    total, placed = 0.0, []
    for season, length in seasons:
        placed.append(replace(season, starts=first_starts + total))
        total += length
    return (placed, total) if total > 0 else ([], None)


def add_leap_day(
    months: list[Month], node: Node, years: YearRule, *, numbered: bool, after: int | None
) -> None:
    """Add a leap day to its month. An intercalary one has its own name, and no place in the week."""
    name, place, apart = name_of(node["name"], "Leap day"), node["timespan"].whole, bool(node["intercalary"])
    if place is None or not 0 <= place < len(months):
        raise Refusal(f"In that calendar, {name} is in a month that it does not have.")
    month = months[place]
    own = next(
        (span.name for span in month.spans if span.in_week), month.spans[0].name if month.spans else name
    )
    years = () if all(cycle.every == 1 and not cycle.skips for cycle in years) else years
    if sum(span.days for span in month.spans) == 1:  # the "month" is a festival, whose days have no numbers
        month.add(
            Span(name, 1, years, in_week=not apart and month.spans[0].in_week), after if apart else None
        )
    elif not apart:
        month.add(Span(own, 1, years))
    elif numbered:
        month.add(Span(own, 1, years, festival=name, in_week=False), after)
    else:
        month.add(Span(name, 1, years, in_week=False), after)


def timespans(nodes: Node) -> list[Month]:
    """Return months as fantasy-calendar.com and Calendarium both write them."""
    return [
        Month.of(
            name_of(node["name"], f"Month {number}"),
            required(node, "length", f"the length of month {number}"),
            every(node["interval"].whole, node["offset"].whole),
            in_week=node["type"].text != "intercalary",
        )
        for number, node in enumerate(nodes, 1)
    ]
