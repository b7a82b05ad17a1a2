"""A card has at most five buttons, and no offer is lost."""

from hypothesis import example, given
from hypothesis import strategies as st

from bot.cards.card import Button, Card, Menu, Option
from bot.cards.layout import MORE, lay_out


@given(st.lists(st.tuples(st.integers(1, 80), st.booleans()), max_size=25), st.integers(0, 3))
@example([(2, False)] * 6, 0)
@example([(80, False)] * 6, 3)
def test_the_first_five_offers_are_buttons_and_the_others_are_under_more(offers, menus):
    buttons = [Button("x" * length, str(at), more=more) for at, (length, more) in enumerate(offers)]
    rows = lay_out(Card("", "", buttons, menus=[Menu("Pace", "pace", [Option("Slow", "slow")])] * menus))
    shown = [button for row in rows if isinstance(row, list) for button in row]
    more = [o.value for row in rows if isinstance(row, Menu) and row.prompt == MORE for o in row.options]
    assert len(rows) <= 5 and shown == [button for button in buttons if not button.more][:5]
    assert more == [button.id for button in buttons if button not in shown]


def test_four_short_buttons_are_not_left_for_a_phone_to_wrap():
    buttons = [Button(label, label) for label in ("Resume", "Camp", "Status", "Odds", "GM only")]
    assert [len(row) for row in lay_out(Card("", "", buttons))] == [3, 2]
