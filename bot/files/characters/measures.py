"""The game's arithmetic that more than one format leaves to its reader."""

ARMOUR_SLOWS_BY = 10  # feet, for a wearer without the Strength that it needs


def proficiency_bonus(level: float) -> int:
    """Return the fifth edition's bonus for a level or a challenge rating: +2, then +3 at 5, +4 at 9…"""
    return 2 + int((max(level, 1) - 1) // 4)


def feet_from_metres(metres: float) -> float:
    """Convert as the translated rulebooks do, where a 5-foot square is 1.5 m, so that 9 m is 30 ft."""
    return round(metres * 5 / 1.5, 0)
