"""Statements that users wait for, compiled once."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Delete, Insert, Select, TextClause, Update
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection


class Prepared:
    """A statement whose parameters and results are plain numbers, text and bytes.

    SQLAlchemy crosses to SQLite's thread four times for a statement, which costs far more than the
    statement does. Handing the compiled text to the connection's own driver crosses once.
    """

    def __init__(self, statement: Select[*tuple[Any, ...]] | Insert | Update | Delete | TextClause) -> None:
        compiled = statement.compile(dialect=sqlite.dialect(paramstyle="named"))
        expanded = compiled.construct_expanded_state(compiled.params)
        self._statement, self._text, self._constants = (
            statement,
            expanded.statement,
            dict(expanded.parameters),
        )

    async def run(self, connection: AsyncConnection, **values: object) -> Sequence[Sequence[Any]]:
        """Run the statement in the connection's transaction. SQLite gives booleans back as 0 and 1."""
        if connection.dialect.name != "sqlite":
            result = await connection.execute(self._statement, values)
            return result.all() if result.returns_rows else []
        assert connection.sync_connection
        driver: Any = connection.sync_connection.connection.driver_connection
        rows: Sequence[Sequence[Any]] = await driver.execute_fetchall(self._text, self._constants | values)
        return rows
