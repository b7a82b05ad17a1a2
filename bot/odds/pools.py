"""How much a pool held at every moment of one imagined journey."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise


@dataclass(slots=True)
class PoolTrack:
    """Moments and amounts, with a straight line between each and the next."""

    corners: list[tuple[int, int]] = field(default_factory=list)

    def note(self, moment: int, amount: int) -> None:
        corners = self.corners
        if corners and corners[-1] == (moment, amount):
            return
        if len(corners) > 1:
            (start, first), (end, last) = corners[-2:]
            if start < end < moment and (last - first) * (moment - end) == (amount - last) * (end - start):
                corners.pop()  # the line goes straight on
        corners.append((moment, amount))

    def along(self, moments: Sequence[int]) -> list[float]:
        """Return the amount at each of some moments, in order. A journey that is over keeps its last."""
        amounts: list[float] = []
        for (start, first), (end, last) in pairwise(self.corners):
            if within := moments[len(amounts) : bisect_left(moments, end)]:
                amounts += [first + (last - first) * (moment - start) / (end - start) for moment in within]
        return amounts + [self.corners[-1][1]] * (len(moments) - len(amounts))
