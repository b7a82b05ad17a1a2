"""Asking for a d20 roll, and working it out under each edition."""

from bot.rules.context import Context
from bot.rules.context.aids import roll_modifiers
from bot.rules.context.pace import going, on_the_move
from bot.rules.context.surroundings import Surroundings, surroundings
from bot.rules.context.watches import people_on_their_feet
from bot.rules.dice import ability_modifier
from bot.rules.events.members import Rolled, Roller
from bot.rules.facts import Cause, Challenge, Consequences, Edge, Modifier
from bot.rules.prompts import Check
from bot.rules.rulebook.schema.hazards import Hazard
from bot.rules.state import Member
from bot.rules.survival.challenges import hazard_challenge
from bot.rules.survival.harm import unprotected

USUAL_DC = 10  # the DC at which a roll under Con has no penalty
USUAL_SAVE_DC = 15  # the DC at which a save against the member's own number has none
# The rolls whose DC is the terrain's, in a rule set with `terrain_dcs`. They have no modifier for it.
BY_TERRAIN = ("hunt", "gather", "water", "navigation")
ON_A_SHEET = ("con", "wis", "save", "survival", "animal", "perception")
PASSIVE_FACE = 10  # what stands for the die in a passive check
PASSIVE_EDGE = {"advantage": 5, "disadvantage": -5, None: 0}


def check_for(ctx: Context, member: Member, challenge: Challenge, here: Surroundings | None = None) -> Check:
    """Return a member's check, with their numbers as they are now."""
    target = challenge.dc
    if challenge.judged == "under-con":
        target = member.con
    elif challenge.judged == "own-save":
        target = member.save_target or ctx.rules.edition.save_target or target
    modifiers = [each for each in _modifiers(ctx, member, challenge, here) if each.amount or each.edge]
    return Check(member=member.id, challenge=challenge, modifiers=modifiers, target=target)


def perception_challenge(dc: int) -> Challenge:
    return Challenge(Cause("perception"), "perception", dc, Consequences())


def passive_perception(ctx: Context, member: Member) -> int:
    """Return the DC that a member meets without a roll, with all that would bear on one."""
    challenge = perception_challenge(0)
    found = _modifiers(ctx, member, challenge, None, passive=True)
    edge = Check(challenge=challenge, modifiers=found, target=0).net_edge
    return PASSIVE_FACE + sum(modifier.amount for modifier in found) + PASSIVE_EDGE[edge]


def _modifiers(
    ctx: Context, member: Member, challenge: Challenge, here: Surroundings | None, *, passive: bool = False
) -> list[Modifier]:
    """Gather everything that bears on a roll. What helps is positive."""
    rules, journey, threat = ctx.rules, ctx.journey, challenge.cause.threat
    found = [_own_modifier(ctx, member, challenge)]
    if challenge.roll not in ("con", "save", "perception"):
        here = here or surroundings(ctx)
        if not (rules.rule_set.terrain_dcs and threat in BY_TERRAIN):
            found.append(Modifier("terrain", here.survival))
        if challenge.stakes.off_course is not None:
            found.append(Modifier("named", here.wind.navigation, here.wind.name))
        found += [Modifier("named", e.survival, e.cause.name.lower()) for e in journey.effects]
    if ctx.living.aided or journey.castings:
        found += roll_modifiers(ctx, member, challenge)
    if guard := rules.guards(member.tags).eases.get(threat):
        found.append(Modifier("named", rules.tables.protection.bonus, guard))
    if strain := ctx.harm.roll_modifier(member, challenge.roll == "save"):
        found.append(strain)
    if rules.paces:
        found += _from_pace(ctx, challenge, passive)
    if ordeal := rules.ordeals.get(threat):
        for id in ordeal.rule.hindered_by:
            if id in member.tags:
                found.append(Modifier("named", 0, rules.tags[id].name, "disadvantage"))
    for id, until in member.body.conditions.items():
        if until > journey.now:
            found.append(Modifier("named", rules.conditions[id].modifier, rules.conditions[id].name))
    return found


def _from_pace(ctx: Context, challenge: Challenge, passive: bool) -> list[Modifier]:
    if not (on_the_move(ctx) and (how := going(ctx))):
        return []
    edges: dict[str, Edge] = dict.fromkeys(how.pace.advantage, "advantage")
    edges.update(dict.fromkeys(how.pace.disadvantage, "disadvantage"))
    amount = how.pace.passive_perception if passive else 0
    return [Modifier("named", amount, f"{how.name} pace", edges.get(challenge.roll))]


def _own_modifier(ctx: Context, member: Member, challenge: Challenge) -> Modifier:
    if challenge.judged == "under-con":
        return Modifier("difficulty", USUAL_DC - challenge.dc)
    if challenge.judged == "own-save":
        of_ordeal = challenge.cause.threat in ctx.rules.ordeals
        return Modifier("earlier-checks" if of_ordeal else "difficulty", USUAL_SAVE_DC - challenge.dc)
    match challenge.roll:
        case "con":
            return Modifier("con", ability_modifier(member.con))
        case "save":
            return Modifier("save", _save_bonus(ctx, member))
        case "survival":
            return Modifier("survival", survival_bonus(member))
        case "hunt" if member.animal is not None:
            return Modifier("animal", member.animal)
        case "perception" if member.perception is not None:
            return Modifier("perception", member.perception)
        case _:
            return Modifier("wis", ability_modifier(member.wis))


def _save_bonus(ctx: Context, member: Member) -> int:
    if member.save is not None:
        return member.save
    levels = ctx.rules.edition.levels_per_save
    return ability_modifier(member.con) + (member.level // levels if levels else 0)


def survival_bonus(member: Member) -> int:
    return ability_modifier(member.wis) if member.survival is None else member.survival


def navigator(ctx: Context) -> Member | None:
    """Return whoever steers: the GM's choice while they are able, or else the best at Survival."""
    people, chosen = people_on_their_feet(ctx), ctx.settings.navigator
    return max(people, key=lambda member: (member.id == chosen, survival_bonus(member)), default=None)


def ask(ctx: Context, member: Member, challenge: Challenge, here: Surroundings | None = None) -> None:
    """Make a check fall due. The clock waits until it is rolled."""
    ctx.ask(check_for(ctx, member, challenge, here))
    end_quiet_days(ctx)


def ask_for_hazard(ctx: Context, hazard: Hazard) -> None:
    members = ctx.marchers.able  # the collapsed are in their companions' care
    if hazard.who is None or not members:
        return
    if hazard.who == "navigator":
        members = [steering] if (steering := navigator(ctx)) else []
    elif hazard.who == "one":
        members = [members[ctx.faces(0, "victim", 1, len(members))[0] - 1]]
    challenge, here = hazard_challenge(ctx.rules, hazard), surroundings(ctx)
    with ctx.rolling():
        for member in unprotected(ctx, members, challenge.cause):
            ask(ctx, member, challenge, here)


def end_quiet_days(ctx: Context) -> None:
    """Have an order that runs until something happens end with this period."""
    task = ctx.journey.task
    if task and task.until == "event":
        task.until, task.left = None, ctx.journey.period_left


def without_own_bonus(check: Check) -> list[Modifier]:
    """Return the modifiers that a character sheet knows nothing of, which are added to its total."""
    return [modifier for modifier in check.modifiers if modifier.source not in ON_A_SHEET]


def roll(ctx: Context, member: Member, check: Check, by: Roller, face: int | None = None) -> Rolled:
    """Roll a check, or take the face of a physical die or a total."""
    challenge, modifiers, edge = check.challenge, check.modifiers, check.net_edge
    under = challenge.judged == "under-con"
    if check.bonus:
        modifiers = [*modifiers, Modifier("gm", check.bonus)]
    if under:  # what helps lowers the total
        modifiers = [modifier._replace(amount=-modifier.amount) for modifier in modifiers]
    faces = [face] if face is not None else ctx.faces(member.id, challenge.cause.threat, 2 if edge else 1, 20)
    kept = faces[0]
    if edge:
        keeps_higher = edge == ("disadvantage" if under else "advantage")
        kept = max(faces) if keeps_higher else min(faces)
    rolled = Rolled(member.id, member.name, challenge, faces, kept, modifiers, check.target, False, by)
    rolled.passed = rolled.total <= check.target if under else rolled.total >= check.target
    # A total does not tell what the die showed.
    if challenge.roll == "save" and by != "total":
        edition = ctx.rules.edition
        if kept == 1 and edition.natural_1_fails:
            rolled.passed = False
        elif kept == 20 and edition.natural_20_passes:
            rolled.passed = True
    ctx.spend(5)
    return rolled
