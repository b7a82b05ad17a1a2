"""The two parties that are measured, made with the real commands, and a round of ordinary play."""

from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import cycle, islice, product

from benchmarks.steps import Step, Table, slash
from loopback.messages import Message

# No hazard strikes by itself in this seed's first days, so every sample of a case does the same work.
SEED = "quiet-2389"
PLAYERS = ("Ada", "Bran", "Cora", "Dov", "Esk", "Fay")
_TERRAINS = ("plains", "forest", "hills", "road", "desert")
_HIRELINGS = [
    "".join(parts) for parts in product(("Bar", "Cal", "Dun", "Hal", "Jor"), "aeiou", ("d", "n", "ric", "th"))
]


def pictured(message: Message) -> bool:
    return bool(message.files)


def whole_status(message: Message) -> bool:
    """A status that has no room for the route strip offers Full status instead."""
    return pictured(message) or "Full status" in message.offers


@dataclass(frozen=True, slots=True)
class Party:
    name: str
    members: int
    route: str

    async def gather(self, table: Table) -> None:
        """Found the party, and bring it to noon on its first day."""
        await table.play(slash("party create", name="The Company").says("is the GM"))
        with table.rig.records.editing(table.channel) as record:
            record.party.seed = SEED
        for name in PLAYERS:
            await table.play(slash("party join", name=name, con=14, hp=40, level=5).by(name).says("joins"))
        for at, name in enumerate(_HIRELINGS[: self.members - len(PLAYERS)]):
            await table.play(slash("party add", name=name, con=10 + at % 6, hp=20 + at % 17).says("joins"))
        # The cases expect mild weather until the desert is reached.
        await table.play(slash("weather climate", climate="by terrain"))
        await table.play(slash("travel route", legs=self.route).until(pictured), ADVANCE)


def _legs(total: int, miles: int) -> str:
    return ", ".join(f"{terrain} {miles}" for terrain in islice(cycle(_TERRAINS), total)) + " to Qasr Well"


SMALL = Party("6 members", 6, _legs(5, 30))
LARGE = Party("100 members, 200 legs", 100, "plains 30, " + _legs(199, 2))

ADVANCE = slash("travel advance").says("Environment d10")
UNDO = slash("travel undo").says("Undone")
JOURNAL = slash("travel journal").says("· journal")
STATUS = slash("party status").says("40/40 hp").until(whole_status)
# Twelve hours off, so that no tick comes unless a benchmark brings it forward.
SCHEDULE = slash("travel schedule", at=f"{(datetime.now(UTC).hour + 12) % 24:02}:00", timezone="UTC").says(
    "The next ticks"
)

ROUND: tuple[Step, ...] = (ADVANCE, slash("weather now").says("°F"), UNDO, JOURNAL)
"""Two writes and two reads, which leave the journey where it was and so can go on for ever."""
