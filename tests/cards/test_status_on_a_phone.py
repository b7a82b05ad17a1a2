"""Status fits one screen, and what it leaves out to do so is one press away."""

import pytest

from bot.demo.camera import PHONE_SCREEN
from bot.workers import Worker
from tests.demo.browsing import needs_chromium

SIX = ("Mira", "Oskar", "Tam", "Wren", "Kara", "Bramwell")


@pytest.fixture(autouse=True)
def pictures(table, worker_in_process):
    table.bot.service.workers.pictures = Worker()


@pytest.fixture
async def thirsty(table):
    """Six in a desert with no water, half of them hurt."""
    await table.party(*SIX)
    await table.do("travel route", legs="desert 90 to Qasr Well")
    await table.do("party gear", who="Mira, Tam", add="desert gear")
    await table.do("survival supplies", water=0)
    await table.do("travel advance")
    await table.do("survival condition", who="Oskar, Wren, Bramwell", subdual=3)


@needs_chromium
async def test_six_in_trouble_fit_one_screen(table, thirsty):
    assert await table.photograph(of=await table.do("party status")) <= PHONE_SCREEN


@needs_chromium
async def test_six_who_are_well_fit_one_screen_with_the_route_strip(table):
    await table.party(*SIX)
    await table.do("travel route", legs="road 24 to Ashford")
    await table.do("travel advance")
    status = table.now(await table.do("party status"))
    assert status.picture and await table.photograph(of=status) <= PHONE_SCREEN


async def test_a_brief_status_has_health_and_warnings_and_leads_to_the_rest(table, thirsty):
    brief = await table.do("party status")
    assert "**Oskar** 20/20 hp · 3 subdual damage" in brief and "There is no water left" in brief
    assert "Short of water for 4 h: everyone" in brief and "desert gear · played" not in brief
    full = table.now(await table.press(brief, "Full status"))
    assert full.private and full.picture and "desert gear · played by mira" in full


async def test_a_small_party_has_all_of_it_at_once(table):
    await table.party("Mira")
    await table.do("travel route", legs="road 24")
    status = table.now(await table.do("party status"))
    assert status.picture and "played by mira" in status and "Full status" not in status.offers
