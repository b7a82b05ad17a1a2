"""Pages hold every word once, and fit their room."""

from hypothesis import given
from hypothesis import strategies as st

from bot.cards.card import GAP
from bot.cards.paging import lines_on_a_phone, paginate

WORDS = st.lists(st.integers(1, 50).map(lambda length: "x" * length), max_size=60).map(" ".join)


@given(st.lists(WORDS | st.just(GAP), max_size=30), st.integers(2, 30))
def test_no_page_overflows_or_has_a_gap_at_an_end_and_nothing_is_lost(lines, room):
    pages = paginate(lines, room)
    assert all(lines_on_a_phone([page]) <= room and GAP not in (page[:1], page[-1:]) for page in pages)
    assert "".join(pages).count("x") == "".join(lines).count("x")


def test_a_section_stays_whole_and_a_long_one_does_not_leave_its_heading_behind():
    assert paginate(["a", "b", GAP, "c", "d"], 4) == ["a\nb", "c\nd"]
    assert paginate([*"abcd", GAP, *"Hefghij"], 6) == ["a\nb\nc\nd", "H\ne\nf\ng\nh\ni", "j"]
