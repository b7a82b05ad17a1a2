import os
from pathlib import Path

import pytest
from pydantic import ValidationError

from bot.settings import Settings
from bot.store.database import describe, file_of
from bot.store.store import Shards


@pytest.fixture(autouse=True)
def bare_host(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.lower() in Settings.model_fields:
            monkeypatch.delenv(name)


@pytest.mark.parametrize(
    "text",
    [
        "DISCORD_TOKEN=a.b.c",
        "\ufeffDISCORD_TOKEN=a.b.c\r\nLOG_LEVEL=debug\r\n",
        "discord_Token = a.b.c  # mine\nSOMETHING_ELSE=1\n",
        'export DISCORD_TOKEN="a.b.c"\r\n',
        "DISCORD_TOKEN='Bot a.b.c '\n",
        "DISCORD_TOKEN=\nDATABASE_URL=\n\nDISCORD_TOKEN=a.b.c\n",
    ],
)
def test_a_dotenv_file_is_read_however_it_was_saved(text):
    Path(".env").write_bytes(text.encode())
    assert Settings().discord_token.get_secret_value() == "a.b.c"


def test_the_example_file_is_valid_and_names_every_setting():
    example = Path(__file__).parents[1] / ".env.example"
    assert Settings(_env_file=example) == Settings()
    assert all(f"{name.upper()}=" in example.read_text() for name in Settings.model_fields)


def test_the_environment_wins_over_the_file(monkeypatch):
    Path(".env").write_text("LOG_LEVEL=debug")
    monkeypatch.setenv("LOG_LEVEL", "error")
    assert Settings().log_level == "ERROR"


def test_a_blank_token_is_no_token():
    assert Settings(discord_token="  ").discord_token is None


def test_the_usual_database_does_not_depend_on_the_directory(tmp_path, monkeypatch):
    first = describe(Settings().database_url)
    monkeypatch.chdir(tmp_path.parent)
    assert describe(Settings().database_url) == first


def test_a_tilde_means_the_home_folder():
    assert file_of(Settings(database_url="sqlite:///~/my game.db").database_url) == Path.home() / "my game.db"


def test_a_hosting_services_address_is_put_into_the_drivers_terms():
    settings = Settings(database_url="postgres://gm:p%40ss-word@localhost/game?sslmode=require")
    assert settings.database_url == "postgresql+asyncpg://gm:p%40ss-word@localhost/game?ssl=require"
    assert settings.secrets == ["p@ss-word"]
    assert "word" not in repr(settings) + describe(settings.database_url)


@pytest.mark.parametrize("ids", ["3,1", "1 3", "[1, 3, 3]"])
def test_shard_ids_are_read_as_people_list_them(ids):
    assert Settings(shard_count=4, shard_ids=ids).shards == Shards(4, (1, 3))


@pytest.mark.parametrize(
    ("given", "because"),
    [
        ({"database_url": "hardtack.db"}, "expected sqlite"),
        ({"database_url": "sqlite://"}, "expected sqlite"),
        ({"database_url": "mysql://gm:hunter2@localhost/game"}, "expected sqlite"),
        ({"database_url": "postgresql://gm:hunter2@localhost/game?colour=red"}, "does not take: colour"),
        ({"discord_token": "hunter2\nand more"}, "characters that no token has"),
        ({"shard_ids": "0"}, "needs SHARD_COUNT"),
        ({"shard_count": 2, "shard_ids": "2"}, "one less than it"),
    ],
)
def test_a_wrong_setting_is_explained_without_being_quoted(given, because):
    with pytest.raises(ValidationError, match=because) as caught:
        Settings(**given)
    assert "hunter2" not in str(caught.value)
