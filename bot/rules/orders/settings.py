"""How a party plays, and who its GMs are. Undo leaves both alone."""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from bot.rules.bounds import MOST_GMS
from bot.rules.context import Context
from bot.rules.context.names import exactly, named
from bot.rules.context.vehicles import own_vessels, vessel_of
from bot.rules.engine import Order
from bot.rules.events.journey import Occurred
from bot.rules.events.settings import Renamed, SettingsChanged
from bot.rules.orders import rule_sets
from bot.rules.orders.travel import require_free_clock
from bot.rules.refusal import Refusal
from bot.rules.rulebook import TOPICS
from bot.rules.rulebook.schema import Tables
from bot.rules.state import PartySettings, Topic
from bot.rules.state.setting import RowId, Setting, Speed
from bot.rules.state.settings import declared
from bot.rules.travel.climate import fit_to_the_way
from bot.rules.travel.legs import terrain_entered
from bot.rules.travel.routes import read_ground
from bot.rules.words import find_id, tidy_name


def in_force(ctx: Context) -> PartySettings:
    """Return the settings with the tables' values for any that are left to them, and no house rules."""
    settings = ctx.settings
    mph = settings.vessel_mph or ctx.rules.tables.vessels[settings.vessel].mph
    return replace(settings, round=ctx.rules.round, period=ctx.period, vessel_mph=mph, house="")


@cache
def changeable() -> dict[str, Setting]:
    """Return the declared settings, and one for the rule set of each topic."""
    return declared() | {
        topic: RowId("Rules", topic.capitalize(), f"A rule set for {topic} alone", "rule_sets", option=topic)
        for topic in TOPICS
    }


def value_of(settings: PartySettings, key: str) -> Any:
    return settings.topics.get(key, settings.rule_set) if key in TOPICS else getattr(settings, key)


@dataclass(frozen=True)
class Configure(Order):
    """Change settings. `changes` holds fields of `PartySettings`, with a speed in the party's units."""

    label, undo_kind = "change the settings", "aside"
    changes: dict[str, Any] = field(default_factory=dict)
    topics: dict[Topic, str] = field(default_factory=dict)
    name: str | None = None
    navigator: str | None = None
    confirmed: bool = False  # that a change of rule set may convert the members' harm

    @classmethod
    def of(cls, ctx: Context, key: str, value: Any) -> "Configure":
        """Return the order that gives one of the `changeable` settings a value, as it is stored."""
        if key in TOPICS:
            return cls(topics={key: value})
        if key == "navigator" and value is not None:
            return cls(navigator=ctx.journey.member(value).name)
        if isinstance(changeable()[key], Speed):
            value = round(ctx.settings.units.pace.convert(value), 6)
        return cls({key: value})

    def apply(self, ctx: Context) -> None:
        before, old_rules, settings = in_force(ctx), ctx.rules, self.settings_for(ctx)
        if not self.confirmed:
            rule_sets.require_no_harm_to_convert(ctx, settings)
        ctx.party.settings = settings
        rule_sets.refit_races(ctx, old_rules)
        if self.navigator is not None:
            _appoint_navigator(ctx, self.navigator)
        if self.name is not None:
            ctx.party.name = tidy_name(self.name)
            ctx.emit(Renamed(ctx.party.name))
        if (after := in_force(ctx)) != before or not ctx.events:
            ctx.emit(SettingsChanged(before, after))

    def settings_for(self, ctx: Context) -> PartySettings:
        old, tables = ctx.settings, ctx.rules.tables
        new = replace(old, **self.changes)
        if new.vessel != old.vessel and own_vessels(ctx):
            raise Refusal(
                f"The party goes by its own {vessel_of(ctx)}. Remove that first with /party vehicle."
            )
        if "vessel_mph" in self.changes:
            new.vessel_mph = new.units.pace.read(self.changes["vessel_mph"])
        new.edition = find_id(new.edition, tables.editions, "edition")
        topics = self.topics if "rule_set" in self.changes else old.topics | self.topics
        new.rule_set, new.topics = _rule_sets_meant(tables, new.rule_set, topics)
        rule_sets.require_sane_mix(tables, new)
        new.edition = rule_sets.edition_under(tables, new, chosen="edition" in self.changes)
        if any(getattr(new, key) != getattr(old, key) for key in ("rule_set", "topics", "edition", "round")):
            require_free_clock(ctx)
        return new


def _rule_sets_meant(tables: Tables, usual: str, topics: dict[Topic, str]) -> tuple[str, dict[Topic, str]]:
    """Return the party's rule set and the topics that follow another. One that every topic has is its own."""
    chosen = {topic: find_id(topics.get(topic, usual), tables.rule_sets, "rule set") for topic in TOPICS}
    alike = len(set(chosen.values())) == 1
    own = chosen[TOPICS[0]] if alike else find_id(usual, tables.rule_sets, "rule set")
    return own, {topic: id for topic, id in chosen.items() if id != own}


def _appoint_navigator(ctx: Context, who: str) -> None:
    ctx.settings.navigator = None
    if who.strip().casefold() not in ("none", "best") or exactly(ctx.living.members, who):
        member, *others = named(ctx.living.members, who)
        if others:
            raise Refusal("A party has one navigator. Name one member, or best.")
        if member.is_animal:
            raise Refusal("An animal cannot navigate.")
        ctx.settings.navigator = member.id
        ctx.emit_change(member, "navigator")


@dataclass(frozen=True)
class Appoint(Order):
    """Add or remove a GM. A server's manager may do so once every GM is among `departed`."""

    label, undo_kind, gm_only = "change its GMs", "aside", False
    user: int
    remove: bool = False
    departed: frozenset[int] | None = None  # None unless the caller manages the server

    def apply(self, ctx: Context) -> None:
        gms = ctx.party.gms
        if not ctx.by_gm:
            if self.departed is None or not self.departed.issuperset(gms):
                raise Refusal(
                    "Only a GM of this channel's party can change its GMs. "
                    "Someone with Manage Server can take over once every GM has left the server."
                )
            gms.clear()
        if self.remove:
            _remove_gm(ctx, self.user)
        else:
            _add_gm(ctx, self.user)

    def loses(self, ctx: Context) -> str:
        if self.remove and self.user == ctx.user:
            return "You would stop being a GM, and only another GM could make you one again."
        return ""


def _add_gm(ctx: Context, user: int) -> None:
    gms = ctx.party.gms
    if user in gms:
        raise Refusal("They are already a GM of this party.")
    if len(gms) == MOST_GMS:
        raise Refusal(f"A party can have at most {MOST_GMS} GMs.")
    gms.append(user)
    ctx.emit(Occurred("gm-added"))


def _remove_gm(ctx: Context, user: int) -> None:
    gms = ctx.party.gms
    if user not in gms:
        raise Refusal("They are not a GM of this party.")
    if len(gms) == 1:
        raise Refusal("A party needs a GM. Add another before you remove the last.")
    gms.remove(user)
    ctx.emit(Occurred("gm-removed"))


@dataclass(frozen=True)
class CreateParty(Order):
    """A new party's name, settings and first terrain."""

    label, undo_kind = "create the party", "aside"
    settings: Configure
    terrain: str | None = None

    def apply(self, ctx: Context) -> None:
        ctx.party.settings = self.settings.settings_for(ctx)
        if self.settings.name is not None:
            ctx.party.name = tidy_name(self.settings.name)
        if self.terrain:
            ctx.journey.ground = read_ground(self.terrain, ctx.rules)
        ctx.emit(terrain_entered(ctx, new=False))
        fit_to_the_way(ctx)
