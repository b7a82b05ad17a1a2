"""The numbers in a route: those that count a list's items, and those that measure a leg."""

import re
from dataclasses import dataclass, replace

from bot.rules.clock import HOUR
from bot.rules.context import Context
from bot.rules.context.surroundings import base_pace, day_length, usual_speed
from bot.rules.durations import TIME_UNITS, unit_seconds
from bot.rules.numbers import in_digits, is_unclear, value_of
from bot.rules.state import Ground
from bot.rules.travel.routes.tokens import DAYS_IN, MILES_IN, SEPARATORS, Token, Tokens, UnreadablePart

GIVE_A_UNIT = "Give miles, km, hours or days, such as: 3 days forest."


@dataclass(frozen=True, slots=True)
class Distance(Token):
    amounts: tuple[tuple[float, str], ...] = ()  # each with its unit, which is empty for the party's own

    def miles(self, ground: Ground, ctx: Context) -> float:
        return sum(miles_in(amount, unit, ground, ctx) for amount, unit in self.amounts)


def miles_in(amount: float, unit: str, ground: Ground, ctx: Context) -> float:
    """Return an amount in miles. A time is how far the party goes when it is fit and the air is calm."""
    if unit in TIME_UNITS:
        hours = unit_seconds(unit, day_length(ctx, ground)) / HOUR
        return amount * hours * base_pace(ctx, ground, usual_speed(ctx))
    return amount * MILES_IN[unit] if unit else ctx.settings.units.distance.read(amount)


def without_numbering(tokens: Tokens) -> Tokens:
    """Return the tokens with "2)" or "Leg 2" made a separator, and "Days 2-4" one that lasts three days."""
    done, at = Tokens(), 0
    next_item = next_day = None
    while at < len(tokens):
        token, following = tokens[at], tokens.at(at + 1)
        before = tokens.at(at - 1)
        if _is_count(token) and following.text in (".", ")", ":"):
            opens = before.kind in (*SEPARATORS, "open")
            if at == 0 or (at == 1 and opens) or (next_item and (opens or _count(token) == next_item)):
                if before.kind == "open":
                    done.pop()
                done.append(replace(token, kind="then", end=following.end))
                next_item, at = _count(token) + 1, at + 2
                continue
        if token.kind == "label" and _is_count(following):
            done.append(replace(token, kind="then", end=following.end))
            at += 2
        elif _heads_days(tokens, at):
            is_range = tokens.at(at + 2).kind in ("dash", "to") and _is_count(tokens.at(at + 3))
            at += 4 if is_range else 2
            first, last = _count(following), _count(tokens[at - 1])
            if last < first or next_day not in (None, first):
                raise UnreadablePart(
                    token, "Number the days one after another: Day 1: road, Days 2-4: forest."
                )
            next_day, end = last + 1, tokens[at - 1].end
            done.append(replace(token, kind="then", end=token.start))
            done.append(Distance("days", token.text, token.start, end, amounts=((last - first + 1, "day"),)))
        else:
            done.append(token)
            at += 1
    return done


def _is_count(token: Token) -> bool:
    return token.kind == "number" and bool(re.fullmatch(r"\d{1,3}", in_digits(token.text.lower())))


def _count(token: Token) -> int:
    return round(value_of(token.text))


def _heads_days(tokens: Tokens, at: int) -> bool:
    """Return whether "day 2" starts here, and is not the middle of "1 day 2 hours"."""
    if tokens[at].kind != "unit" or TIME_UNITS.get(tokens[at].value) != "day":
        return False
    measures = tokens.at(at - 1).kind in ("number", "article") and tokens.at(at + 2).kind != "colon"
    return _is_count(tokens.at(at + 1)) and not measures


def with_distances(tokens: Tokens) -> Tokens:
    """Return the tokens with each number and its unit made one, of the kind "distance"."""
    done, at = Tokens(), 0
    while at < len(tokens):
        distance, end = _distance_at(tokens, at)
        done.append(distance or tokens[at])
        at = end
        while distance:  # "3 days and 4 hours"
            more, end = _distance_at(tokens, tokens.skip(at, "and", most=1))
            if not (more and _is_shorter(more.amounts[0][1], distance.amounts[-1][1])):
                break
            done[-1] = distance = replace(distance, end=more.end, amounts=distance.amounts + more.amounts)
            at = end
    return done


def _is_shorter(unit: str, other: str) -> bool:
    return unit in TIME_UNITS and other in TIME_UNITS and unit_seconds(unit) < unit_seconds(other)


def _distance_at(tokens: Tokens, at: int) -> tuple[Distance | None, int]:
    token = tokens.at(at)
    unit_at = tokens.skip(at + 1, "filler", "describing", most=2)  # "3 long days"
    unit = tokens.at(unit_at).value if tokens.at(unit_at).kind == "unit" else ""
    if token.kind != "number" and not (token.kind == "article" and token.value != "the" and unit):
        return None, at + 1
    end = unit_at + 1 if unit else at + 1
    _require_plain(tokens, at, unit)
    amount = _amount(token, unit) if token.kind == "number" else 1.0
    half = tokens.at(end + 1)
    if unit and tokens.at(end).value == "and" and half.value == "ahalf" and tokens.at(end + 2).kind != "unit":
        amount, end = amount + 0.5, end + 2
    amounts = ((amount * DAYS_IN[unit], "day") if unit in DAYS_IN else (amount, unit),)
    return Distance("distance", token.text, token.start, tokens[end - 1].end, amounts=amounts), end


def _require_plain(tokens: Tokens, at: int, unit: str) -> None:
    before, token, after = (tokens.at(at + step) for step in (-1, 0, 1))
    if unit == "m":
        raise UnreadablePart(token, "Write mi for miles or km for kilometres.")
    if unit == "w" and (after.capital or after.start > token.end):
        raise UnreadablePart(token, "Write weeks or west.")
    if before.kind == "dash" and before.end == token.start and tokens.at(at - 2).end < before.start:
        raise UnreadablePart(token, "A distance cannot be negative.")
    if after.kind == "number":
        raise UnreadablePart(token, "It has two numbers. Put a comma and a space between legs.")
    if after.kind in ("dash", "vague") and tokens.at(at + 2).kind == "number":
        raise UnreadablePart(token, "Give one distance, not a range, such as: forest 9.")
    if after.kind == "unknown" and not unit:
        raise UnreadablePart(
            token, f"I do not know “{after.text[:40]}” as a unit or a terrain. {GIVE_A_UNIT}"
        )


def _amount(number: Token, unit: str) -> float:
    # Those who count in miles do not write decimals with a comma.
    if unit in ("mi", "mile", "nautical mile") and re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", number.text):
        return float(number.text.replace(",", ""))
    if is_unclear(number.text):
        raise UnreadablePart(
            number, f"{number.text[:40]} could mean thousands or decimals. Write it like 1200 or 1.2."
        )
    return value_of(number.text)
