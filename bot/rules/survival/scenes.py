"""Scenes: members under water, without air, or in cold water, until the GM ends it."""

from dataclasses import dataclass

from bot.rules.context import Context
from bot.rules.rulebook import Rulebook
from bot.rules.state import Member
from bot.rules.survival.exposure import pace_of
from bot.rules.survival.ordeals import Pressure, end_scenes, seconds_until_due, suspended


def water_interval(rules: Rulebook, temperature: int) -> int | None:
    """Return the time between checks in water of this temperature, or None if it is safe."""
    if (warmest := rules.the("cold-water").rule.up_to) is not None and temperature > warmest:
        return None
    return next((rank.interval for rank in rules.tables.water if temperature <= rank.up_to), None)


def scene_pressures(ctx: Context, members: list[Member]) -> list[Pressure]:
    """Return the pressures on those who are under water, without air, or in cold water."""
    pressures: list[Pressure] = []
    for member in members:
        for id, temperature in member.body.scenes.items():
            ordeal = ctx.rules.ordeals[id]
            if id in ctx.rules.guards(member.tags).negates:
                continue
            if ordeal.rule.during != "cold-water":
                pressures.append((ordeal, [member], 1))
            elif interval := water_interval(ctx.rules, temperature):
                pressures.append((ordeal, [member], pace_of(ordeal, interval)))
    return pressures


@dataclass(frozen=True, slots=True)
class Peril:
    """How one of a member's scenes stands. With no `due_in`, it does them no harm."""

    ordeal: str  # its name
    due_in: int | None = None  # seconds
    rounds_of_breath: int | None = None
    each_round: bool = False
    allows_check: bool = False


def perils(ctx: Context, member: Member) -> list[Peril]:
    found = []
    paces = {ordeal.id: pace for ordeal, _, pace in scene_pressures(ctx, [member])}
    for id in member.body.scenes:
        ordeal = ctx.rules.ordeals[id]
        rule = ordeal.rule
        if id not in paces or suspended(member, id):
            found.append(Peril(rule.name))
            continue
        breath = ordeal.breath_by_con[member.con] - member.body.clocks.get(id, 0)
        due_in = seconds_until_due(ordeal, [member], paces[id])
        rounds = round(breath / ctx.rules.round) if breath > 0 and rule.during != "cold-water" else None
        each_round = rule.each_round and due_in <= ctx.rules.round
        allows_check = bool(rule.roll) and not member.body.rounds_drowned
        found.append(Peril(rule.name, due_in, rounds, each_round, allows_check))
    return found


def rescue(ctx: Context, members: list[Member]) -> None:
    """End these members' scenes, and drop the checks that those called for."""
    journey = ctx.journey
    for member in members:
        for check in journey.checks:
            if check.member == member.id and check.challenge.cause.threat in member.body.scenes:
                journey.close(check)
        end_scenes(ctx, member)
        ctx.emit_change(member, "rescued")
    if journey.in_scene:
        return
    if journey.task and journey.task.kind == "scene":
        journey.task = None
    if journey.stop and journey.stop.reason == "capsized":
        journey.close(journey.stop)
