"""The host's settings, from the environment or a .env file."""

import importlib.util
from pathlib import Path
from typing import Annotated, Literal, Self

import platformdirs
from pydantic import BeforeValidator, Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from bot.store.database import file_of, url_of
from bot.store.files import BACKUPS
from bot.store.store import Shards

ENV_FILE = Path(".env")
_BACKENDS = ("sqlite", "postgres", "postgresql")
_POSTGRES_OPTIONS = {
    "ssl",
    "host",
    "port",
    "passfile",
    "target_session_attrs",
    "prepared_statement_cache_size",
}


def _data_folder() -> Path:
    return platformdirs.user_data_path("hardtack", appauthor=False)


def _usual_database() -> str:
    """Keep the data in one place, so that starting from another directory never looks like losing it."""
    return url_of(_data_folder() / "hardtack.db")


def _split_ids(value: object) -> object:
    return value.strip("[] ").replace(";", ",").replace(",", " ").split() if isinstance(value, str) else value


def bare_token(typed: str) -> str | None:
    """Return a token without what is often pasted along with it."""
    token = typed.strip().strip("\"'").removeprefix("Bot ").strip()
    if token and not (token.isascii() and token.isprintable()):
        raise ValueError("has characters that no token has")
    return token or None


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

    @field_validator("discord_token", mode="before")
    @classmethod
    def _bare(cls, typed: object) -> object:
        return bare_token(typed) if isinstance(typed, str) else typed

    @field_validator("database_url")
    @classmethod
    def _with_async_driver(cls, typed: str) -> str:
        try:
            url = make_url(typed.strip())
        except (ArgumentError, ValueError):
            url = None
        if url is None or url.get_backend_name() not in _BACKENDS or url.database in (None, "", ":memory:"):
            raise ValueError("expected sqlite:///path/to/file.db or postgresql://user:password@host/database")
        if url.get_backend_name() == "sqlite":
            return url_of(Path(url.database or "").expanduser())
        if importlib.util.find_spec("asyncpg") is None:
            raise ValueError('needs the postgres extra: use scripts/run, or pip install ".[postgres]"')
        # Hosting services write sslmode, as PostgreSQL's own client does. asyncpg calls it ssl.
        query = {"ssl" if name == "sslmode" else name: value for name, value in url.query.items()}
        if unknown := sorted(query.keys() - _POSTGRES_OPTIONS):
            raise ValueError(f"has an option that the driver does not take: {unknown[0]}")
        return url.set(drivername="postgresql+asyncpg", query=query).render_as_string(hide_password=False)

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids and not all(0 <= id < (self.shard_count or 0) for id in self.shard_ids):
            raise ValueError("SHARD_IDS needs SHARD_COUNT, and each id must be from 0 to one less than it")
        return self

    @property
    def backup_folder(self) -> Path:
        file = file_of(self.database_url)
        return (file.parent if file else _data_folder()) / BACKUPS

    @property
    def secrets(self) -> list[str]:
        """What must never reach a log."""
        token = self.discord_token.get_secret_value() if self.discord_token else None
        return list(filter(None, [token, make_url(self.database_url).password]))

    @property
    def shards(self) -> Shards:
        if self.shard_count and self.shard_ids:
            return Shards(self.shard_count, tuple(sorted(set(self.shard_ids))))
        return Shards()
