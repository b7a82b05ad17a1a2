"""An encounter begins: the players learn that something stirs, and the GM learns the rest."""

from dataclasses import dataclass, replace

from bot.rules.context import Context
from bot.rules.context.watches import people_on_their_feet, watch_now
from bot.rules.events.encounters import EncounterDrawn, KeptWatch, Stirred
from bot.rules.events.members import Rolled
from bot.rules.state import Member
from bot.rules.state.encounters import ROWS_REMEMBERED, Encounter
from bot.rules.survival import checks
from bot.rules.survival.blind import BlindCheck
from bot.rules.travel.encounters.choosing import BY_HAZARD, roll_table
from bot.rules.travel.encounters.creatures import stealth_bonus
from bot.rules.travel.encounters.standard import checksum
from bot.rules.travel.encounters.timing import DueEncounter, next_encounter


@dataclass(slots=True, kw_only=True)
class LookoutCheck(BlindCheck):
    tag = "lookout"

    def settle(self, ctx: Context, rolled: Rolled) -> None:
        if encounter := ctx.journey.encounter:
            encounter.perception = {**encounter.perception, self.member: rolled.total}


def due_within(ctx: Context, seconds: int) -> DueEncounter | None:
    """Return the next regular check to strike. None does indoors, in a scene, or in an imagined journey."""
    regular, task, now = ctx.party.encounter_checks, ctx.journey.task, ctx.journey.now
    if regular is None or ctx.imagined or task is None or task.kind == "scene" or task.shelter == "building":
        return None
    return next_encounter(regular, ctx.dice, now, now + seconds)


def meet_by_check(ctx: Context, due: DueEncounter, *, resting: bool) -> None:
    """Only its first row is remembered, so that a reroll does not change what a preview showed after it."""
    journey, encounter = ctx.journey, Encounter(key=due.key)
    _meet(ctx, encounter, resting=resting)
    journey.rows_met = (*journey.rows_met, checksum(encounter.drawn.row))[-ROWS_REMEMBERED:]


def meet_by_hazard(ctx: Context, *, fauna: bool, suggested: str) -> None:
    """Its dice are keyed by how many came before it, so it is the same whenever its hazard strikes."""
    journey = ctx.journey
    journey.hazard_encounters += 1
    if ctx.imagined:
        ctx.stop_clock("encounter")
    else:
        key = f"{BY_HAZARD} {journey.hazard_encounters}"
        _meet(ctx, Encounter(key=key, fauna=fauna, suggested=suggested), resting=False)


def _meet(ctx: Context, encounter: Encounter, *, resting: bool) -> None:
    """Stop the clock for an encounter. Nothing that players see depends on what it is."""
    watch = watch_now(ctx) if resting else None
    awake = watch.members if watch else people_on_their_feet(ctx)
    ctx.emit(Stirred(ctx.journey.now, watch and watch.number, unwatched=not awake))
    for member in awake if watch else ():
        ctx.emit(KeptWatch(member.id, member.name))
    lookout = None
    if ctx.party.watches.lookout == "blind":
        scores = _passive_scores(ctx, awake)
        lookout = max(awake, key=lambda member: scores[member.id], default=None)
    prepare(ctx, encounter, [member for member in awake if member is not lookout])
    checks.end_quiet_days(ctx)
    ctx.stop_clock("encounter")
    if lookout:
        ctx.ask(LookoutCheck.of(ctx, lookout, checks.perception_challenge(encounter.stealth)))


def prepare(ctx: Context, encounter: Encounter, passive: list[Member]) -> None:
    """Make an encounter the present one: roll what it is, and see which of these members notice it."""
    ctx.journey.encounter = encounter
    encounter.perception = _passive_scores(ctx, passive)
    _draw(ctx, encounter)


def _passive_scores(ctx: Context, members: list[Member]) -> dict[int, int]:
    ctx.spend(len(members))
    with ctx.rolling():
        return {member.id: checks.passive_perception(ctx, member) for member in members}


def redraw(ctx: Context, encounter: Encounter) -> None:
    """Roll another row and distance. The d20 for Stealth stands, and so does any that a player rolled."""
    encounter.rerolls += 1
    encounter.revealed = False
    _draw(ctx, encounter)
    for check in ctx.journey.checks:
        if isinstance(check, LookoutCheck):
            check.challenge, check.target = replace(check.challenge, dc=encounter.stealth), encounter.stealth


def _draw(ctx: Context, encounter: Encounter) -> None:
    roll_table(ctx, encounter)
    (face,) = ctx.dice.roll(("stealth", encounter.key), 1, 20)
    encounter.stealth = max(1, face + stealth_bonus(encounter.drawn))  # a DC of 0 stands for a hidden one
    ctx.emit(EncounterDrawn(ctx.journey.now, replace(encounter)))
