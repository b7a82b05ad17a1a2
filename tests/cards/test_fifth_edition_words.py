"""Nothing that a party reads under a 5e rule set speaks of the harm that those rules do not count."""

import random
import re

import pytest

from bot.cards.handbook.manual import manual_pages
from bot.cards.handbook.parts import write_topic
from bot.cards.handbook.topics import contents
from bot.cards.handbook.view import RulesView
from bot.cards.journey import foraging, status, supplies, travel, weather
from bot.cards.odds import cards as odds
from bot.cards.setup.settings_panel import panel
from bot.cards.setup.welcome import welcome
from bot.cards.words.narration import narrate
from bot.odds.advice import Advice
from bot.odds.scenario import Scenario
from bot.odds.tally import tally_some
from bot.play.entries import CardContent
from bot.play.record import FORMAT, ButtonVersions, PartyRecord
from bot.rules.events.members import ExhaustionChanged
from bot.rules.refusal import Refusal
from bot.rules.state import PartySettings, copy_of
from bot.rules.units import IMPERIAL
from tests.rules.expedition import GM
from tests.rules.random_play import FIFTH, any_answer, any_order, any_party

UNCOUNTED = re.compile(r".*(subdual|fatigue).*", re.IGNORECASE)


def read_after_an_order(trip):
    record = PartyRecord(FORMAT, trip.party, ButtonVersions(1)).public()
    ctx = record.context(GM)
    yield travel.draw(CardContent(record, ctx, trip.events, 1))
    yield narrate(trip.events, IMPERIAL, full=True)  # as Details and the journal have them
    yield status.status(record, ctx)


def read_at_the_end(trip):
    record = PartyRecord(FORMAT, trip.party, ButtonVersions(1)).public()
    ctx, view = record.context(GM), RulesView(trip.party.settings)
    yield from (draw(record, ctx) for draw in (supplies.supplies_card, weather.now, panel, welcome))
    yield from (write_topic(id, view) for id in contents(view))
    try:
        yield foraging.risks(record, ctx, who="all")
    except Refusal as refusal:
        yield refusal
    if ctx.living.members and ctx.journey.route_ahead:
        scenario = Scenario.of(trip.party)
        tally = tally_some(scenario, range(3), 20_000)
        yield odds.journey(odds.RouteOdds(scenario, tally, tally, advice=Advice()), False).whole


@pytest.mark.parametrize("rule_set", FIFTH)
def test_no_card_journal_line_odds_card_refusal_or_page_of_rules_does_in_random_play(rule_set):
    levels = 0
    for seed in range(10):
        pick = random.Random(f"{rule_set} {seed}")
        trip, read = any_party(pick, rule_set), []
        for _ in range(30):
            answer, before = any_answer(pick, trip.journey), copy_of(trip.party)
            try:
                read += read_after_an_order(
                    trip.order(*((answer, GM) if answer else any_order(pick, rule_set)))
                )
                levels += len(trip.of(ExhaustionChanged))
            except Refusal as refusal:
                trip.party = before
                read.append(refusal)
            assert not any(member.body.subdual or member.body.fatigue for member in trip.journey.members)
        read += read_at_the_end(trip)
        assert not UNCOUNTED.search("\n".join(map(repr, read)).replace("\\n", "\n")), seed
    assert levels > 30


def test_nor_does_their_page_of_the_manual():
    pages = manual_pages()
    without_links = re.sub(r"\[[^]]*\]\([^)]*\)", "", pages["rules-5e"])
    assert not UNCOUNTED.search(without_links) and UNCOUNTED.search(pages["rules"])


@pytest.mark.parametrize("rule_set", FIFTH)
def test_the_manual_gives_every_sentence_and_cell_of_its_rules(rule_set):
    printed, view = " ".join(" ".join(manual_pages().values()).split()), RulesView(PartySettings(rule_set))
    for part in (part for topic in contents(view) for part in write_topic(topic, view)):
        assert part.text in printed
        assert [cell for row in part.rows for cell in row if f"| {cell} |" not in printed and cell] == []
