import pytest

from bot.cards import controls
from bot.cards.control import Control


def test_an_id_gives_back_its_arguments_with_their_types():
    assert controls.foraging.arguments_in(controls.foraging(7, "hunt", "Al: 12")) == [7, "hunt", "Al: 12"]
    assert controls.details.arguments_in(controls.details(card=3)) == [3]
    assert controls.status.arguments_in(controls.status()) == []


@pytest.mark.parametrize("id", ["foraging:7:fish:", "foraging:soon:hunt:", "foraging:7"])
def test_an_id_that_does_not_fit_its_control_is_rejected(id):
    with pytest.raises(ValueError):
        controls.foraging.arguments_in(id)


async def test_every_control_has_a_handler(table):
    declared = {control.name for control in vars(controls).values() if isinstance(control, Control)}
    dispatcher = table.bot.dispatcher
    assert declared == {controls.more.name, *dispatcher.handlers, *dispatcher.illustrator.painters}
