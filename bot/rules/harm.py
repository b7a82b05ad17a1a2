"""Damage, and what follows from it. Nobody dies without the GM."""

from bot.rules.dice import Amount
from bot.rules.events import Harmed, Spared
from bot.rules.health import COLLAPSED, EXHAUSTED, WELL, death_threshold, stage
from bot.rules.run import Run
from bot.rules.state import Member

MARCHING = ("march", "hustle")


def hurt(run: Run, member: Member, amount: Amount, cause: str, threat: str, pool: str | None = None) -> None:
    """Roll damage against a member: subdual damage into `pool`, or else ordinary damage."""
    faces = run.faces(member.id, f"{threat} damage", amount.count, amount.sides)
    run.work_left -= amount.count / 20
    points = sum(faces) + amount.plus
    halved_by = run.rules.guards(member.tags).halves.get(threat)
    if halved_by:
        points //= 2
    run.events.append(
        Harmed(member.id, member.name, cause, str(amount), faces, points, bool(pool), halved_by)
    )
    body = member.body
    body.cause = cause
    if pool is None:
        body.wounds += points
    elif points:
        body.subdual[pool] = body.subdual.get(pool, 0) + points
        body.winded |= pool in MARCHING
    run.shake()


def fall(run: Run, member: Member, feet: int) -> None:
    """Deal the damage of a fall."""
    rule = run.rules.falling
    steps = feet // rule.every_feet
    if steps:
        hurt(
            run, member, rule.damage.grown(rule.growth, min(steps, rule.most_steps or steps)), "Fall", "fall"
        )
    else:
        run.tell(member, "lands unhurt")


def sicken(run: Run, member: Member) -> None:
    member.body.sick_until = run.journey.now + run.rules.tables.recovery.sick_for
    run.tell(member, "is sick")


def tire(run: Run, member: Member) -> None:
    """Add a fatigue point, and say so once it starts to cost something."""
    recovery = run.rules.tables.recovery
    member.body.fatigue += 1
    if member.body.fatigue == recovery.slowed_at:
        run.tell(member, f"has {recovery.slowed_at} fatigue points: half speed")
        run.shake()
    elif member.body.fatigue == recovery.tired_at:
        run.tell(member, f"has {recovery.tired_at} fatigue points: {recovery.tired_penalty:+} on rolls")


def spare(run: Run, members: list[Member], threat: str, name: str) -> list[Member]:
    """Return the members whom a threat reaches, and say who is spared, and by what."""
    reached = []
    for member in members:
        if guard := run.rules.guards(member.tags).negates.get(threat):
            run.events.append(Spared(member.id, member.name, name, guard))
        else:
            reached.append(member)
    return reached


def announce(run: Run, member: Member) -> None:
    """Say so, and stop the clock, once each time that a member becomes exhausted or collapses."""
    body, how = member.body, stage(member, run.rules)
    was, body.stage = body.stage, how
    if how <= was:
        if how != was:
            run.tell(member, "is back on their feet" if was == COLLAPSED else "is no longer exhausted")
            run.shake()
        return
    run.tell(member, "is exhausted" if how == EXHAUSTED else "collapses")
    task = run.journey.task
    if member.kind != "character" and not run.settings.stop_for_hirelings:
        return
    if how == COLLAPSED:
        run.journey.halt = "Someone has collapsed."
    elif task and not task.unattended:
        run.halt("Someone is exhausted.")


def take_stock(run: Run) -> None:
    """Put those at the death threshold before the GM, in the party's order whoever rolled first."""
    dying = []
    for member in run.company.living:
        if member.body.wounds or member.body.stage != WELL or member.body.subdual:
            announce(run, member)
            if member.hp <= death_threshold(member, run.rules):
                dying.append(member.id)
    run.journey.dying = dying
    run.shaken = False
