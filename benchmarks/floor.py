"""The floor: the least that any durable Discord command can cost.

`/floor` reads one row and writes it back in one transaction, with Hardtack's own database settings,
and replies. Hardtack's times and memory are reported as ratios to this bot's.
"""

import asyncio
import os

import discord
from discord import app_commands
from sqlalchemy import Column, Integer, MetaData, Table, bindparam, insert, select, update
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.database import BEGIN, connect

COUNTER = Table(
    "floor_counter",
    MetaData(),
    Column("id", Integer, primary_key=True),
    Column("total", Integer, nullable=False),
)
READ = select(COUNTER.c.total).where(COUNTER.c.id == 1).with_for_update()
WRITE = update(COUNTER).where(COUNTER.c.id == 1).values(total=bindparam("new_total"))


class FloorBot(discord.AutoShardedClient):
    """A bare client with one command."""

    def __init__(self, engine: AsyncEngine) -> None:
        super().__init__(intents=discord.Intents(guilds=True))
        self.engine = engine
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(floor)

    async def setup_hook(self) -> None:
        """Create the row and register the command."""
        async with self.engine.begin() as connection:
            await connection.run_sync(COUNTER.metadata.create_all)
            if await connection.scalar(READ) is None:
                await connection.execute(insert(COUNTER).values(id=1, total=0))
        await self.tree.sync()


@app_commands.command()
async def floor(interaction: discord.Interaction[FloorBot]) -> None:
    """Count one more, durably."""
    async with interaction.client.engine.begin() as connection:
        if connection.dialect.name == "sqlite":
            await connection.exec_driver_sql(BEGIN)
        total = (await connection.execute(READ)).scalar_one() + 1
        await connection.execute(WRITE, {"new_total": total})
    await interaction.response.send_message(str(total))


async def serve(token: str, database_url: str) -> None:
    """Run the bot until it is stopped."""
    engine = connect(database_url)
    try:
        async with FloorBot(engine) as bot:
            await bot.start(token)
    finally:
        await engine.dispose()


def main() -> None:
    """Run the bot with $DISCORD_TOKEN and $DATABASE_URL."""
    asyncio.run(serve(os.environ["DISCORD_TOKEN"], os.environ["DATABASE_URL"]))
