"""Cards that show how things stand: members, supplies and settings."""

import re
from itertools import groupby

from bot.cards import prompts
from bot.cards.card import GAP, Card, escape, mention, paged
from bot.cards.narration import narrate, stretch
from bot.cards.travel import draw, progress
from bot.play.game import Game
from bot.play.schedule import NO_SCHEDULE
from bot.play.turn import Telling
from bot.rules import ordeals
from bot.rules.clock import NEVER, how_long, when
from bot.rules.company import THOUSANDTHS, daily_need
from bot.rules.forewarning import Ahead, days, horizon, look_ahead
from bot.rules.health import conditions, subdual
from bot.rules.orders.scenes import peril
from bot.rules.orders.settings import summary
from bot.rules.refusal import Refusal
from bot.rules.run import Run
from bot.rules.state import MOST_MEMBERS, Member
from bot.rules.supplies import NEEDS, WHOLE
from bot.rules.surroundings import ground_name, surroundings
from bot.rules.words import counted, listed


def _together(rows: list[tuple[str, str]]) -> list[str]:
    """Return a line for each name and its text, with a run such as Mule 1 to Mule 9 on one line."""
    alike = groupby(rows, lambda row: (re.sub(r" \d+$", "", row[0]), row[1]))
    return [
        f"**{escape(listed([name for name, _ in run], MOST_MEMBERS))}** {text}" for (_, text), run in alike
    ]


def _member(run: Run, member: Member, harm_at: dict[tuple[int, str], int]) -> str:
    body, rules, now = member.body, run.rules, run.journey.now
    if body.dead:
        return "☠️ dead"
    parts = [f"{member.hp}/{member.max_hp} hp"]
    if body.subdual:
        parts.append(f"{subdual(member)} subdual ({', '.join(body.subdual)})")
    parts += conditions(member, rules, now)
    parts += [counted(body.fatigue, "fatigue point")] * bool(body.fatigue) + peril(run, member)
    for id in ("hunger", "thirst", "heat", "cold"):
        ordeal = rules.ordeals[id]
        if id in NEEDS and (member.id, id) in harm_at:
            gone = f" {how_long(body.clocks[id])}" if id in body.clocks else ""
            parts.append(
                f"{id}{gone}, {'check' if ordeal.rule.roll else 'harm'} {when(harm_at[member.id, id])}"
            )
        elif id in body.clocks:
            parts.append(
                f"{id} {how_long(body.clocks[id])}"
                if id in NEEDS
                else f"{id} count {ordeals.count(ordeal, member)}"
            )
    parts += [rules.tags[tag].name for tag in member.tags if tag in rules.tags]
    if mount := run.company.by_id.get(member.mount or 0):
        parts.append(f"rides {mount.name}")
    text = escape(" · ".join(parts))
    if (seat := run.party.seats.get(member.id)) and seat.owner:
        text += f" · {mention(seat.owner)}{' (away)' * seat.away}"
        text += f", stand-in {mention(seat.stand_in)}" if seat.stand_in else ""
    return text


def _pools(run: Run, ahead: Ahead) -> list[str]:
    journey, units = run.journey, run.settings.units
    lines = []
    for name, pool, unit, found in (
        ("Food", journey.food, units.food, ahead.food),
        ("Water", journey.water, units.water, ahead.water),
    ):
        parts = [unit.show(pool.amount / WHOLE)]
        if name == "Water" and ahead.watered:
            parts.append("more at hand")
        elif journey.now < found.runs_out < NEVER / 2:
            parts.append(days(found.runs_out - journey.now))
        parts += [f"{pool.ration}% rations"] * (pool.ration < 100)
        lines.append(f"**{name}** {' · '.join(parts)}")
    return lines + [f"⚠️ {escape(warning)}" for warning in ahead.warnings]


def status(game: Game, run: Run, page: int = 0) -> Card:
    journey, ahead = run.journey, look_ahead(run)
    harm_at = {
        (member.id, id): moment
        for id, found in (("hunger", ahead.food), ("thirst", ahead.water))
        for moment, member in found.first_harm
        if moment <= horizon(run, found)
    }
    place = [stretch(journey.now, journey.now), escape(ground_name(journey.ground, run.rules))]
    place += [f"{how_long(journey.travelled)} travelled today"] * bool(journey.travelled)
    lines = [" · ".join(place), progress(run)]
    lines += narrate([], run.settings.units, full=True, waiting=prompts.open_checks(run))
    lines += prompts.question(game, run) + prompts.standing(game, run) + _pools(run, ahead)
    lines += [escape(f"{effect.name} until {when(effect.until)}") for effect in journey.effects]
    lines += ["Foraging slows the next period"] * bool(journey.foraging)
    lines.append(GAP)
    lines += _together([(member.name, _member(run, member, harm_at)) for member in journey.members])
    lines += ["Nobody has joined yet."] * (not journey.members)
    lines.append(
        "GM: "
        f"{', '.join(map(mention, game.party.gms)) or 'none. Someone with Manage Server can use /party gm.'}"
    )
    card = paged(escape(game.party.name), lines, "status", page)
    card.buttons += (
        prompts.answer_buttons(run, game.marks.entry, 0)
        if journey.waiting
        else prompts.next_buttons(game, run)
    )
    return card


def supplies(game: Game, run: Run, page: int = 0) -> Card:
    here, units = surroundings(run), run.settings.units
    rows = []
    for member in run.company.living:
        food = units.food.show(daily_need(member, "hunger", run.rules) / THOUSANDTHS)
        water = units.water.show(daily_need(member, "thirst", run.rules, here.hot_day) / THOUSANDTHS)
        thirst_starts = run.journey.watered_at + run.rules.guards(member.tags).water_reserve
        if member.is_animal and here.watered:
            rows.append((member.name, f"grazes here; elsewhere {food} and {water}"))
        else:
            rows.append(
                (
                    member.name,
                    f"{food} · {water}" + f", from {when(thirst_starts)}" * (thirst_starts > run.journey.now),
                )
            )
    lines = _pools(run, look_ahead(run))
    lines.append(
        f"The party can carry {units.water.show(run.company.carries)}. "
        f"A day's need{', in this heat' * here.hot_day}:"
    )
    return paged(f"{escape(game.party.name)} · supplies", lines + _together(rows), "supplies", page)


def settings(game: Game, run: Run) -> Card:
    lines = [f"**{name}:** {escape(value)}" for name, value in summary(run).items()]
    lines.append(f"**Schedule:** {escape(game.schedule.timetable.describe()) if game.schedule else 'none'}")
    return Card(f"{escape(game.party.name)} · settings", "\n".join(lines))


def present_welcome(telling: Telling) -> str:
    told = summary(telling.run)
    return draw(
        telling,
        [
            f"{mention(telling.game.party.gms[0])} is the GM. Rules: {told['Rules']}, "
            f"{told['Edition']}, {told['Units']}.",
            "**1.** Each player presses **Join**.",
            "**2.** If you like, the GM sets a route and outfits the party.",
            "**3.** The GM presses **Advance**, or uses `/travel advance`.",
        ],
    ).dump()


def present_gms(telling: Telling) -> str:
    party = telling.game.party
    lines = narrate(telling.events, party.settings.units, full=False)
    return Card(escape(party.name), "\n".join([*lines, f"GM: {', '.join(map(mention, party.gms))}"])).dump()


def next_ticks(game: Game) -> list[str]:
    schedule = game.schedule
    if schedule is None or schedule.paused:
        return []
    ticks = [schedule.next_tick, *schedule.timetable.upcoming(schedule.next_tick, 2)]
    return ["The next ticks, in your own time:", *(f"<t:{tick}:F>" for tick in ticks)]


def present_schedule(telling: Telling) -> str:
    return draw(telling, next_ticks(telling.game)).dump()


def schedule(game: Game, run: Run) -> Card:
    if game.schedule is None:
        raise Refusal(NO_SCHEDULE)
    lines = [f"One {game.schedule.step} {escape(game.schedule.timetable.describe())}."]
    return Card(
        f"{escape(game.party.name)} · schedule",
        "\n".join(lines + next_ticks(game) + prompts.standing(game, run)),
    )
