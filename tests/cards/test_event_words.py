"""Every fact has words."""

import subprocess
import sys
from typing import get_args

from bot.cards.journey.prompts import render
from bot.cards.words.holds import hold_words
from bot.cards.words.member_events import clause
from bot.cards.words.party_events import sentences
from bot.play.holds import Hold
from bot.rules.events import Event, MemberEvent, journey, members
from bot.rules.prompts import Prompt, Stop, StopReason
from bot.rules.units import IMPERIAL
from tests.stored_shape import tagged_classes

# These are laid out by narration.py and rolls.py.
TOLD_APART = {
    journey.TimePassed,
    journey.EnvironmentRolled,
    journey.HazardStruck,
    members.Rolled,
    members.SecretRoll,
    members.Harmed,
}


def kinds_of(base):
    subclasses = {kind for child in base.__subclasses__() for kind in (child, *kinds_of(child))}
    return {kind for kind in subclasses if "tag" in vars(kind) and "__slots__" in vars(kind)}


def test_every_kind_of_event_has_words():
    kinds = kinds_of(Event) - TOLD_APART
    assert len(kinds) > 40
    for kind in kinds:
        assert kind in (clause if issubclass(kind, MemberEvent) else sentences).registry


def test_every_change_occurrence_and_stop_has_words_of_its_own():
    said = [clause(members.Became(1, "Mira", what), IMPERIAL) for what in get_args(members.MemberChange)]
    said += [sentences(journey.Occurred(what), IMPERIAL)[0] for what in get_args(journey.Occurrence)]
    said += [hold_words(Hold(reason, "Thirst")) for reason in get_args(StopReason)]
    assert len(set(said)) == len(said)


def test_every_prompt_that_must_be_answered_has_a_renderer():
    assert {kind for kind in kinds_of(Prompt) if render.dispatch(kind) is render.dispatch(Prompt)} == {Stop}


IN_A_NEW_PROCESS = """
import bot.cards.words.narration
from bot.cards.words.member_events import clause
from bot.cards.words.party_events import sentences
print(sum("tag" in vars(kind) for kind in (*clause.registry, *sentences.registry)))
"""


def test_a_worker_that_imports_no_cog_can_tell_every_event():
    printed = subprocess.run([sys.executable, "-c", IN_A_NEW_PROCESS], capture_output=True, check=True).stdout
    told = [
        kind for kind in tagged_classes().values() if kind in clause.registry or kind in sentences.registry
    ]
    assert int(printed) == len(told)
