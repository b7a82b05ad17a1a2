"""How much each kind of run measures."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Sizes:
    """Counts of samples, unless they say otherwise."""

    small: int  # of each ordinary case with six members
    pictured: int  # of those that then wait for a picture, which is slow
    large: int  # of each ordinary case with 100 members
    heavy: int
    heavy_large: int  # of those with 100 members, which take seconds each
    ticks: int  # each takes a second
    steady: int  # of each command in a stretch of unbroken play
    journeys: int
    parties: int  # in the big database, and when memory is measured
    entries: int  # in each of their journals
    burst: int  # parties that fall due together
    hostile_seconds: int  # for which neighbours keep up their load, at least
    soak: int  # actions over which memory must stay flat


FULL = Sizes(
    small=1000,
    pictured=1000,
    large=100,
    heavy=10,
    heavy_large=3,
    ticks=60,
    steady=2000,
    journeys=2000,
    parties=10_000,
    entries=100,
    burst=10_000,
    hostile_seconds=300,
    soak=100_000,
)
CHECK = replace(
    FULL,
    small=51,
    pictured=11,
    large=13,
    heavy=1,
    heavy_large=0,
    ticks=5,
    steady=250,
    journeys=500,
    burst=2000,
    hostile_seconds=60,
    soak=0,
)
# Enough to show that everything runs, and too little for the figures to be trusted.
QUICK = Sizes(
    small=3,
    pictured=1,
    large=1,
    heavy=1,
    heavy_large=0,
    ticks=2,
    steady=20,
    journeys=50,
    parties=200,
    entries=20,
    burst=150,
    hostile_seconds=6,
    soak=400,
)
