"""What a change of rule set must satisfy, and what it does to the members."""

from dataclasses import replace

from bot.rules.context import Context
from bot.rules.context.harm_models import harm_model
from bot.rules.events.members import HarmConverted
from bot.rules.orders.stats import unknown_race
from bot.rules.refusal import Refusal
from bot.rules.rulebook import Rulebook, rulebook
from bot.rules.rulebook.schema import Tables
from bot.rules.state import PartySettings, copy_of


class HarmWouldChange(Refusal):
    """A change of rule set would convert harm, which cannot be taken back, and so must be confirmed."""

    def __init__(self, rule_set: str, conversions: list[HarmConverted]) -> None:
        super().__init__(f"The {rule_set} rules count harm in another way, so nothing has changed yet.")
        self.rule_set, self.conversions = rule_set, conversions


def require_sane_mix(tables: Tables, settings: PartySettings) -> None:
    """Refuse a topic whose rule deals a kind of harm that the party's own rule set does not count."""
    counts_exhaustion = tables.rule_sets[settings.rule_set].exhaustion is not None
    for topic, id in settings.topics.items():
        other = tables.rule_sets[id]
        rules = [rule for rule in other.ordeals.values() if rule.topic == topic]
        if counts_exhaustion:
            clashes = any(rule.subdual for rule in rules) or (topic == "drowning" and other.current_subdual)
            harm = "harm other than hit points and exhaustion"
        else:
            clashes, harm = any(rule.exhaustion for rule in rules), "levels of exhaustion"
        if clashes:
            raise Refusal(
                f"The {id} rule for {topic} deals {harm}, which {settings.rule_set} does not count. "
                f"Choose another set for {topic}, or {id} for all the rules."
            )


def edition_under(tables: Tables, settings: PartySettings, *, chosen: bool) -> str:
    """Return the edition that the rule set implies, if it does, and refuse another that was `chosen`."""
    implied = tables.rule_sets[settings.rule_set].edition
    if implied and chosen and settings.edition != implied:
        raise Refusal(
            f"The {settings.rule_set} rules are played with the edition {implied}, not {settings.edition}. "
            "Choose another rule set with it."
        )
    return implied or settings.edition


def require_no_harm_to_convert(ctx: Context, settings: PartySettings) -> None:
    model = harm_model(rulebook(settings))
    if type(model) is not type(ctx.harm):
        members = copy_of(replace(ctx.journey, before_hazard=None, route=None)).members
        if found := [event for m in members if not m.body.dead and (event := model.adopt(m))]:
            raise HarmWouldChange(settings.rule_set, found)


def refit_races(ctx: Context, old: Rulebook) -> None:
    """Give members what a change of the rules does to their race. A speed or size of their own stays."""
    new = ctx.rules
    if new is old:
        return
    for member in ctx.journey.members_and_departed:
        was, now = old.race(member.race) or unknown_race(member), new.race(member.race)
        if now is None:
            continue
        if was.traits != now.traits:
            lost, gained = {*was.traits} - {*now.traits}, {*now.traits} - {*was.traits}
            member.tags = tuple(sorted({*member.tags} - lost | gained))
        if member.speed == old.speed_of(was):
            member.speed = new.speed_of(now)
        if member.size == was.size:
            member.size = now.size
