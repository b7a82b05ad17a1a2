"""Formulas are arithmetic and nothing more."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.files.characters.formula import evaluate
from bot.files.characters.settle import Unsettled

REFERENCES = {"details.level": 5, "abilities.wis.mod": -1}

sums = st.recursive(
    st.integers(-20, 20).map(lambda number: (str(number), number)),
    lambda inner: st.tuples(inner, inner).flatmap(
        lambda pair: st.sampled_from(
            [
                (f"({pair[0][0]} - {pair[1][0]})", pair[0][1] - pair[1][1]),
                (f"{pair[0][0]} * {pair[1][0]}", pair[0][1] * pair[1][1]),
                (f"max({pair[0][0]}, {pair[1][0]})", max(pair[0][1], pair[1][1])),
            ]
        )
    ),
    max_leaves=6,
)


@pytest.mark.parametrize(
    ("formula", "value"),
    [("", 0), ("+ 2[Tough]", 2), ("floor(@details.level / 2) + 1", 3), ("2 - @abilities.wis.mod", 3)],
)
def test_a_formula_may_use_labels_functions_and_references(formula, value):
    assert evaluate(formula, REFERENCES) == value


@pytest.mark.parametrize(
    "formula", ["1d4", "@flags.x", "1/0", "9**9**9", "print(1)", "max()", "(1", "-" * 300 + "1"]
)
def test_anything_else_is_unsettled(formula):
    with pytest.raises(Unsettled, match="could not be worked out"):
        evaluate(formula, REFERENCES)


@given(sums)
def test_a_formula_has_its_arithmetical_value(case):
    formula, value = case
    assert evaluate(formula, {}) == value
