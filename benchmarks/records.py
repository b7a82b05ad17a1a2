"""A running bot's database, from outside: copying parties and putting them back between samples.

The bot keeps no party in memory, so what is written here is what its next command finds.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
    bindparam,
    create_engine,
    delete,
    func,
    insert,
    select,
    update,
)

from bot.play.documents import dump, load
from bot.play.record import PartyRecord
from bot.store.tables import journal, metadata, parties, world_parties, world_parts, worlds

Rows = dict[Table, list[dict[str, Any]]]
"""Everything stored about one party."""

_TABLES = [table for table in metadata.sorted_tables if "channel_id" in table.c]
_WORLD_IDS = {worlds: worlds.c.id, world_parts: world_parts.c.world_id}


def _rows_of(channels: list[int]) -> dict[Table, ColumnElement[bool]]:
    """Return which rows of each table are these parties'. A world's come before the row that names it."""
    their_worlds = select(world_parties.c.world_id).where(world_parties.c.channel_id.in_(channels))
    of_worlds = {table: id.in_(their_worlds) for table, id in _WORLD_IDS.items()}
    return {**of_worlds, **{table: table.c.channel_id.in_(channels) for table in _TABLES}}


class Records:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.url = f"sqlite:///{path}"
        self._engine = create_engine(self.url)
        self._crumbs = count(1)
        self._interactions = count(1)

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        with self._engine.begin() as connection:
            connection.exec_driver_sql("PRAGMA cache_size=-200000")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
        self.empty_log()

    def empty_log(self) -> None:
        """Move pages out of the write-ahead log, or the bot would pay for that in one of its own commits."""
        with self._engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(RESTART)")

    def grow_log(self) -> None:
        """Bring the log to its full size, as some use would. A commit that has to lengthen it is slower."""
        with self._engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA synchronous=OFF")
            for _ in range(connection.exec_driver_sql("PRAGMA wal_autocheckpoint").scalar_one()):
                connection.exec_driver_sql("PRAGMA user_version=0")  # writes one page, and changes nothing
            connection.exec_driver_sql("PRAGMA synchronous=FULL")
        self.empty_log()

    def rows(self, channel: int) -> Rows:
        """Return a party as it stands."""
        with self._engine.connect() as connection:
            return {
                table: [row._asdict() for row in connection.execute(select(table).where(theirs))]
                for table, theirs in _rows_of([channel]).items()
            }

    def party(self, channel: int) -> Rows:
        """Return a party without its journal, which is all that a copy needs to play on."""
        return {parties: self.rows(channel)[parties]}

    def put_back(self, saved: Mapping[int, Rows]) -> None:
        """Return each channel's party to how it stood, but for a crumb of food, so no forecast is reused."""
        food = "$.party.journey.food.amount"
        more = func.json_extract(parties.c.document, food) + bindparam("crumb")
        change = update(parties).where(parties.c.channel_id == bindparam("channel"), more.is_not(None))
        with self._writing() as connection:
            for table, theirs in _rows_of(list(saved)).items():
                connection.execute(delete(table).where(theirs))
                if rows := [row for party in saved.values() for row in party[table]]:
                    connection.execute(insert(table), rows)
            connection.execute(
                change.values(document=func.json_set(parties.c.document, food, more)),
                [{"channel": channel, "crumb": next(self._crumbs)} for channel in saved],
            )

    def copy(self, party: Rows, guilds: Mapping[int, int]) -> None:
        """Give each of these channels, in its server, a copy of a party and of its world."""
        with self._writing() as connection:
            for table, rows in party.items():
                # Row by row, so that one party's entries lie scattered among the others', as in real use.
                for row in rows:
                    copies = [self._moved(table, row, channel, guild) for channel, guild in guilds.items()]
                    connection.execute(insert(table), copies)

    def _moved(self, table: Table, row: dict[str, Any], channel: int, guild: int) -> dict[str, Any]:
        own = {"channel_id": channel, "guild_id": guild, "interaction_id": next(self._interactions)}
        own["id" if table is worlds else "world_id"] = channel
        return row | {column: value for column, value in own.items() if row.get(column) is not None}

    @contextmanager
    def editing(self, channel: int) -> Iterator[PartyRecord]:
        """Change what no command can, such as the seed or the second of the next tick."""
        this_party = parties.c.channel_id == channel
        with self._writing() as connection:
            record = load(connection.execute(select(parties.c.document).where(this_party)).scalar_one())
            yield record
            connection.execute(
                update(parties).where(this_party).values(document=dump(record), due_at=record.due_at)
            )

    def bring_ticks_to(self, moments: Mapping[int, int]) -> None:
        """Have each of these channels' schedules fall due in its given second."""
        document = func.json_set(parties.c.document, "$.schedule.next_tick", bindparam("moment"))
        change = update(parties).where(parties.c.channel_id == bindparam("channel"))
        with self._writing() as connection:
            connection.execute(
                change.values(document=document, due_at=bindparam("moment")),
                [{"channel": channel, "moment": moment} for channel, moment in moments.items()],
            )

    def has_cards_waiting(self, channel: int) -> bool:
        waiting = select(journal.c.number).where(
            journal.c.channel_id == channel, journal.c.post_after.is_not(None)
        )
        with self._engine.connect() as connection:
            return connection.execute(waiting).first() is not None

    def ticks(self) -> dict[int, int]:
        """Return how many entries the bot has made by itself, for each channel that has any."""
        query = select(journal.c.channel_id, func.count()).where(journal.c.user_id.is_(None))
        with self._engine.connect() as connection:
            return dict(connection.execute(query.group_by(journal.c.channel_id)).tuples().all())

    def count(self, table: Table) -> int:
        with self._engine.connect() as connection:
            return connection.execute(select(func.count()).select_from(table)).scalar_one()
