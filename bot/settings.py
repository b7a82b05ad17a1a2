"""The host's settings, from the environment or a .env file."""

from pathlib import Path
from typing import Annotated, Literal, Self

import platformdirs
from pydantic import BeforeValidator, Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from bot.store.store import Shards

ENV_FILE = Path(".env")
_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}


def _usual_database() -> str:
    """Keep the data in one place, so that starting from another directory never looks like losing it."""
    return f"sqlite:///{platformdirs.user_data_path('hardtack', appauthor=False) / 'hardtack.db'}"


def _split_ids(value: object) -> object:
    return value.strip("[] ").replace(";", ",").replace(",", " ").split() if isinstance(value, str) else value


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=ENV_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=_usual_database, repr=False)
    shard_count: Annotated[int, Field(ge=1)] | None = None
    shard_ids: Annotated[tuple[int, ...] | None, NoDecode, BeforeValidator(_split_ids)] = None
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"

    @field_validator("database_url")
    @classmethod
    def _with_async_driver(cls, typed: str) -> str:
        try:
            url = make_url(typed.strip())
        except (ArgumentError, ValueError):
            url = None
        if url is None or url.get_backend_name() not in _DRIVERS or url.database in (None, "", ":memory:"):
            raise ValueError("expected sqlite:///path/to/file.db or postgresql://user:password@host/database")
        return url.set(drivername=_DRIVERS[url.get_backend_name()]).render_as_string(hide_password=False)

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids and not all(0 <= id < (self.shard_count or 0) for id in self.shard_ids):
            raise ValueError("SHARD_IDS needs SHARD_COUNT, and each id must be from 0 to one less than it")
        return self

    @property
    def shards(self) -> Shards:
        if self.shard_count and self.shard_ids:
            return Shards(self.shard_count, tuple(sorted(set(self.shard_ids))))
        return Shards()
