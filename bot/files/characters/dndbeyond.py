"""D&D Beyond characters. The file holds the ingredients of each number, and never the total."""

import math
import re
from dataclasses import replace
from functools import cache, partial

from bot.files.characters.dndbeyond_custom import SAVE, SKILL, UNKNOWN, Custom, customised
from bot.files.characters.dndbeyond_modifiers import SheetModifier, modifiers_in_force
from bot.files.characters.measures import ARMOUR_SLOWS_BY, proficiency_bonus
from bot.files.characters.settle import Uncounted, Unsettled, need, settle
from bot.files.characters.sheet import Sheet
from bot.files.characters.talents import NO_ARMOUR, Talents, defence, names
from bot.files.node import Node
from bot.rules.dice import ability_modifier

# D&D Beyond's own ids.
_ABILITIES = {1: "strength", 2: "dexterity", 3: "constitution", 4: "intelligence", 5: "wisdom", 6: "charisma"}
_STR, _CON, _WIS = 1, 3, 5
_SKILLS = {"perception": 14, "survival": 15}
_WALKING = 1
_HEAVY_ARMOUR = 3
_ARMOUR = {2: "medium", _HEAVY_ARMOUR: "heavy"}
_SIZES = {2: "tiny", 3: "small", 4: "medium", 5: "large", 6: "huge", 7: "gargantuan"}
_FIXED_HIT_POINTS = 1
_VARIANT_ENCUMBRANCE = 3
_ADDS_PROFICIENCY, _ADDS_ATTUNED_ITEMS = 1, 2

_USUAL_MAXIMUM = 20
_STATED_MAXIMUM = re.compile(r"maximum (?:of|is now) (\d\d)", re.IGNORECASE)


def is_dndbeyond(character: Node) -> bool:
    """Tell whether this is a D&D Beyond character."""
    return bool(character["stats"]) and "baseHitPoints" in character.fields


def read_dndbeyond(character: Node) -> Sheet:
    """Work out a character's numbers as the site does."""
    totals = _Totals(character)
    if character["conditions"]:
        totals.uncounted.add("conditions", "passing")
    sheet = settle(
        character["name"].text,
        character["race.fullName"].text or character["race.baseName"].text,
        totals.uncounted,
        size=totals.size,
        level=totals.level,
        con=partial(totals.score, _CON),
        wis=partial(totals.score, _WIS),
        max_hp=totals.max_hp,
        hp=totals.hp,
        speed=totals.speed,
        save=totals.save,
        survival=partial(totals.skill, "survival"),
        perception=partial(totals.skill, "perception"),
    )
    return replace(sheet, talents=_talents(character, totals.modifiers))


def _talents(character: Node, modifiers: list[SheetModifier]) -> Talents:
    defences = [
        defence(modifier.subtype, immune=modifier.type == "immunity")
        for modifier in modifiers
        if modifier.type in ("resistance", "immunity") and not modifier.restriction
    ]
    features = {
        feature["definition.id"].whole: feature["definition.name"].text
        for taken in character["classes"]
        for feature in taken["classFeatures"]
    }
    # A feature's choice, such as a Natural Explorer's terrain, is listed apart from it.
    chosen = [
        f"{features[id]} ({option['definition.name'].text})"
        for option in character["options.class"]
        if (id := option["componentId"].whole) in features
    ]
    background = [character["background.definition"][key].text for key in ("name", "featureName")]
    lists = [character["spells"][source] for source in ("race", "class", "background", "feat")]
    lists += [taken["spells"] for taken in character["classSpells"]]
    worn = (item["definition.armorTypeId"].whole for item in character["inventory"] if item["equipped"])
    return Talents(
        names([*defences, *background, *chosen]),
        names(spell["definition.name"].text for spells in lists for spell in spells),
        next((_ARMOUR[id] for id in worn if id in _ARMOUR), NO_ARMOUR),
    )


class _Totals:
    """The numbers that one character's sheet would show."""

    def __init__(self, character: Node) -> None:
        self.character = character
        self.modifiers = modifiers_in_force(character)
        self.uncounted = Uncounted()

    def size(self) -> str:
        race = self.character["race"]
        chosen = {m.subtype for m in self.modifiers if m.type == "size"}
        if sizes := [size for size in _SIZES.values() if size in chosen]:
            return sizes[-1]
        if race["baseName"].text == "Verdan" and self.level() >= 5:
            return "medium"  # the site knows of this growth, and the file does not
        if (size_id := race["sizeId"].whole) is None:
            return race["size"].text.lower()
        if size_id not in _SIZES:
            raise Unsettled("the race has a choice of sizes, and the file does not say which")
        return _SIZES[size_id]

    def level(self) -> int:
        return need(sum(taken["level"].whole or 0 for taken in self.character["classes"]) or None, "a class")

    def score(self, ability: int) -> int:
        if override := self._stat("overrideStats", ability):
            return override
        name = _ABILITIES[ability]
        base = need(self._stat("stats", ability), f"a {name.title()} score")
        # A restriction on an increase limits the choice or the maximum, and not when it applies.
        increases = self._find("bonus", f"{name}-score", when="")
        raises = self._find("bonus", "ability-score-maximum")
        stated = [int(found[1]) for m in increases if (found := _STATED_MAXIMUM.search(m.restriction))]
        maximum = max([base, _USUAL_MAXIMUM + sum(m.value for m in raises if m.stat == ability), *stated])
        score = min(base + sum(m.value for m in increases), maximum) + (
            self._stat("bonusStats", ability) or 0
        )
        return max([score, *(m.value for m in self._find("set", f"{name}-score", when=""))])

    def max_hp(self) -> int:
        if override := self.character["overrideHitPoints"].whole:
            return override
        level = self.level()
        per_level = sum(
            m.value * (m.class_level or level) for m in self._find("bonus", "hit-points-per-level")
        )
        # Extra healing is listed as a bonus to hit points too, in dice.
        bonuses = [m for m in self._find("bonus", "hit-points") if not m.dice]
        flat = (self.character["bonusHitPoints"].whole or 0) + self._sum(bonuses)
        return self._hit_dice() + ability_modifier(self.score(_CON)) * level + per_level + flat

    def _hit_dice(self) -> int:
        """Return what the hit dice gave. With fixed hit points, the site ignores the saved figure."""
        if self.character["preferences.hitPointType"].whole != _FIXED_HIT_POINTS:
            return need(self.character["baseHitPoints"].whole, "base hit points")
        total = 0
        for taken in self.character["classes"]:
            die = need(taken["definition.hitDice"].whole, "a class's hit die")
            fixed = die // 2 + 1
            total += (taken["level"].whole or 0) * fixed + (die - fixed if taken["isStartingClass"] else 0)
        return total

    def hp(self) -> int:
        return self.max_hp() - (self.character["removedHitPoints"].whole or 0)

    def speed(self) -> int:
        for custom in self.character["customSpeeds"]:
            if custom["movementId"].whole == _WALKING and (feet := custom["distance"].whole):
                return feet
        settings = self._find("set", "speed", "speed-walking", when="already higher")
        if fixed := [m.value for m in settings if not m.restriction]:
            return max(fixed)
        racial = need(self.character["race.weightSpeeds.normal.walk"].whole, "a walking speed")
        innate = self._find("set", "innate-speed-walking", when="already higher")
        gear = [item["definition"] for item in self.character["inventory"] if item["equipped"]]
        armour = [piece for piece in gear if piece["armorTypeId"]]
        heavy = any(piece["armorTypeId"].whole == _HEAVY_ARMOUR for piece in armour)
        # A barbarian's Fast Movement names its condition only in prose.
        bonuses = self._find("bonus", "speed", "speed-walking", when=None if heavy else "heavy armor")
        if not armour:
            bonuses += self._find("bonus", "unarmored-movement", when="")
        speed = max([racial, *(m.value for m in innate)]) + self._sum(bonuses) - self._armour_penalty(armour)
        return max([speed, *(m.value for m in settings)])

    def _armour_penalty(self, armour: list[Node]) -> int:
        needed = max((piece["strengthRequirement"].whole or 0 for piece in armour), default=0)
        by_weight = self.character["preferences.encumbranceType"].whole == _VARIANT_ENCUMBRANCE
        exempt = by_weight or self._find("ignore", "heavy-armor-speed-reduction", when="")
        return ARMOUR_SLOWS_BY if needed and not exempt and self.score(_STR) < needed else 0

    def save(self) -> int:
        custom = customised(self.character, SAVE, _CON)
        # An aura that adds an ability's modifier to saves adds at least 1.
        return self._roll_bonus(custom, _CON, ("constitution-saving-throws", "saving-throws"), least=1)

    def skill(self, name: str) -> int:
        if any(skill["name"].text.lower() == name for skill in self.character["customProficiencies"]):
            raise Unsettled("the character has a custom skill of the same name")
        custom = customised(self.character, SKILL, _SKILLS[name])
        ability = custom.ability or _WIS
        if ability not in _ABILITIES:
            raise Unsettled(UNKNOWN)
        checks = (name, f"{_ABILITIES[ability]}-ability-checks", "ability-checks")
        return self._roll_bonus(custom, ability, checks, least=0)

    def _roll_bonus(self, custom: Custom, ability: int, subtypes: tuple[str, ...], least: int) -> int:
        if custom.override is not None:
            return custom.override
        full = proficiency_bonus(self.level())
        if custom.share is None:
            gains = {
                "half-proficiency": full // 2,
                "half-proficiency-round-up": math.ceil(full / 2),
                "proficiency": full,
                "expertise": 2 * full,
            }
            proficiency = max(
                (gain for kind, gain in gains.items() if self._find(kind, *subtypes)), default=0
            )
        else:
            proficiency = int(custom.share * full)
        bonus = custom.bonus + self._sum(self._find("bonus", *subtypes), least)
        return ability_modifier(self.score(ability)) + proficiency + bonus

    def _sum(self, bonuses: list[SheetModifier], least: int = 0) -> int:
        """Add up bonuses. `least` is the minimum for one that adds an ability's modifier."""
        score, level = cache(self.score), cache(self.level)
        attuned = sum(bool(item["isAttuned"]) for item in self.character["inventory"])
        total = 0
        for bonus in bonuses:
            if bonus.dice:
                self.uncounted.add(_described(bonus), "rolled each time")
                continue
            total += bonus.value
            if bonus.stat is not None and bonus.stat in _ABILITIES:
                total += max(ability_modifier(score(bonus.stat)), least)
            if _ADDS_PROFICIENCY in bonus.scales:
                total += proficiency_bonus(level())
            if _ADDS_ATTUNED_ITEMS in bonus.scales:
                total += attuned
        return total

    def _find(self, kind: str, *subtypes: str, when: str | None = None) -> list[SheetModifier]:
        """Return the matching modifiers that always apply, or whose restriction has the words `when`."""
        found = []
        for m in self.modifiers:
            if m.type == kind and m.subtype in subtypes:
                if not m.restriction or (when is not None and when in m.restriction.lower()):
                    found.append(m)
                else:
                    self.uncounted.add(_described(m), m.restriction)
        return found

    def _stat(self, table: str, ability: int) -> int | None:
        return next((row["value"].whole for row in self.character[table] if row["id"].whole == ability), None)


def _described(modifier: SheetModifier) -> str:
    subject = modifier.subtype.replace("-", " ")
    if modifier.type == "bonus":
        return f"{modifier.dice or (f'{modifier.value:+}' if modifier.value else 'a bonus')} to {subject}"
    return f"{modifier.type.replace('-', ' ')}: {subject}"
