import pytest
from hypothesis import HealthCheck, settings

from bot.play import alarm, desk
from tests.tabletop import QUIET_SEED, tabletop

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'hardtack.db'}"


@pytest.fixture
async def table(database_url, monkeypatch):
    """The real bot in a simulated server. New parties get the quiet seed."""
    monkeypatch.setattr(desk, "new_seed", lambda: QUIET_SEED)
    monkeypatch.setattr(alarm, "LONGEST_SLEEP", 6 * 3600.0)  # or months of virtual time would take minutes
    async with tabletop(database_url) as table:
        yield table
