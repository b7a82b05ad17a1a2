"""What an encounter adds to its roll for Stealth."""

import pytest

from bot.rules.state.encounters import Drawn
from bot.rules.travel.encounters.creatures import creatures_in, stealth_bonus


@pytest.mark.parametrize(
    ("text", "note", "bonus"),
    [
        ("4 goblins", "", 6),
        ("7 zombies", "", -2),
        ("An ancient red dragon", "", 7),
        ("2 barbed devils", "", 3),
        ("4 goblins and an ogre", "", -1),
        ("4 goblins and 2 mudlings", "", 6),
        ("4 goblins (Stealth +9)", "", 9),
        ("A golem, stealth −3", "", -3),
        ("4 goblins", "CR: 1 · Stealth: 0", 0),
        ("A tinker, who moves with stealth 30 feet behind", "", 2),
    ],
)
def test_it_is_the_rows_own_or_else_that_of_its_least_stealthy_creature(text, note, bonus):
    assert stealth_bonus(Drawn(text=text, note=note, creatures=tuple(creatures_in(text)))) == bonus
