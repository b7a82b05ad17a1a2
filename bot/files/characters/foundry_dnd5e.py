"""Actors of Foundry's dnd5e system, which saves what was entered and derives the rest when it loads."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.files.characters.foundry import (
    class_levels,
    identifier_of,
    items_of,
    race_of,
    refuse_transformed,
    size_of,
    slug,
    system_of,
)
from bot.files.characters.foundry_effects import Effects, amount
from bot.files.characters.foundry_paths import ABILITIES, field_at
from bot.files.characters.measures import ARMOUR_SLOWS_BY, feet_from_metres, proficiency_bonus
from bot.files.characters.settle import Uncounted, Unsettled, need, settle
from bot.files.characters.sheet import STATS, Sheet
from bot.files.characters.talents import NO_ARMOUR, Talents, defence, names
from bot.files.node import Node
from bot.rules.dice import ability_modifier

_BODY_ARMOUR = {"light", "medium", "heavy"}


def is_dnd5e(actor: Node) -> bool:
    """Tell whether this is a dnd5e actor."""
    system = system_of(actor)
    # Other games have a Con score too, but a file from before Foundry 10 may not name its game.
    record = actor["_stats.systemId"].text or actor["flags.exportSource.system"].text or "dnd5e"
    creature = actor["type"].raw != "vehicle"
    return record == "dnd5e" and creature and bool(system["abilities.con"] and system["attributes.hp"])


def read_dnd5e(actor: Node) -> Sheet:
    """Work out an actor's numbers as Foundry does."""
    if actor["flags.dnd5e.isPolymorphed"]:
        refuse_transformed()
    totals = _ActorTotals(actor)
    if totals.system["attributes.exhaustion"].whole:
        totals.uncounted.add("Exhaustion", "passing")
    talents = totals.talents()
    sheet = settle(
        actor["name"].text,
        race_of(actor),
        totals.uncounted,
        size=lambda: size_of(totals.effects.choice("traits.size", totals.system["traits.size"].text)),
        level=totals.level,
        con=partial(totals.score, "con"),
        wis=partial(totals.score, "wis"),
        max_hp=totals.max_hp,
        hp=lambda: need(totals.system["attributes.hp.value"].whole, "it"),
        speed=totals.speed,
        save=totals.save,
        survival=partial(totals.skill, "sur"),
        perception=partial(totals.skill, "prc"),
    )
    return replace(sheet, talents=talents)


class _ActorTotals:
    """The numbers that one actor's sheet would show."""

    def __init__(self, actor: Node) -> None:
        self.actor = actor
        self.system = system_of(actor)
        self.uncounted = Uncounted()
        self.effects = Effects(actor, self.uncounted)
        # What a formula may refer to. Leaving a value out unsettles only the formulas that use it.
        self.references = dict(_class_references(actor))
        with suppress(Unsettled):
            self.references["details.level"] = self.level()
        with suppress(Unsettled):
            self.references["prof"] = self.references["attributes.prof"] = self.proficiency()
        for ability in ABILITIES:
            with suppress(Unsettled):
                score = self.score(ability)
                self.references[f"abilities.{ability}.value"] = score
                self.references[f"abilities.{ability}.mod"] = ability_modifier(score)

    def level(self) -> int:
        entered = self.system["details.level"].whole or self.system["details.level.value"].whole
        return need(class_levels(self.actor) or entered or None, "a class")

    def proficiency(self) -> float:
        challenge = self.system["details.cr"].number
        level = self.level() if challenge is None else max(challenge, class_levels(self.actor))
        return self._changed("attributes.prof", proficiency_bonus(level))

    def score(self, ability: str) -> float:
        path = f"abilities.{ability}.value"
        return self._changed(path, need(self.system[path].whole, f"a {ability[:3].title()} score"))

    def max_hp(self) -> float:
        maximum = self.system["attributes.hp.max"].number
        if maximum is None:
            con = ability_modifier(self.score("con"))
            rolls = (roll for taken in items_of(self.actor, "class") for roll in _hit_point_rolls(taken))
            maximum = need(sum(max(roll + con, 1) for roll in rolls) or None, "a class")
            maximum += self._total("attributes.hp.bonuses.level") * self.level()
            maximum += self._total("attributes.hp.bonuses.overall")
        return self._changed("attributes.hp.max", maximum)

    def speed(self) -> float:
        race = next(map(system_of, items_of(self.actor, "race")), Node())
        own = field_at(self.system, "attributes.movement.walk")
        # A blank speed on the actor means that of its race.
        walk = field_at(race, "movement.walk") if own.raw in (None, "") else own
        if walk.raw in (None, ""):
            # The oldest files hold prose, such as "30 ft".
            prose = re.match(r"(\d+) ?(ft|feet|$)", self.system["attributes.speed.value"].text)
            walk = Node(need(prose, "a walking speed")[1])
        speed = self._changed("attributes.movement.walk", amount(walk, self.references))
        speed += self._total("attributes.movement.bonus")
        units = self.system["attributes.movement.units"].text or race["movement.units"].text or "ft"
        if units not in {"ft", "m"}:
            raise Unsettled("it is in neither feet nor metres")
        feet = feet_from_metres(speed) if units == "m" else speed
        multiplier = self.system["attributes.movement.multiplier"].number
        return (feet - self._armour_penalty()) * self._changed(
            "attributes.movement.multiplier", 1 if multiplier is None else multiplier
        )

    def talents(self) -> Talents:
        defences = [
            defence(damage, immune=key == "di")
            for key in ("dr", "di")
            for path in [f"traits.{key}.value"]
            for damage in (*self.system[path].texts, *self.effects.added_words(path))
            if not damage.startswith("-")  # which takes one away
        ]
        features = [
            item["name"].text for kind in ("background", "feat") for item in items_of(self.actor, kind)
        ]
        if "Natural Explorer" in features:
            self.uncounted.add("Natural Explorer", "its terrain is not in its name")
        return Talents(
            names([*defences, *features]),
            names(item["name"].text for item in items_of(self.actor, "spell")),
            next(map(_armour_type, self._body_armour()), NO_ARMOUR),
        )

    def _body_armour(self) -> list[Node]:
        gear = map(system_of, items_of(self.actor, "equipment"))
        return [piece for piece in gear if piece["equipped"] and _armour_type(piece) in _BODY_ARMOUR]

    def _armour_penalty(self) -> int:
        needed = max((gear["strength"].whole or 0 for gear in self._body_armour()), default=0)
        if not needed or self.score("str") >= needed or self.effects.flag("ignoreArmorSpeedReduction"):
            return 0
        if (Node(self.actor["_stats.systemVersion"].text.partition(".")[0]).whole or 0) >= 6:
            return ARMOUR_SLOWS_BY
        # Earlier versions left it to the player, who may have taken it off already or be exempt.
        raise Unsettled(f"armour that needs Str {needed} may take {ARMOUR_SLOWS_BY} ft off it")

    def save(self) -> float:
        self.effects.require_unchanged("abilities.con.mod", "abilities.con.save", "abilities.con.save.value")
        shares = [self._total("abilities.con.proficient"), self._total("rolls.ability.save.proficiency")]
        if self.effects.flag("diamondSoul"):
            shares.append(1)
        return self._roll_bonus(
            "con", max(shares), "abilities.con.bonuses.save", "bonuses.abilities.save", "save", "d20"
        )

    def skill(self, code: str) -> float:
        skill = f"skills.{code}"
        ability = self.effects.choice(f"{skill}.ability", self.system[f"{skill}.ability"].text) or "wis"
        self.effects.require_unchanged(f"abilities.{ability}.mod", f"{skill}.mod", f"{skill}.total")
        paths = (f"{skill}.value", "rolls.ability.check.proficiency", "rolls.ability.skill.proficiency")
        share = max(map(self._total, paths))
        if share < 1 and ability in {"str", "dex", "con"} and self.effects.flag("remarkableAthlete"):
            raise Unsettled("Remarkable Athlete adds to it only under the 2014 rules")
        if self.effects.flag("jackOfAllTrades"):
            share = max(share, 0.5)
        return self._roll_bonus(
            ability,
            share,
            f"{skill}.bonuses.check",
            f"abilities.{ability}.bonuses.check",
            "bonuses.abilities.check",
            "bonuses.abilities.skill",
            "check",
            "d20",
        )

    def _roll_bonus(self, ability: str, share: float, *bonuses: str) -> float:
        proficiency = int(share * self.proficiency()) if share else 0
        return ability_modifier(self.score(ability)) + proficiency + sum(map(self._total, bonuses))

    def _total(self, path: str) -> float:
        return self._changed(path, amount(field_at(self.system, path), self.references))

    def _changed(self, path: str, value: float) -> float:
        return self.effects.apply(path, value, self.references)


def _armour_type(gear: Node) -> str:
    return gear["type.value"].text or gear["armor.type"].text


def _advancements(taken: Node, kind: str) -> list[Node]:
    return [step for step in system_of(taken)["advancement"] if step["type"].text == kind]


def _levels(taken: Node) -> range:
    return range(1, min(system_of(taken)["levels"].whole or 0, STATS["level"].bound.most) + 1)


def _hit_point_rolls(taken: Node) -> Iterator[int]:
    """Yield the hit points that each level of a class gave, before Con."""
    system = system_of(taken)
    die = Node((system["hd.denomination"].text or system["hitDice"].text).removeprefix("d")).whole
    choices = next((step["value"] for step in _advancements(taken, "HitPoints")), Node())
    for level in _levels(taken):
        choice = choices[str(level)]
        if die and choice.text in {"max", "avg"}:
            yield die if choice.text == "max" else die // 2 + 1
        else:
            yield need(choice.whole, f"hit points for {taken['name'].text[:30]} level {level}")


def _class_references(actor: Node) -> Iterator[tuple[str, float]]:
    """Yield each class's level and its scale values, such as a monk's extra speed."""
    for taken in items_of(actor, "class"):
        identifier = identifier_of(taken)
        levels = _levels(taken)
        yield f"classes.{identifier}.levels", len(levels)
        for scale in _advancements(taken, "ScaleValue"):
            name = scale["configuration.identifier"].text or slug(scale["title"].text)
            steps = scale["configuration.scale"]
            reached = [level for key in steps.fields if (level := Node(key).whole or 0) in levels]
            if reached and (value := steps[f"{max(reached)}.value"].number) is not None:
                yield f"scale.{identifier}.{name}", value
                yield f"scale.{identifier}.{name}.value", value
