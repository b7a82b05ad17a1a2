"""The topics of what does harm: falls, water, weather and want."""

from collections.abc import Iterator

from bot.cards.handbook.parts import CORE, HOUSE, SRD, Part, View, ordeal, times
from bot.rules.clock import how_long
from bot.rules.words import counted, listed


def falling(view: View) -> Iterator[Part]:
    length = view.units.length
    for name, rules in view.sets("falling"):
        rule, most = rules.falling, rules.falling.most_steps
        steps = [step for step in (1, 2, 3, 5, 10) if step < (most or step + 1)] + ([most] if most else [])
        limit = f"It stops growing at {length.show(most * rule.every_feet)}." if most else "It has no cap."
        yield Part(
            f"Falling, {name}",
            CORE,
            f"Each whole {length.show(rule.every_feet)} counts toward ordinary damage, "
            f"and armour is no help. {limit}",
            ("Fall", "Damage"),
            [
                (length.show(step * rule.every_feet), str(rule.damage.grown(rule.growth, step)))
                for step in steps
            ],
        )


def drowning(view: View) -> Iterator[Part]:
    for name, rules in view.sets("drowning"):
        yield Part(f"Drowning, {name}", CORE, ordeal(rules.drowning))
    yield Part("Suffocation", CORE, f"In gas, or buried. {ordeal(view.tables.ordeals.suffocation)}")
    yield Part(
        "Held breath",
        CORE,
        "It depends on the length of a round, and is rounded up. Longer rounds may also make a DC that rises "
        "each round rise faster.",
        ("Round", "rounds of breath", "rise in DC"),
        [
            (
                how_long(seconds),
                f"Con × {1 / row.con_per_round:g}"
                if row.con_per_round <= 1
                else f"Con ÷ {row.con_per_round:g}",
                times(row.dc_step),
            )
            for seconds, row in view.rounds.items()
        ],
    )
    yield Part(
        "Rescue",
        HOUSE,
        "A scene runs until the GM ends it, and reaching air resets the count. "
        "Someone whom a hazard pulls under "
        "has their checks rolled for them, and is hauled out on reaching 0 hp.",
    )


def _bands(view: View, tops: list[int], open_ended: bool) -> list[str]:
    """Return the range of each row of a temperature table."""
    unit = view.units.temperature
    bands = [f"up to {unit.show(top)}" for top in tops]
    if open_ended:
        bands[-1] = f"above {unit.show(tops[-2])}" if len(tops) > 1 else "any temperature"
    return bands


def exposure(view: View) -> Iterator[Part]:
    tables = view.tables
    paced = False
    for name, rules in view.sets("exposure"):
        for title, rule in (("Heat", rules.heat), ("Cold", rules.cold), ("Cold water", rules.immersion)):
            only, paced = rule.first_rank_only_in, paced or rule.paced
            where = (
                ""
                if only is None
                else f" Its mildest rank does harm only in: {', '.join(only) or 'nothing'}."
            )
            yield Part(f"{title}, {name}", CORE, ordeal(rule) + where)

    def danger(interval: int) -> str:
        return f"interval {how_long(interval)}" if paced else "harmful"

    bands = _bands(view, [rank.up_to for rank in tables.air], open_ended=True)
    yield Part(
        "Air",
        HOUSE,
        "A change of rank keeps the count" + ", and changes the interval." if paced else "The ranks of air.",
        ("Rank", "Temperature", "Danger"),
        [
            (rank.name, band, danger(rank.interval) if rank.danger else "safe")
            for rank, band in zip(tables.air, bands, strict=True)
        ],
    )
    bands = _bands(view, [rank.up_to for rank in tables.water], open_ended=False)
    yield Part(
        "Water",
        HOUSE,
        "Water that is warmer than these is safe.",
        ("Water", "Danger"),
        [
            (band[0].upper() + band[1:], danger(row.interval))
            for row, band in zip(tables.water, bands, strict=True)
        ],
    )
    yield Part(
        "Getting out of it",
        HOUSE,
        f"Tents ease the air in camp by {counted(tables.weather.tents_ease, 'rank')}, "
        "and a building keeps it out. "
        f"The damage heals as soon as a member is out of it. The count pauses, and starts again after "
        f"{how_long(tables.recovery.exposure_reset)} out of it.",
    )


def _want(view: View, topic: str, supply: str) -> Iterator[Part]:
    for name, rules in view.sets(topic):
        text = f"Counted from when the {supply} runs out. {ordeal(getattr(rules, topic))}"
        yield Part(f"{topic.capitalize()}, {name}", CORE, text)
    yield Part(
        "Healing",
        CORE,
        f"Subdual damage from {topic} heals only with time, once the member has had {supply}. "
        "Magic is no help.",
    )
    yield Part(
        "Short rations",
        HOUSE,
        "They run the clock in proportion to what is missing. Only a full day's ration resets it. On full "
        "rations a deprived member takes one as soon as the pool affords it. On short rations they take one "
        "just as a check would fall due, if the pool affords it.",
    )


def hunger(view: View) -> Iterator[Part]:
    return _want(view, "hunger", "food")


def thirst(view: View) -> Iterator[Part]:
    return _want(view, "thirst", "water")


def supplies(view: View) -> Iterator[Part]:
    rule, units = view.tables.supplies, view.units
    yield Part(
        "A day's need",
        CORE,
        f"A Medium member needs {units.food.show(rule.food)} of food and "
        f"{units.water.show(rule.water)} of water. "
        f"Water is {times(rule.hot_water)} on a day that reaches harmful heat or is spent in desert.",
    )
    sizes = view.tables.sizes
    yield Part("Small members", SRD, f"They need {times(sizes['small'])} as much.")
    others = [f"{id} {times(factor)}" for id, factor in sizes.items() if id != "small"]
    yield Part("Other sizes", HOUSE, f"{listed(others, len(others)).capitalize()}.")
    yield Part(
        "The pools",
        HOUSE,
        "Food and water are shared, and used evenly through the day. Whoever joins before the first advance "
        f"brings {counted(rule.starting_food_days, 'day')} of food and full skins. A person carries "
        f"{units.water.show(rule.person_carries)} and an animal "
        f"{units.water.show(rule.animal_carries)}, unless "
        "their race says otherwise. Where water is at hand the skins stay full. "
        "Standing orders cut rations to "
        f"{rule.short_ration}%.",
    )
    reserves = [
        f" A member who is {tag.name}{', as camels are,' * (id in view.tables.races['camel'].traits)} "
        "draws no "
        f"water for {how_long(tag.water_reserve)} after leaving it."
        for id, tag in view.rules.tags.items()
        if tag.water_reserve
    ]
    yield Part(
        "Animals",
        HOUSE,
        "They graze wherever water is at hand. Elsewhere they are served only while a day's ration for the "
        f"people remains.{''.join(reserves)}",
    )


def foraging(view: View) -> Iterator[Part]:
    rule, tables = view.tables.foraging, view.tables
    gallons = f"× {view.units.water.show(1)}" if view.settings.metric else "gallons"
    failure = "Failing" if rule.harm_on_miss_by == 1 else f"A miss by {rule.harm_on_miss_by} or more"
    yield Part(
        "Hunting and gathering",
        CORE,
        "A hunter rolls d20 + Animal bonus, and a gatherer d20 + Wis modifier, "
        "each with the terrain's modifier. "
        f"Success finds {rule.food} days of food for one. {failure} deals {rule.damage} damage, "
        "and sickness for "
        f"{how_long(tables.recovery.sick_for)}.",
    )
    yield Part(
        "Finding water",
        HOUSE,
        f"A Survival roll finds {rule.water} {gallons}, and failing does no harm.",
    )
    yield Part(
        "DC and time",
        HOUSE,
        f"The DC is {rule.dc}. Each person may forage once a day, "
        "counted from the hour of setting out, and what they find goes to the pool. "
        "The party "
        f"then travels one period at {times(tables.travel.slowed_speed)} speed.",
    )
