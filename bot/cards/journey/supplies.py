"""Food and water on cards: how long they will last, and who needs what."""

from bot.cards import controls
from bot.cards.card import Card, escape, together
from bot.cards.journey.hauling import load_line, vehicle_lines
from bot.cards.journey.spells import casting_lines
from bot.cards.journey.warnings import gist, warning
from bot.cards.paging import paged
from bot.cards.phrases import days
from bot.play.entries import CardContent
from bot.play.look_ahead import look_ahead
from bot.play.record import PartyRecord
from bot.rules.context import Context
from bot.rules.context.members import can_graze, daily_need
from bot.rules.context.surroundings import surroundings
from bot.rules.facts import SUPPLIES, Supply
from bot.rules.forecast.calm import Forecast
from bot.rules.forecast.hauling import Overloaded
from bot.rules.forecast.lasting import Lasting, lasting
from bot.rules.forecast.warnings import cautions
from bot.rules.state import FULL, THOUSANDTHS, WHOLE
from bot.rules.survival.providing import daily_draw, daily_yields
from bot.rules.words import listed

ROOM_FOR_WARNINGS = 900


def _made_each_day(ctx: Context, left: Lasting, supply: Supply) -> str:
    """Return "from goodberry", if all that the party needs is made each day."""
    if left.foreseen:
        return ""
    here = surroundings(ctx)
    makers = dict.fromkeys(made.aid.name for made in daily_yields(ctx, here) if made.of(supply))
    return f"from {escape(listed(list(makers), 2))}" if makers and not daily_draw(ctx, here, supply) else ""


def _is_at_hand(ctx: Context, supply: Supply) -> bool:
    return supply == "water" and surroundings(ctx).watered


def _days_left(ctx: Context, left: Lasting, supply: Supply) -> str:
    rationed = left.foreseen and ctx.settings.ration_below and ctx.journey.pool(supply).ration == FULL
    return f"{days(left.seconds)} with rationing" if rationed else days(left.seconds)


def _pool_in_brief(ctx: Context, ahead: Forecast, supply: Supply) -> str:
    """Return such words as "Food 5 days", or none for a pool that is empty or that nobody draws on."""
    if _is_at_hand(ctx, supply):
        return "Water at hand"
    left, ration = lasting(ctx, ahead, supply), ctx.journey.pool(supply).ration
    if source := _made_each_day(ctx, left, supply):
        return f"{supply.capitalize()} {source}"
    if left.seconds <= 0:
        return ""
    text = f"{supply.capitalize()} {_days_left(ctx, left, supply)}"
    return f"{text} on {ration}% rations" if ration < FULL else text


def supply_lines(content: CardContent) -> list[str]:
    """Return one line on how long the pools will last, and as many warnings as a card has room for."""
    record, ctx = content.record, content.ctx
    if not ctx.living.members:
        return []
    ahead, room = look_ahead(record), ROOM_FOR_WARNINGS
    lines = [" · ".join(filter(None, (_pool_in_brief(ctx, ahead, supply) for supply in SUPPLIES)))]
    for line in _news_and_reminders(content, ahead):
        if (room := room - len(line)) <= 0:
            return [*lines, "⚠️ Status has another warning."]
        lines.append(line)
    return lines


def _news_and_reminders(content: CardContent, ahead: Forecast) -> list[str]:
    """Return each warning that is new or changed in full, and then the others in one line."""
    ctx, earlier = content.ctx, dict(content.warned)
    content.warned.clear()
    lines, reminders = [], []
    for caution in cautions(ctx, ahead):
        words, measure = gist(ctx, caution)
        key = f"{words}: {measure:d}"
        content.warned[key] = earlier.get(key, content.card)
        if content.warned[key] == content.card:  # so a card keeps its words while answers update it
            lines.append(f"⚠️ {escape(warning(ctx, caution))}")
        elif not isinstance(caution, Overloaded):  # which harms nobody, so once is enough
            reminders.append(words)
    return [*lines, f"⚠️ As Status explains: {escape('; '.join(reminders))}."] if reminders else lines


def _warnings(ctx: Context, ahead: Forecast) -> list[str]:
    return [f"⚠️ {escape(warning(ctx, caution))}" for caution in cautions(ctx, ahead)]


def _pool_in_full(ctx: Context, ahead: Forecast, supply: Supply) -> str:
    pool, unit = ctx.journey.pool(supply), ctx.units.of(supply)
    parts, plenty = [unit.show(pool.amount / WHOLE)], True
    if _is_at_hand(ctx, supply):
        parts.append("more at hand")
    elif source := _made_each_day(ctx, left := lasting(ctx, ahead, supply), supply):
        parts.append(f"enough each day {source}")
    else:
        plenty = False
        parts += [_days_left(ctx, left, supply)] if left.seconds > 0 else []
    if pool.ration < FULL:
        parts.append(f"{pool.ration}% rations")
    if pool.perishables and not plenty:
        lot = pool.perishables[0]
        parts.append(f"{unit.show(lot.amount / WHOLE)} keeps only until {escape(ctx.dates.when(lot.until))}")
    return f"**{supply.capitalize()}** {' · '.join(parts)}"


def pool_lines(ctx: Context, ahead: Forecast, *, brief: bool = False) -> list[str]:
    """Return a line for each pool, lines on the load and daily spells unless `brief`, and every warning."""
    lines = [_pool_in_full(ctx, ahead, supply) for supply in SUPPLIES]
    if ctx.living.members and not brief:
        lines += [load_line(ctx), *vehicle_lines(ctx), *casting_lines(ctx)]
    return lines + _warnings(ctx, ahead)


def supplies_card(record: PartyRecord, ctx: Context, page: int = 0) -> Card:
    here, units = surroundings(ctx), ctx.units
    rows = []
    for member in ctx.living.members:
        food = units.food.show(daily_need(member, "food", ctx.rules) / THOUSANDTHS)
        water = units.water.show(daily_need(member, "water", ctx.rules, here.hot_day) / THOUSANDTHS)
        thirst_starts = ctx.journey.watered_at + ctx.rules.guards(member.tags).water_reserve
        if here.grazing and can_graze(member, ctx.rules):
            rows.append((member.name, f"grazes here; elsewhere {food} and {water}"))
        elif thirst_starts > ctx.journey.now:
            rows.append((member.name, f"{food} · {water}, from {escape(ctx.dates.when(thirst_starts))}"))
        else:
            rows.append((member.name, f"{food} · {water}"))
    lines = pool_lines(ctx, look_ahead(record))
    heat = ", in this heat" if here.hot_day and ctx.rules.tables.supplies.hot_water != 1 else ""
    lines.append(f"The skins hold {units.water.show(ctx.living.carries)}. A day's need{heat}:")
    return paged(f"{escape(record.party.name)} · supplies", lines + together(rows), controls.supplies(), page)
