import pickle
import socket

import pytest
import pytest_asyncio
from hypothesis import HealthCheck, settings

from bot import workers
from bot.play import alarm, service
from bot.store.database import url_of
from bot.tuning import collect_rarely
from bot.workers import Worker
from tests.databases import POSTGRES, postgres_database
from tests.live import live_bot
from tests.released import keep_the_releases_ids
from tests.tabletop import QUIET_SEED, tabletop

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "both_databases: run on SQLite and, under scripts/with-postgres, on PostgreSQL too"
    )


def pytest_collection_finish():
    """Otherwise a seventh of the suite's time goes on searching its own tests and modules for garbage."""
    collect_rarely()


def pytest_generate_tests(metafunc):
    marked = metafunc.definition.get_closest_marker("both_databases")
    if POSTGRES and marked and "database_url" in metafunc.fixturenames:
        metafunc.parametrize("database_url", ["sqlite", "postgres"], indirect=True)


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def postgres_url():
    if not POSTGRES:
        pytest.skip("needs scripts/with-postgres")
    with postgres_database() as url:
        yield url


@pytest.fixture
def database_url(request, tmp_path):
    """An empty database: SQLite, and also PostgreSQL for a test that is marked `both_databases`."""
    if getattr(request, "param", None) == "postgres":
        return request.getfixturevalue("postgres_url")
    return url_of(tmp_path / "hardtack.db")


@pytest.fixture
async def table(database_url, monkeypatch):
    """The real bot in a simulated server. New parties get the quiet seed."""
    monkeypatch.setattr(service, "new_seed", lambda: QUIET_SEED)
    monkeypatch.setattr(alarm, "LONGEST_SLEEP", 6 * 3600.0)  # or months of virtual time would take minutes
    monkeypatch.setattr(workers, "PICTURE_PLACES", 0)  # or every route would start a process to draw it
    async with tabletop(database_url) as table:
        yield table


@pytest.fixture
def released_ids(monkeypatch):
    """For a `pytestmark`, since it must come before `table`."""
    keep_the_releases_ids(monkeypatch)


@pytest.fixture
def worker_in_process(monkeypatch):
    """Spare each test the start of a process. Jobs and their results must still survive the crossing."""

    async def run(self, asker, job, *arguments, brief=False):
        job, arguments = pickle.loads(pickle.dumps((job, arguments)))
        return pickle.loads(pickle.dumps(job(*arguments)))

    monkeypatch.setattr(Worker, "run", run)


@pytest.fixture
async def live(database_url):
    """A real process on the loopback Discord."""
    async with live_bot(database_url) as live:
        yield live


@pytest.fixture(scope="module")
def module_url(tmp_path_factory):
    return url_of(tmp_path_factory.mktemp("shared") / "hardtack.db")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared(module_url):
    """As `live`, but one for a whole module, since a process takes a second to start."""
    async with live_bot(module_url, LOG_LEVEL="DEBUG") as live:
        yield live
