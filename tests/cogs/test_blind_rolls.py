"""A blind roll is made by the player, and seen only by the GM."""

from dataclasses import dataclass

import pytest

from bot.rules.facts import Cause, Consequences
from bot.rules.survival.blind import BlindCheck
from bot.rules.survival.challenges import challenge
from bot.rules.travel import hazards

outcomes = []


@dataclass(slots=True, kw_only=True)
class Listening(BlindCheck):
    tag = "listening"

    def settle(self, ctx, rolled):
        outcomes.append(rolled.passed)


async def called_for(table, monkeypatch, dc):
    def listen(ctx):
        ctx.journey.roll_due = False
        if not ctx.calm:
            asked = challenge(ctx.rules, Cause("listening", "Listening"), "survival", dc, Consequences())
            ctx.ask(Listening.of(ctx, ctx.living.members[0], asked))

    monkeypatch.setattr(hazards, "roll_environment", listen)
    outcomes.clear()
    return await table.do("travel advance")


async def all_that_mira_sees(table, monkeypatch, dc):
    await table.party("Mira")
    asked = await called_for(table, monkeypatch, dc)
    seen = [asked, await table.press(asked, "Details", by="Mira"), await table.do("party status", by="Mira")]
    seen.append(card := await table.press(asked, "Roll", by="Mira"))
    seen += [await table.press(card, label, by="Mira") for label in ("Details", "GM only")]
    for view in ("pages", "catch-up", "markdown", "json"):
        seen.append(await table.read("travel journal", by="Mira", view=view))
    return [(each.text, each.buttons, [await file.read() for file in each.files]) for each in seen]


async def test_a_player_sees_the_same_whether_it_passes_or_fails(table, monkeypatch):
    passing = await all_that_mira_sees(table, monkeypatch, dc=1)
    assert outcomes == [True] and "Mira rolls blind" in passing[3][0]
    table.channel = table.guild.create_text_channel("another road")
    assert await all_that_mira_sees(table, monkeypatch, dc=30) == passing
    assert outcomes == [False]


async def test_the_gm_reads_it_privately_on_the_card_and_in_the_journal(table, monkeypatch):
    await table.party("Mira")
    asked = await called_for(table, monkeypatch, dc=30)
    await table.restart()
    card = await table.press(asked, "Roll", by="Mira")
    assert "Only a GM" in await table.press(card, "GM only", by="Mira")
    for seen in (await table.press(card, "GM only"), await table.read("travel journal")):
        assert seen.private and "DC 30" in seen and "🔒 ❌ Mira" in seen


@pytest.mark.parametrize("by", ["Mira", "gm"])
async def test_only_a_gm_may_enter_its_die(table, monkeypatch, by):
    await table.party("Mira")
    await called_for(table, monkeypatch, dc=15)
    if by == "gm":
        assert "**20**" not in await table.do("check", who="Mira", die=20)
    else:
        await table.refused("check", "roll is blind", by=by, die=20)
    assert outcomes == ([True] if by == "gm" else [])
