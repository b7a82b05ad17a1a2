import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.rules.events.journey import RouteSet
from bot.rules.orders.travel import SetRoute
from bot.rules.refusal import Refusal
from bot.rules.travel.routes import read_route
from tests.rules.expedition import alone


def legs(typed, **options):
    return read_route(typed, alone(**options)[0].context()).legs


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Forest 18mi", [("forest", 18)]),
        ("hills: 12,5 km", [("hills", 7.77)]),
        ("tundra", [("arctic", 14.4)]),
        ("cave", [("underground", 14.4)]),
        ("sea", [("ocean", 24)]),
        ("2 days desert", [("desert", 24)]),
        ("road 24,forest 18;hills 3.5", [("road", 24), ("forest", 18), ("hills", 3.5)]),
        ("20 miles of woods, then 4h through the MARSH.", [("forest", 20), ("swamp", 6)]),
        (
            "mountain 2 leagues -> river (downstream) 30\n\nplains - 6",
            [("mountains", 6), ("downstream", 30), ("plains", 6)],
        ),
        ("1 week at sea", [("ocean", 168)]),
        ("mountain pass 8", [("mountains", 8)]),
        ("a day of forest, half a day hills", [("forest", 18), ("hills", 9)]),
        ("three days in the desert", [("desert", 36)]),
        ("road 24 forest 18 mi", [("road", 24), ("forest", 18)]),
        ("deserted road 20", [("road", 20)]),
        ("forest 20 S", [("forest", 20)]),
        ("30 miles up the river", [("upstream", 30)]),
        ("Ashford to Elmford road 65, Elmford to Tor hills 20", [("road", 65), ("hills", 20)]),
    ],
)
def test_a_route_is_read_as_people_type_it(typed, expected):
    assert [(leg.ground.terrain, round(leg.miles, 2)) for leg in legs(typed)] == expected


def test_a_bare_number_is_in_the_partys_units():
    assert [round(leg.miles, 2) for leg in legs("road 16, road 16 mi", metric=True)] == [9.94, 16]


@pytest.mark.parametrize(
    ("typed", "stop", "watering"),
    [
        ("desert 60 km to Qasr Well", "Qasr Well", True),
        ("desert 9 to Route 66", "Route 66", False),
        ("desert 9 to Tor (water)", "Tor", True),
        ("desert 9 to the Dry Well", "the Dry Well", False),
        ("desert 9, oasis", "oasis", True),
        ("desert 9 to Qasr Well (poisoned)", "Qasr Well (poisoned)", False),
        ("desert 9 to Qasr Well (dry)", "Qasr Well", False),
        ("road 9 to K2", "K2", False),
        ("road 9 to 3rd Bridge", "3rd Bridge", False),
        ("road 9 to St. Ives.", "St. Ives", False),
        ("road 9 to the Rose and Crown", "the Rose and Crown", False),
        ("road 9 to Three Mile Bridge", "Three Mile Bridge", False),
        ("road 9 to Stow-on-the-Wold", "Stow-on-the-Wold", False),
        ("road 9 to the cabin in the woods", "the cabin in the woods", False),
        ("road to Black Forest 18 miles", "Black Forest", False),
        ("Road 9 To Ashford Through Forest", "Ashford", False),
        ('road 9 to "Tor, 3 days from home"', "Tor, 3 days from home", False),
    ],
)
def test_a_leg_can_end_at_a_stop_with_or_without_water(typed, stop, watering):
    assert [(leg.stop, leg.watering) for leg in legs(typed)] == [(stop, watering)]


def test_a_leg_can_be_a_road_or_be_marked_dry():
    (leg,) = legs("dry forest road 10")
    assert (leg.ground.terrain, leg.ground.road, leg.ground.water) == ("forest", True, False)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("road 5, phorest 9", "“phorest 9”.*Did you mean forest"),
        ("road 24 to Black Forest 18", "what “18” belongs to"),
        ("road 24 to Ashford at night", "“night”.*in quotes"),
        ("road 24 to Ashford by griffon", "“griffon”"),
        ("road 24 forest", "its own distance"),
        ("forest and hills 20", "its own distance"),
        ("forest 12 on a road hills 6", "which leg “on”"),
        ("road 60 miles (3 days)", "two distances"),
        ("5 Watches forest", "“Watches” as a unit"),
        ("forest 20 W", "weeks or west"),
        ("forest 30 by canoe", "does not go with forest"),
        ("desert 30, water", "the way or a stop"),
        ("plains 24 to Tor, no water", "the way or a stop"),
        ("dry forest 5 watered", "both dry and watered"),
        ("road 5, forest 3 to Tor and back", "way back as legs"),
        ("downstream 5 to Tor and back", "way back as legs"),
        ("Day 1: road, Day 4: forest", "one after another"),
        ("road 5, from Tor hills 6", "must end there"),
        ("road 24 (Ashford", "brackets"),
        ("road 1 " * 900, "at most 6,000 characters"),
        ("river 9", "downstream or upstream"),
        ("road 1,200", "thousands or decimals"),
        ("road -5", "negative"),
        ("road 0", "longer than 0"),
        ("road 5 m", "mi for miles"),
        ("road 5 6", "two numbers"),
        ("12 km", "no terrain"),
        ("to Qasr", "needs a leg"),
        (" , ", "no legs"),
        ("road 1, " * 201, "at most 200 legs"),
    ],
)
def test_what_cannot_be_read_is_named(typed, message):
    with pytest.raises(Refusal, match=message):
        legs(typed)


def test_words_that_change_nothing_and_distances_that_were_assumed_are_reported():
    trip, _ = alone()
    (event,) = trip.order(SetRoute("dense, haunted forest, 2 days downstream by canoe")).of(RouteSet)
    assert (event.unused, event.assumed) == (["dense", "haunted", "canoe"], ["dense, haunted forest"])


@pytest.mark.parametrize("name", ["lake", "dry lake", "zone 5", "road to ruin", "dense forest", "dessert"])
def test_a_house_terrain_comes_before_any_other_reading_of_its_words(name):
    house = {"terrains": {"own": {"name": name, "speed": 1}}}
    found = legs(f"{name} 7, 3 miles of {name}", house=house)
    assert [(leg.ground.terrain, leg.miles) for leg in found] == [("own", 7), ("own", 3)]


LEGS = st.tuples(
    st.sampled_from(["road", "forest", "hills", "desert"]),
    st.integers(1, 500),
    st.sampled_from(["", "Ashford", "Elm Hollow", "the tower", "St. Ives"]),
)


@settings(max_examples=300)
@given(
    st.lists(LEGS, min_size=1, max_size=4),
    st.sampled_from(["{0} {1}", "{0} {1}mi", "{1} {0}", "{1} miles of {0}", "about {1} miles through {0}"]),
    st.sampled_from([", ", " ", "; ", " then ", " and ", " / ", " - ", " -> ", ". ", "\n"]),
    st.sampled_from([str, str.upper, str.title]),
)
@example([("road", 2, "Ashford"), ("hills", 1, "")], "about {1} miles through {0}", " ", str.title)
def test_the_legs_do_not_depend_on_separators_word_order_or_case(route, form, separator, case):
    typed = separator.join(form.format(*leg) + (f" to {leg[2]}" if leg[2] else "") for leg in route)
    found = [(leg.ground.terrain, leg.miles, leg.stop) for leg in legs(case(typed))]
    assert found == [(terrain, miles, case(stop)) for terrain, miles, stop in route]


@pytest.mark.parametrize("word", ["zork", "7", "not", "🌲"])
def test_a_stray_word_is_refused_wherever_it_stands_outside_a_name(word):
    said = ["20", "miles", "of", "road", ",", "forest", "18", "km"]
    for at in range(len(said) + 1):
        with pytest.raises(Refusal):
            legs(" ".join([*said[:at], word, *said[at:]]))


PIECES = st.sampled_from(
    [
        "road",
        "sea",
        "dry",
        "to",
        "km",
        "days",
        "half",
        "oasis",
        ",",
        ".",
        "-",
        "(water)",
        " ",
        "1",
        "0",
        "٣",
        "9e9",
    ]
)


@given(st.lists(PIECES | st.text(max_size=3), max_size=12).map("".join))
def test_any_text_is_a_route_or_a_refusal(typed):
    try:
        found = legs(typed)
    except Refusal as refusal:
        assert 0 < len(str(refusal)) < 600
    else:
        assert all(0 < leg.miles <= 20_000 and len(leg.stop) <= 60 for leg in found)
