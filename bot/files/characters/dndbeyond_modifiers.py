"""Which of the modifiers in a D&D Beyond file are in force. The file lists dormant ones too."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.files.node import Node


@dataclass(frozen=True, slots=True)
class SheetModifier:
    """One effect of a race, class, background, feat or item, such as a `bonus` to `wisdom-score`."""

    type: str
    subtype: str
    value: int
    stat: int | None
    """The ability that it concerns, or whose modifier it adds."""
    restriction: str
    """When it applies, in prose. Empty for always."""
    class_level: int | None
    """The character's level in the class that grants it, if a class does."""
    scales: tuple[int | None, ...]
    """The ids of what else it adds, such as the proficiency bonus."""
    dice: str
    """What is rolled for it, such as 1d4. Empty for a fixed value."""


def modifiers_in_force(character: Node) -> list[SheetModifier]:
    """Return the lasting modifiers. `isGranted` only tells fixed from chosen ones, so both kinds count."""
    return [*_from_origin(character), *_from_classes(character), *_from_items(character)]


def _from_origin(character: Node) -> Iterator[SheetModifier]:
    # A 2024 background raises ability scores in place of an older race, whose increases stay in the file.
    background_feats = character["background.definition.grantedFeats"]
    replaced = any("Ability Score" in feat["name"].text for feat in background_feats)
    for source in ("race", "background", "feat"):
        for entry in character["modifiers"][source]:
            if not (replaced and source == "race" and entry["subType"].text.endswith("-score")):
                yield _read(entry)


def _from_classes(character: Node) -> Iterator[SheetModifier]:
    features = {
        feature["definition.id"].whole: (taken, feature["definition.requiredLevel"].whole or 0)
        for taken in character["classes"]
        for feature in taken["classFeatures"]
    }
    replaced = set()
    if character["preferences.enableOptionalClassFeatures"]:
        replaced = {
            option["affectedClassFeatureId"].whole for option in character["optionalClassFeatures"]
        } - {None}
    for entry in character["modifiers.class"]:
        taken, required_level = features.get(entry["componentId"].whole, (Node(), 0))
        level = taken["level"].whole
        # Only a character's first class gives its saving throws.
        forfeited = entry["availableToMulticlass"].raw is False and taken["isStartingClass"].raw is False
        if required_level <= (level or 0) and not forfeited and entry["componentId"].whole not in replaced:
            yield _read(entry, level)


def _from_items(character: Node) -> Iterator[SheetModifier]:
    worn = [item for item in character["inventory"] if _is_worn(item)]
    at_hand = {item["definition.id"].whole for item in worn}
    attuned = {
        item["definition.id"].whole for item in worn if item["isAttuned"] or not item["definition.canAttune"]
    }
    for entry in character["modifiers.item"]:
        if entry["componentId"].whole in (at_hand if entry["requiresAttunement"].raw is False else attuned):
            yield _read(entry)


def _is_worn(item: Node) -> bool:
    """Tell whether an item works on its owner. A potion's healing is listed as a bonus, and never does."""
    worn = item["equipped"] or item["definition.canEquip"].raw is False
    return bool(worn and not item["definition.isConsumable"])


def _read(entry: Node, class_level: int | None = None) -> SheetModifier:
    dice = entry["dice"] or entry["die"]
    return SheetModifier(
        type=entry["type"].text,
        subtype=entry["subType"].text,
        value=entry["value"].whole or entry["fixedValue"].whole or 0,
        stat=entry["statId"].whole,
        restriction=entry["restriction"].text,
        class_level=class_level,
        scales=tuple(each.whole for each in entry["bonusTypes"].items),
        dice=(dice["diceString"].text or "dice") if dice["diceCount"] or dice["diceString"] else "",
    )
